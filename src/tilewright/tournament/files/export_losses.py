"""Lists the features of an event that an export format cannot hold."""

from collections.abc import Callable

from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventGame, EventSettings
from tilewright.wording import join_names

_TSH = ("tsh", "archive")
_T_LINES = (*_TSH, "t")
_RESULTS = ("csv", "xlsx")
_ROSTERS = ("roster", "xlsx")
# By each feature's name: a test of whether an event has it, and the formats that hold it.
_Features = dict[str, tuple[Callable[[Event], object], tuple[str, ...]]]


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


def _has_spread_cap(event: Event) -> bool:
    return any(any(event.settings_for(id).spread_caps) for id in event.divisions)


def _has_own_system(event: Event) -> bool:
    usual = EventSettings().rating_system
    return event.settings.rating_system != usual or _any_division("rating_system")(event)


_AFFECT_STANDINGS: _Features = {
    "the spread cap": (_has_spread_cap, _TSH),
    "the ranking by total score": (lambda x: x.settings.ranking == "score", _TSH),
    "the way of ranking": (lambda x: x.settings.ranking not in ("spread", "score"), ()),
    "which games were the final": (_any_division("final"), ()),
    "penalties": (_any_game(lambda x: x.penalties), (*_T_LINES, *_RESULTS)),
    "the spread of byes and forfeits": (
        _any_game(lambda x: x.kind != "game" and any(x.scores)),
        (*_T_LINES, *_RESULTS, "naspa"),
    ),
}
_OTHER_FEATURES: _Features = {
    "teams": (_any_player("team"), (*_T_LINES, *_ROSTERS)),
    "the ranking of teams by their matches": (lambda x: x.settings.team_matches, _TSH),
    "classes": (_any_player("band"), (*_T_LINES, *_ROSTERS)),
    "ratings": (_any_player("rating"), (*_T_LINES, *_RESULTS, *_ROSTERS, "naspa")),
    "career games": (_any_player("career_games"), (*_T_LINES, *_ROSTERS)),
    "membership numbers": (_any_player("membership"), (*_T_LINES, *_ROSTERS)),
    "fixed boards": (_any_player("board"), _ROSTERS),
    "high words": (_any_game(lambda x: x.words), ("tou",)),
    "who started": (_any_game(lambda x: x.played and x.starter_is_known), (*_T_LINES, "tou")),
    "prizes": (_any_division("prizes"), _TSH),
    "the rating system": (_has_own_system, _TSH),
    "the word list": (lambda x: x.settings.word_list, ()),
    "the schedule": (_has_rounds_to_pair, _TSH),
    "rounds that are paired ahead": (_has_games_ahead, _T_LINES),
    "withdrawals": (_has_withdrawals, _T_LINES),
    "absences that are planned for later rounds": (_has_planned_absences, ()),
}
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

    def lost(features: _Features) -> list[str]:
        unheld = {name: has for name, (has, formats) in features.items() if format not in formats}
        return [name for name, has in unheld.items() if has(event)]

    notes = []
    if names := lost(_AFFECT_STANDINGS):
        what = join_names(names, len(names), "or")
        notes.append(f"This format does not hold {what}, so standings from it may differ.")
    if names := lost(_OTHER_FEATURES):
        notes.append(f"It leaves out {join_names(names, len(names))}.")
    return notes
