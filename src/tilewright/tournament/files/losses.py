"""What each format of export cannot hold of an event."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.pieces import Game, Settings
from tilewright.wording import join_names

_TSH = ("tsh", "archive")
_T_LINES = (*_TSH, "t")
_RESULTS = ("csv", "xlsx")
_ROSTERS = ("roster", "xlsx")


class _Fact(NamedTuple):
    name: str
    is_in: Callable[[Event], object]
    held_by: tuple[str, ...] = ()
    changes_standings: bool = False


def games_of(event: Event) -> Iterable[Game]:
    return (
        game
        for seats in event.rounds.values()
        for id, game in seats.items()
        if id == game.players[0]
    )


def _any_game(test: Callable[[Game], object]) -> Callable[[Event], bool]:
    return lambda event: any(map(test, games_of(event)))


def _any_player(field: str) -> Callable[[Event], bool]:
    return lambda event: any(getattr(player, field) for player in event.players.values())


def _any_division(field: str) -> Callable[[Event], bool]:
    return lambda event: any(getattr(division, field) for division in event.divisions.values())


def _has_rounds_to_pair(event: Event) -> bool:
    return any(stage.next_to_pair(event, x) <= len(x.schedule) for x in event.all_divisions())


def _has_games_ahead(event: Event) -> bool:
    return any(stage.last_paired(event, x) > stage.reached(event, x) for x in event.all_divisions())


def _has_withdrawals(event: Event) -> bool:
    """Tell whether anyone has left for good while there are rounds to pair."""
    absences = (absence for player in event.players.values() for absence in player.absences)
    return _has_rounds_to_pair(event) and any(absence.back is None for absence in absences)


def _has_planned_absences(event: Event) -> bool:
    return any(
        max(absence.start - 2, (absence.back or 0) - 1) > len(event.card(player.id))
        or (absence.back is None and absence.start > len(event.card(player.id)) + 1)
        for player in event.players.values()
        for absence in player.absences
    )


def _has_own_system(event: Event) -> bool:
    usual = Settings().rating_system
    return event.settings.rating_system != usual or _any_division("rating_system")(event)


_FACTS = (
    _Fact("the spread cap", lambda x: any(x.settings.spread_caps), _TSH, True),
    _Fact("the ranking by total score", lambda x: x.settings.ranking == "score", _TSH, True),
    _Fact("the way of ranking", lambda x: x.settings.ranking not in ("spread", "score"), (), True),
    _Fact("which games were the final", _any_division("final"), (), True),
    _Fact("penalties", _any_game(lambda x: x.penalties), (*_T_LINES, *_RESULTS), True),
    _Fact(
        "the spread of byes and forfeits",
        _any_game(lambda x: x.kind != "game" and any(x.scores)),
        (*_T_LINES, *_RESULTS, "naspa"),
        True,
    ),
    _Fact("teams", _any_player("team"), (*_T_LINES, *_ROSTERS)),
    _Fact("classes", _any_player("band"), (*_T_LINES, *_ROSTERS)),
    _Fact("ratings", _any_player("rating"), (*_T_LINES, *_RESULTS, *_ROSTERS, "naspa")),
    _Fact("career games", _any_player("career_games"), (*_T_LINES, *_ROSTERS)),
    _Fact("membership numbers", _any_player("membership"), (*_T_LINES, *_ROSTERS)),
    _Fact("fixed boards", _any_player("board"), _ROSTERS),
    _Fact("high words", _any_game(lambda x: x.words), ("tou",)),
    _Fact("who started", _any_game(lambda x: x.played and x.starter_is_known), (*_T_LINES, "tou")),
    _Fact("prizes", _any_division("prizes"), _TSH),
    _Fact("the rating system", _has_own_system, _TSH),
    _Fact("the word list", lambda x: x.settings.word_list),
    _Fact("the schedule", _has_rounds_to_pair, _TSH),
    _Fact("rounds that are paired ahead", _has_games_ahead, _T_LINES),
    _Fact("withdrawals", _has_withdrawals, _T_LINES),
    _Fact("absences that are planned for later rounds", _has_planned_absences),
)
# These are for reading, or hold one part of an event, so that a list of the rest would not help.
_PARTIAL = {
    "standings": "This holds the standings alone, without the games or the settings.",
    "roster": "This holds the players alone, without their games or absences, or the settings.",
    "site": "These pages are for reading. The event cannot be imported from them.",
}


def loss_notes(event: Event, format: str) -> list[str]:
    """Say what this event has that the format leaves out, starting with what changes standings."""
    if format in _PARTIAL:
        return [_PARTIAL[format]]
    lost = [fact for fact in _FACTS if format not in fact.held_by and fact.is_in(event)]
    notes = []
    if names := [fact.name for fact in lost if fact.changes_standings]:
        what = join_names(names, len(names), "or")
        notes.append(f"This format does not hold {what}, so standings from it may differ.")
    if names := [fact.name for fact in lost if not fact.changes_standings]:
        notes.append(f"It leaves out {join_names(names, len(names))}.")
    return notes
