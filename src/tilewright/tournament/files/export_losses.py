"""Lists the features of an event that an export format cannot hold."""

from collections.abc import Callable
from typing import NamedTuple

from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventGame, EventSettings
from tilewright.wording import join_names

_TSH = ("tsh", "archive")
_T_LINES = (*_TSH, "t")
_RESULTS = ("csv", "xlsx")
_ROSTERS = ("roster", "xlsx")


class _Feature(NamedTuple):
    name: str
    is_in: Callable[[Event], object]
    held_by: tuple[str, ...] = ()
    changes_standings: bool = False


def _any_game(test: Callable[[EventGame], object]) -> Callable[[Event], bool]:
    return lambda event: any(map(test, event.all_games()))


def _any_player(field: str) -> Callable[[Event], bool]:
    return lambda event: any(getattr(player, field) for player in event.players.values())


def _any_division(field: str) -> Callable[[Event], bool]:
    return lambda event: any(getattr(division, field) for division in event.divisions.values())


def _has_rounds_to_pair(event: Event) -> bool:
    return any(stage.next_to_pair(event, x) <= len(x.schedule) for x in event.all_divisions())


def _has_games_ahead(event: Event) -> bool:
    return any(
        stage.last_paired(event, x) > stage.round_reached(event, x) for x in event.all_divisions()
    )


def _has_withdrawals(event: Event) -> bool:
    """Tell whether anyone has left for good while there are rounds to pair."""
    absences = (absence for player in event.players.values() for absence in player.absences)
    return _has_rounds_to_pair(event) and any(absence.back is None for absence in absences)


def _has_planned_absences(event: Event) -> bool:
    return any(
        max(absence.start - 2, (absence.back or 0) - 1) > len(event.games_of(player.id))
        or (absence.back is None and absence.start > len(event.games_of(player.id)) + 1)
        for player in event.players.values()
        for absence in player.absences
    )


def _has_own_system(event: Event) -> bool:
    usual = EventSettings().rating_system
    return event.settings.rating_system != usual or _any_division("rating_system")(event)


_FEATURES = (
    _Feature("the spread cap", lambda x: any(x.settings.spread_caps), _TSH, True),
    _Feature("the ranking by total score", lambda x: x.settings.ranking == "score", _TSH, True),
    _Feature(
        "the way of ranking", lambda x: x.settings.ranking not in ("spread", "score"), (), True
    ),
    _Feature("which games were the final", _any_division("final"), (), True),
    _Feature("penalties", _any_game(lambda x: x.penalties), (*_T_LINES, *_RESULTS), True),
    _Feature(
        "the spread of byes and forfeits",
        _any_game(lambda x: x.kind != "game" and any(x.scores)),
        (*_T_LINES, *_RESULTS, "naspa"),
        True,
    ),
    _Feature("teams", _any_player("team"), (*_T_LINES, *_ROSTERS)),
    _Feature("classes", _any_player("band"), (*_T_LINES, *_ROSTERS)),
    _Feature("ratings", _any_player("rating"), (*_T_LINES, *_RESULTS, *_ROSTERS, "naspa")),
    _Feature("career games", _any_player("career_games"), (*_T_LINES, *_ROSTERS)),
    _Feature("membership numbers", _any_player("membership"), (*_T_LINES, *_ROSTERS)),
    _Feature("fixed boards", _any_player("board"), _ROSTERS),
    _Feature("high words", _any_game(lambda x: x.words), ("tou",)),
    _Feature(
        "who started", _any_game(lambda x: x.played and x.starter_is_known), (*_T_LINES, "tou")
    ),
    _Feature("prizes", _any_division("prizes"), _TSH),
    _Feature("the rating system", _has_own_system, _TSH),
    _Feature("the word list", lambda x: x.settings.word_list),
    _Feature("the schedule", _has_rounds_to_pair, _TSH),
    _Feature("rounds that are paired ahead", _has_games_ahead, _T_LINES),
    _Feature("withdrawals", _has_withdrawals, _T_LINES),
    _Feature("absences that are planned for later rounds", _has_planned_absences),
)
# These formats hold so little of an event that a list of what they leave out would not help.
_PARTIAL = {
    "standings": "This holds the standings alone, without the games or the settings.",
    "roster": "This holds the players alone, without their games or absences, or the settings.",
    "site": "These pages are for reading. The event cannot be imported from them.",
}


def loss_notes(event: Event, format: str) -> list[str]:
    """Say what this event has that the format leaves out, starting with what changes standings."""
    if format in _PARTIAL:
        return [_PARTIAL[format]]
    lost = [x for x in _FEATURES if format not in x.held_by and x.is_in(event)]
    notes = []
    if names := [feature.name for feature in lost if feature.changes_standings]:
        what = join_names(names, len(names), "or")
        notes.append(f"This format does not hold {what}, so standings from it may differ.")
    if names := [feature.name for feature in lost if not feature.changes_standings]:
        notes.append(f"It leaves out {join_names(names, len(names))}.")
    return notes
