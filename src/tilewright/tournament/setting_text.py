"""An event's settings as they are typed and shown, such as bye-spread=100."""

from collections.abc import Iterable
from typing import Any, Literal, get_args, get_origin, get_type_hints

from tilewright.errors import InputError, MalformedError, quoted, unknown_name
from tilewright.files.text import tidy
from tilewright.sheets.cells import parse_int
from tilewright.sheets.dates import detect_date_order, parse_date
from tilewright.tournament.models import Division, EventSettings

# Each setting that a director can change, and what it means.
MEANINGS = {
    "name": "The event's name",
    "date": "Its first day",
    "rating_system": "The system that rates it",
    "word_list": "Its word list",
    "session_breaks": "The rounds that a break follows",
    "ranking": "What orders the standings",
    "win_credits": "Credits for a win",
    "margin_credits": "Credits for ten points of margin",
    "spread_caps": "One for each round; the last repeats",
    "both_prizes": "A player may win a place and a class prize",
    "bye_spread": "The spread for a bye",
    "forfeit_spread": "The spread for a forfeit",
    "bye_is_tie": "A bye is half a win",
    "bye_is_unplayed": "A bye is neither a win nor a loss",
    "byes_in_total": "Byes and forfeits count in a total score",
    "bye_order": "Who is first in line for the bye",
    "bye_among": "It goes to one of the last N; 0 for anyone",
    "start_rule": "Who starts if firsts and seconds are level",
    "last_round_draw": "In the last round, a draw replaces the toss",
    "forfeit_starts": "Forfeits count as first and second by turns",
    "swiss_groups": "How Swiss takes its groups of equal wins",
    "swiss_by_class": "Swiss prefers opponents of the same class",
    "gibson": "Keep a clinched player from contenders",
    "gibson_margins": "The widest margin, with 1, 2... rounds left",
    "gibson_repeats": "A Gibson's opponent may be any repeat",
    "gibson_class": "The class of a Gibson's opponent",
    "teams_apart": "Teammates never meet",
    "teams_apart_rounds": "The rounds in which teammates do not meet",
    "team_counts": "How many of a team count; 0 for all",
    "team_matches": "Rank teams by their matches",
    "stay_at_boards": "One player of each game keeps their board",
    "seed": "Another number gives other draws",
}
DIVISION_SETTINGS = ("rating_system", "spread_caps", "bye_spread")
_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def choices_for(name: str) -> tuple[str, ...]:
    """Return the words that a setting may be set to, if it is one of a few choices."""
    kind = get_type_hints(EventSettings)[name]
    return get_args(kind) if get_origin(kind) is Literal else ()


def parse_settings(assignments: Iterable[str], *, of_division: bool = False) -> dict[str, Any]:
    """Read typed settings into changes to an `EventSettings`, or to a `Division`."""
    changes: dict[str, Any] = {}
    for assignment in assignments:
        typed, equals, text = map(tidy, assignment.partition("="))
        typed = typed.lower().replace("_", "-")
        if (name := typed.replace("-", "_")) not in MEANINGS:
            raise unknown_name("setting", typed, [x.replace("_", "-") for x in MEANINGS])
        is_switch = isinstance(getattr(EventSettings(), name), bool)
        allowed = tuple(_YES_NO) if is_switch else choices_for(name)
        if not equals or (allowed and text.lower() not in allowed):
            choices = "|".join(allowed) or "VALUE"
            raise MalformedError(f"write {typed}={choices}, and not {quoted(assignment)}")
        if of_division and name in DIVISION_SETTINGS and not text:
            changes[name] = getattr(Division(0, ""), name)
        else:
            changes[name] = _parse_value(name, text)
    if of_division and (not changes or changes.keys() - set(DIVISION_SETTINGS)):
        raise InputError(
            "a division has three settings of its own. Write rating-system=NAME, "
            "spread-caps=POINTS or bye-spread=POINTS, with nothing after the = for the event's"
        )
    return changes


def _parse_value(name: str, text: str) -> object:
    usual, typed = getattr(EventSettings(), name), name.replace("_", "-")
    if name == "date":
        return parse_date(text, detect_date_order([(0, text)])) if text else None
    if isinstance(usual, bool):
        return _YES_NO[text.lower()]
    if isinstance(usual, int):
        return parse_int(text, typed)
    if isinstance(usual, tuple):
        parts = [] if text.lower() == "none" else text.replace(",", " ").split()
        return tuple(parse_int(part, typed) for part in parts)
    return text.lower() if name == "rating_system" or choices_for(name) else text


def format_setting(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return text[:100] if text and value is not None else "none"
