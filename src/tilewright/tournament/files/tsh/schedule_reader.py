"""Builds a division's schedule from tsh's number of rounds, pairing system and `autopair` lines."""

from dataclasses import replace
from typing import NamedTuple

from tilewright.errors import MalformedError, quoted
from tilewright.tournament import stage
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.tsh.pairing_rules import Lookup
from tilewright.tournament.files.tsh.perl_values import is_small_number, whole_number
from tilewright.tournament.files.tsh.realms import is_on
from tilewright.tournament.models import Division, PairingMethod, RoundPlan, SwissOrder
from tilewright.tournament.pairing.round_robin import cycle_length
from tilewright.tournament.validation import MAX_LAG, MAX_ROUNDS

# tsh takes any other word for its usual order, as it does 'normal' and 'auto'.
SWISS_ORDERS: dict[str, SwissOrder] = {
    "normal": "halves",
    "forced": "strict-halves",
    "koth": "neighbours",
}
_COMMANDS: dict[PairingMethod, str] = {
    "swiss": "ns newswiss swiss",
    "koth": "koth",
    "factor": "fp factorpair p1324 pair1324",
    "chew": "cp chewpair",
    "cop": "cop",
    "random": "rp randompair",
    "round-robin": "rr roundrobin",
    "fontes": "if initfontes",
}
_TOPIC = "pairing plans"


class Autopair(NamedTuple):
    """An `autopair` line, which pairs a round by a command from an earlier round's standings."""

    source: int
    command: list[str]
    line: int | None


def read_schedule(
    builder: EventBuilder, division: Division, value: Lookup, planned: dict[int, Autopair]
) -> tuple[RoundPlan, ...]:
    """Return a division's schedule, which is empty if tsh was not told the number of rounds."""
    stated = whole_number(value("max_div_rounds") or value("max_rounds"))
    if not stated and not planned:
        if set(_swiss_orders(value)) != {"halves"}:
            builder.warn(
                f"swiss_order is not followed in division {division.name}, which has no max_rounds"
            )
        return ()
    paired = stage.last_paired(builder.event, division)
    rounds = max(stated, *planned, paired)
    if rounds > MAX_ROUNDS:
        raise MalformedError(f"{rounds} rounds are too many: the limit is {MAX_ROUNDS}")
    if stated and rounds > stated:
        builder.warn(f"division {division.name} has more rounds than max_rounds says")
    plans, system = [RoundPlan("manual")] * rounds, value("pairing_system")
    players = sum(not x.absence(1) for x in builder.event.field(division))
    if system != "auto" or not planned:
        planned = {} if system == "manual" else _chew_system(value, players, paired, rounds)
    for round, autopair in sorted(planned.items()):
        block = _block(builder, value, autopair, round, players)
        for index, plan in zip(range(max(round - 1, 0), rounds), block, strict=False):
            plans[index] = plan
    orders = _swiss_orders(value)
    for index in range(paired, rounds):
        plans[index] = _in_order(plans[index], orders[min(index, len(orders) - 1)])
    return tuple(plans)


def _chew_system(value: Lookup, players: int, paired: int, rounds: int) -> dict[int, Autopair]:
    """Return the commands that tsh's default system would give for the unpaired rounds."""
    koths, limit = whole_number(value("force_koth")), whole_number(value("auto_koth_repeats"))
    koth = ["koth", str(limit)] if limit else ["koth"]
    cycles, opening, length = rounds // cycle_length(players), list[str](), 0
    if not paired and cycles and players > 1 and not is_on(value("no_initial_rr")):
        opening, length = ["roundrobin", str(cycles)], cycles * cycle_length(players)
    elif not paired and is_on(value("initial_random")):
        opening, length = ["randompair", "0"], 1
    elif not paired and (groups := whole_number(value("initial_schedule"))):
        opening, length = ["initfontes", str(groups)], 3
    later = {
        round: Autopair(round - 1, koth if round > rounds - koths else ["chewpair"], None)
        for round in range(paired + length + 1, rounds + 1)
    }
    return {1: Autopair(0, opening, None), **later} if opening else later


def _block(
    builder: EventBuilder, value: Lookup, autopair: Autopair, round: int, players: int
) -> list[RoundPlan]:
    """Return the plans of the round or rounds that one command pairs."""
    source, (name, *arguments), line = autopair
    method = next((ours for ours, names in _COMMANDS.items() if name in names.split()), None)
    if method is None:
        builder.warn(f"there is no method here like {quoted(name)}", line, _TOPIC)
        return []
    numbers = [int(word) for word in arguments if is_small_number(word)]
    factor = max(numbers.pop(0), 1) if name in ("fp", "factorpair") and numbers else 2
    is_limited = method in ("swiss", "koth", "factor", "random") and numbers
    repeats = min(numbers[0], MAX_ROUNDS) if is_limited else None
    plan = RoundPlan(method, repeats, min(max(round - 1 - source, 0), MAX_LAG), factor)
    if (used := builder.event.settings.source_round(round, plan.lag)) > source:
        cause = f"round {round} is paired here from the standings after round {used}, not {source}"
        builder.warn(cause, line, _TOPIC)
    count = min(numbers[0], MAX_ROUNDS) if numbers else 0
    if method == "round-robin":
        return [plan] * min((count or 1) * cycle_length(players), MAX_ROUNDS)
    if method != "fontes":
        return [plan]
    if count not in (0, 3):
        builder.warn(f"initial Fontes here lasts three rounds, and not {count}", line, _TOPIC)
    return [replace(plan, method="snaked-fontes") if is_on(value("initial_snaked")) else plan] * 3


def _swiss_orders(value: Lookup) -> list[SwissOrder]:
    """Return the order within Swiss groups for each round. The last of them repeats."""
    named = value("swiss_order") or ""
    words = named if isinstance(named, list) else [named]
    return [SWISS_ORDERS.get(str(word), "halves") for word in words]


def _in_order(plan: RoundPlan, order: SwissOrder) -> RoundPlan:
    if plan.method not in ("swiss", "chew", "manual"):
        return plan
    # tsh's forced order takes no notice of a limit on repeats.
    return replace(
        plan, swiss_order=order, repeats=None if order == "strict-halves" else plan.repeats
    )
