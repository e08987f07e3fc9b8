"""Writes the rounds that are still to be paired as tsh's `autopair` lines."""

from collections import Counter

from tilewright.tournament import stage
from tilewright.tournament.director.fixed_rounds import fixed_span
from tilewright.tournament.event import Event
from tilewright.tournament.files.tsh.perl_values import PerlValue
from tilewright.tournament.files.tsh.schedule_reader import SWISS_ORDERS
from tilewright.tournament.models import Division, SwissOrder
from tilewright.tournament.pairing.round_robin import cycle_length
from tilewright.tournament.pairing.schedule import METHODS
from tilewright.wording import join_names

_NO_LIMIT = 99
_LIMITED_COMMANDS = {"swiss": "ns", "koth": "koth", "random": "rp"}


def autopair_lines(event: Event, division: Division, label: str, notes: list[str]) -> list[str]:
    lines, unplanned, loosened = [], list[str](), list[int]()
    round = stage.next_to_pair(event, division)
    while round <= len(division.schedule):
        plan = division.schedule[round - 1]
        source, limit = event.settings.source_round(round, plan.lag), plan.repeats
        command, length = _block_command(event, division, round)
        if plan.method in _LIMITED_COMMANDS:
            if limit is None:
                is_exact = plan.method == "koth" or plan.swiss_order == "strict-halves"
                limit = _NO_LIMIT if is_exact else _safe_limit(event, division, round)
                loosened += [round] if plan.method == "swiss" and limit and not is_exact else []
            command = f"{_LIMITED_COMMANDS[plan.method]} {limit} {source}"
        elif plan.method == "chew":
            command = f"cp {source}"
        if command:
            lines.append(f"autopair {label} {source} {round} {command} {label}")
        elif plan.method != "manual":
            unplanned.append(f"{round} ({METHODS[plan.method][0]})")
        round += length
    if unplanned:
        notes.append(
            f"In division {division.name}, tsh is given no plan for round {join_names(unplanned)}."
        )
    if loosened:
        notes.append(
            f"tsh's Swiss needs a limit on repeats, so in division {division.name} it allows some "
            f"from round {loosened[0]}, which may be sooner than they are needed."
        )
    return lines


def schedule_values(event: Event, notes: list[str]) -> dict[str, PerlValue | None]:
    """Return the settings that tsh has for the whole event, and we have in each schedule."""
    orders, openings = dict[int, SwissOrder](), set[str]()
    is_mixed, is_manual = False, True
    for division in event.all_divisions():
        due = stage.next_to_pair(event, division)
        for round, plan in enumerate(division.schedule[due - 1 :], due):
            if plan.method in ("swiss", "chew") or plan.swiss_order != "halves":
                is_mixed |= orders.setdefault(round, plan.swiss_order) != plan.swiss_order
            openings |= {plan.method} & {"fontes", "snaked-fontes"} if round == 1 else set()
            is_manual &= plan.method == "manual"
    if is_mixed or len(openings) > 1:
        notes.append("tsh has one order for Swiss and one kind of Fontes for all the divisions.")
    names = {ours: theirs for theirs, ours in SWISS_ORDERS.items()}
    listed = [names[orders.get(round, "halves")] for round in range(1, max(orders, default=0) + 1)]
    is_scheduled = any(
        len(x.schedule) >= stage.next_to_pair(event, x) for x in event.all_divisions()
    )
    return {
        "swiss_order": [*listed] if set(listed) - {"normal"} else None,
        "initial_snaked": int("snaked-fontes" in openings) if openings else None,
        "pairing_system": "manual" if is_manual and is_scheduled else None,
    }


def _block_command(event: Event, division: Division, round: int) -> tuple[str, int]:
    """Return tsh's command for an opening of several rounds, if it has one, and their number."""
    method, length = division.schedule[round - 1].method, fixed_span(division, round)[1]
    players = sum(not player.absence(1) for player in event.field(division))
    cycles, over = divmod(length, cycle_length(players))
    if round == 1 and method == "round-robin" and not over:
        return f"rr {cycles}", length
    if round == 1 and method in ("fontes", "snaked-fontes") and length == 3:
        return "if 3", length
    return "", 1


def _safe_limit(event: Event, division: Division, round: int) -> int:
    """Return the lowest limit on repeats under which a round can be paired, whatever came before.

    A field can always be paired if each player may meet at least half of it (Dirac's theorem).
    """
    field = [player for player in event.field(division) if not player.absence(round)]
    teams = Counter(x.team for x in field if x.team and event.settings.keeps_teams_apart(round))
    spare = max(len(field) // 2 - max(teams.values(), default=1), 0)
    return min((round - 1) // (spare + 1), _NO_LIMIT)
