"""Translates the rules for starts, byes, sessions and the like between tsh's settings and ours."""

from collections.abc import Callable
from typing import NamedTuple

from tilewright.errors import MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.tournament.files.tsh.perl_values import PerlValue, whole_number, whole_numbers
from tilewright.tournament.files.tsh.realms import is_on
from tilewright.tournament.models import ByeOrder, EventSettings

Lookup = Callable[[str], PerlValue | None]  # gives a setting of a config.tsh, or of its realm
_BYE_METHODS: dict[str, ByeOrder] = {
    "bottom_up": "lowest",
    "top_down": "highest",
    "german": "countdown",
}


class PairingRule(NamedTuple):
    """Some of tsh's settings that together stand for some of ours."""

    keys: tuple[str, ...]
    read: Callable[[Lookup], dict[str, object]]
    write: Callable[[EventSettings], tuple[PerlValue, ...]]  # in the order of the keys


def _switch(key: str, name: str) -> PairingRule:
    return PairingRule(
        (key,), lambda value: {name: is_on(value(key))}, lambda x: (int(getattr(x, name)),)
    )


def _read_starts(value: Lookup) -> dict[str, object]:
    """If tsh does not track starts at all, it has no rule to follow, so ours stays."""
    if not is_on(value("assign_firsts")):
        return {"start_rule": "draw"} if is_on(value("track_firsts")) else {}
    if is_on(value("account_for_h2h_sr")):
        return {"start_rule": "meetings"}
    return {"start_rule": "alternate" if is_on(value("avoid_sr_runs")) else "toss"}


def _write_starts(settings: EventSettings) -> tuple[PerlValue, ...]:
    rule = settings.start_rule
    return 1, int(rule != "draw"), int(rule in ("meetings", "alternate")), int(rule == "meetings")


def _read_bye_firsts(value: Lookup) -> dict[str, object]:
    if (named := value("bye_firsts")) not in ("alternate", "ignore"):
        raise MalformedError(f"{quoted(named)} should be 'alternate' or 'ignore'")
    return {"forfeit_starts": named == "alternate"}


def _read_byes(value: Lookup) -> dict[str, object]:
    method = str(value("bye_method") or "bottom_up").lower()
    if (among := whole_number(value("unfair_byes"))) or method == "always_bottom":
        return {"bye_among": among or 1}
    if (order := _BYE_METHODS.get("german" if method.startswith("deutsch") else method)) is None:
        raise MalformedError(
            f"{quoted(method)} should be 'bottom_up', 'top_down', 'always_bottom' or 'german'"
        )
    return {"bye_order": order}


def _write_byes(settings: EventSettings) -> tuple[PerlValue, ...]:
    if settings.bye_among:
        return "always_bottom", settings.bye_among
    method = next(name for name, order in _BYE_METHODS.items() if order == settings.bye_order)
    return "" if method == "bottom_up" else method, 0


PAIRING_RULES = (
    PairingRule(
        ("track_firsts", "assign_firsts", "avoid_sr_runs", "account_for_h2h_sr"),
        _read_starts,
        _write_starts,
    ),
    PairingRule(
        ("bye_firsts",),
        _read_bye_firsts,
        lambda x: ("alternate" if x.forfeit_starts else "ignore",),
    ),
    PairingRule(("bye_method", "unfair_byes"), _read_byes, _write_byes),
    PairingRule(
        ("session_breaks",),
        lambda value: {"session_breaks": whole_numbers(value("session_breaks") or [])},
        lambda x: ([*sorted(set(x.session_breaks))] or 0,),
    ),
    PairingRule(
        ("top_down_swiss",),
        lambda value: {
            "swiss_groups": "top-down" if is_on(value("top_down_swiss")) else "ends-first"
        },
        lambda x: (int(x.swiss_groups == "top-down"),),
    ),
    PairingRule(
        ("gibson_class",),
        lambda value: {"gibson_class": tidy(str(value("gibson_class") or ""))},
        lambda x: (x.gibson_class,),
    ),
    _switch("final_draw", "last_round_draw"),
    _switch("class_endagony", "swiss_by_class"),
    _switch("board_stability", "stay_at_boards"),
    _switch("squads", "team_matches"),
)
