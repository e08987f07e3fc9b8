"""The names and descriptions of the pairing methods, and the default schedule."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from tilewright.errors import unknown_name
from tilewright.files.documents import check_range
from tilewright.tournament.models import EventSettings, PairingMethod, RoundPlan
from tilewright.tournament.pairing.round_robin import cycle_length
from tilewright.tournament.validation import MAX_ROUNDS
from tilewright.wording import pluralize

METHODS: dict[PairingMethod, tuple[str, str]] = {
    "swiss": ("Swiss", "Players with equal wins meet, with no repeat that can be avoided."),
    "koth": ("King of the hill", "1st meets 2nd, 3rd meets 4th, and so on, even if they have met."),
    "round-robin": ("Round robin", "Everyone meets everyone. All its rounds are paired at once."),
    "cop": ("COP", "Simulation finds who can still win a prize, and they meet each other."),
    "chew": ("Chew", "Contenders for each prize meet, and the rest are paired Swiss, as in tsh."),
    "fontes": ("Initial Fontes", "Groups of four, one drawn from each quarter, play three rounds."),
    "snaked-fontes": (
        "Snaked Fontes",
        "Groups of four, dealt back and forth, such as 1, 8, 9 and 16 of 16, play three rounds.",
    ),
    "factor": ("Factor", "Players a set number of places apart meet: 1–3 and 2–4 for factor 2."),
    "halving-swiss": (
        "Halving Swiss",
        "Top half meets bottom half, in groups that halve each round.",
    ),
    "record": ("Swiss by record", "A draw among players with equal wins and losses."),
    "speed": ("Speed pairing", "Groups such as 1, 17, 33 and 49 of 64 play three rounds."),
    "balanced-speed": ("Balanced speed", "Speed pairing, then a fourth round within each quarter."),
    "team-round-robin": ("Team round robin", "Each player meets every player of the other teams."),
    "random": ("Random", "A draw, with no repeat that can be avoided."),
    "manual": ("By hand", "The director pairs every game."),
}
_OTHER_NAMES = {
    "king-of-the-hill": "koth",
    "swiss-by-record": "record",
    "initial-fontes": "fontes",
    "hand": "manual",
}


def parse_method(name: str) -> PairingMethod:
    key = "-".join(name.lower().replace("_", " ").split())
    if (key := _OTHER_NAMES.get(key, key)) not in METHODS:
        raise unknown_name("pairing method", name, list(METHODS))
    return key


def plan_changes(method: str | None, **given: object) -> dict[str, Any]:
    """Return the changes to a round's plan. A new method resets its limit, lag and factor."""
    changes = {name: value for name, value in given.items() if value is not None}
    usual = RoundPlan(parse_method(method)) if method else None
    names = ("method", "repeats", "lag", "factor") if usual else ()
    return {name: getattr(usual, name) for name in names} | changes


def default_schedule(
    players: int, rounds: int, paired: int = 0, teams_apart: bool = False
) -> tuple[RoundPlan, ...]:
    """Schedule round robins if they fit, or else Fontes, Swiss until halfway, and then COP."""
    check_range(rounds, 1, MAX_ROUNDS, "the number of rounds")
    is_free = not (paired or teams_apart)
    cycle = cycle_length(players)
    robins = rounds // cycle * cycle if is_free and players > 1 else 0
    fontes = 3 if is_free and rounds > 4 and players > 7 else 0
    opening = [RoundPlan("round-robin")] * robins or [RoundPlan("fontes")] * fontes
    # With few rounds, everyone can still hope for a prize until the last.
    swiss_until = 0 if robins else rounds // 2 if rounds > 4 else rounds - (rounds > 2)
    later = range(len(opening) + 1, rounds + 1)
    return (*opening, *(RoundPlan("swiss" if round <= swiss_until else "cop") for round in later))


def lagged_within_sessions(
    schedule: Sequence[RoundPlan], settings: EventSettings
) -> tuple[RoundPlan, ...]:
    """Lag the rounds within each session, so that nobody waits for the slowest game.

    The round after a break, and the last quarter of the event, use the current standings.
    """
    last = len(schedule) - max(len(schedule) // 4, 2) if settings.session_breaks else 0
    return tuple(
        replace(plan, lag=1)
        if plan.method in ("swiss", "cop")
        and 2 < round <= last
        and round - 1 not in settings.session_breaks
        else plan
        for round, plan in enumerate(schedule, 1)
    )


def describe_repeats(limit: int) -> str:
    return f"at most {pluralize(limit, 'repeat')}" if limit else "no repeats"


def describe_plan(plan: RoundPlan) -> str:
    parts = [METHODS[plan.method][0] + (f" {plan.factor}" if plan.method == "factor" else "")]
    if plan.swiss_order != "halves" and plan.method in ("swiss", "chew"):
        parts.append(plan.swiss_order.replace("-", " "))
    if plan.repeats is not None:
        parts.append(describe_repeats(plan.repeats))
    if plan.lag:
        parts.append(f"lagged by {pluralize(plan.lag, 'round')}")
    return ", ".join([*parts, f"with {plan.word_list}"] if plan.word_list else parts)


def plan_runs(schedule: Sequence[RoundPlan]) -> list[tuple[str, RoundPlan]]:
    """Return each run of rounds that share a plan, labelled as in "4–6", with that plan."""
    found = []
    for plan, numbered in groupby(enumerate(schedule, 1), lambda pair: pair[1]):
        rounds = [round for round, _ in numbered]
        found.append((f"{rounds[0]}" + (f"–{rounds[-1]}" if len(rounds) > 1 else ""), plan))
    return found
