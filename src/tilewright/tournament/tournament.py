"""A tournament for programs: read it, pair it, enter its scores, and rank and rate its players."""

import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from tilewright.errors import IllegalError, MalformedError
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.files.exports import write_export
from tilewright.tournament import action_log, ratings, setting_text, stage
from tilewright.tournament.director import event_setup, results
from tilewright.tournament.director.rounds import pair_next_round
from tilewright.tournament.draft import NeedsConfirmationError, ResultConflictError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.files.importer import read_event
from tilewright.tournament.lookup import find_division, find_player
from tilewright.tournament.models import Division, GameKind
from tilewright.tournament.pairing.schedule import plan_changes
from tilewright.tournament.standings import standings, team_standings
from tilewright.tournament.team_matches import match_standings
from tilewright.wording import pluralize


@dataclass(frozen=True)
class TournamentGame:
    """A game of two players, with the one who starts first, or one player's bye or forfeit."""

    round: int
    board: int
    players: tuple[str, ...]
    scores: tuple[int, ...]  # empty until they are entered
    kind: GameKind
    reason: str


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    wins: float
    losses: float
    spread: int


@dataclass(frozen=True)
class NewRating:
    """A player's rating before and after a tournament, or None where they have none."""

    name: str
    old: float | None
    new: float | None
    steps: tuple[str, ...]


class Tournament:
    """A tournament in memory. No file changes until `write` is called.

    A method's `division` is a name, which may be left out if there is only one division.
    """

    def __init__(self, event: Event, actions: Iterable[Action], warnings: Iterable[str]) -> None:
        self._event, self._actions = event, list(actions)
        self.warnings = tuple(warnings)

    @staticmethod
    def read(file: FilePath) -> "Tournament":
        """Read an event file, a tsh event, a `.t` or `.TOU` file, or a spreadsheet of results."""
        imported = read_event(Path(file))
        return Tournament(imported.event, imported.actions, imported.warnings)

    def write(self, file: FilePath) -> None:
        """Write an event file with all its history, which the commands and the site can open."""
        lines = map(action_log.encode_action, self._actions)
        write_export(file, action_log.encode_log(lines), "event")

    @property
    def name(self) -> str:
        return self._event.settings.name

    @property
    def divisions(self) -> tuple[str, ...]:
        return tuple(division.name for division in self._event.all_divisions())

    def __repr__(self) -> str:
        return f"<Tournament {self.name!r} of {pluralize(len(self._event.players), 'player')}>"

    def settings(self, *, division: str | None = None) -> dict[str, object]:
        """Return the event's settings by name, with any of a named division's own."""
        found = {name: getattr(self._event.settings, name) for name in setting_text.MEANINGS}
        if division is None:
            return found
        chosen = find_division(self._event, division)
        own = {name: getattr(chosen, name) for name in setting_text.DIVISION_SETTINGS}
        return found | {name: value for name, value in own.items() if value or value == 0}

    def set(self, *, division: str | None = None, **settings: object) -> None:
        """Change settings, as `event set` does, for the event or else for a named division."""
        typed = [f"{name}={_as_typed(value)}" for name, value in settings.items()]
        changes = setting_text.parse_settings(typed, of_division=division is not None)
        if division is None:
            self._apply(event_setup.change_settings(self._event, changes))
        else:
            chosen = find_division(self._event, division)
            self._apply(event_setup.change_division(self._event, chosen, changes))

    def schedule(self, rounds: int, *, division: str | None = None) -> None:
        """Set the number of rounds, and plan those that are not paired yet in the usual way."""
        chosen = find_division(self._event, division)
        plans = event_setup.propose_schedule(
            self._event, chosen, _whole(rounds, "the number of rounds")
        )
        self._apply(event_setup.change_division(self._event, chosen, {"schedule": plans}))

    def pair(
        self,
        method: str | None = None,
        *,
        repeats: int | None = None,
        lag: int | None = None,
        division: str | None = None,
        sure: bool = False,
    ) -> list[TournamentGame]:
        """Pair the next round, by the schedule unless told otherwise, and return its games.

        A method that is given does not take the schedule's limit on repeats or its lag.
        """
        chosen, plan = find_division(self._event, division), None
        round = stage.next_to_pair(self._event, chosen)
        given = {"repeats": repeats, "lag": lag}
        numbers = {name: _whole(x, name) for name, x in given.items() if x is not None}
        if (changes := plan_changes(method, **numbers)) and round <= len(chosen.schedule):
            plan = replace(chosen.schedule[round - 1], **changes)
        with _explaining_refusals():
            self._apply(pair_next_round(self._event, chosen, plan, sure=sure))
        return self.games(round, division=division)

    def games(self, round: int, *, division: str | None = None) -> list[TournamentGame]:
        """List a round's games and byes. A round that is not paired has none."""
        event, round = self._event, _whole(round, "a round")
        return [
            TournamentGame(
                round,
                game.board,
                tuple(event.players[id].name for id in game.players),
                game.scores,
                game.kind,
                game.reason,
            )
            for game in event.games(find_division(event, division), round)
        ]

    def score(
        self,
        player: str | int,
        score: int,
        opponent: str | int,
        against: int,
        *,
        round: int | None = None,
        correct: bool = False,
        sure: bool = False,
    ) -> None:
        """Enter a result. `correct` replaces one, and `sure` accepts scores that look unlikely."""
        event = self._event
        one = find_player(event, str(player))
        other = find_player(event, str(opponent), event.divisions[one.division])
        if round is None:
            round = results.round_to_enter(event, one, other, correcting=correct)
        entry = results.ScoreEntry(
            _whole(round, "a round"), one, _whole(score), _whole(against), other.id
        )
        with _explaining_refusals():
            self._apply(
                results.enter_score(event, entry, replacing=None if correct else (), sure=sure)
            )

    def standings(self, round: int | None = None, *, division: str | None = None) -> list[Standing]:
        """Rank the players after a round, by default the last one that has a result."""
        chosen = find_division(self._event, division)
        table = standings(self._event, chosen, self._round_to_rank(chosen, round))
        return [Standing(x.rank, x.player.name, x.wins, x.losses, x.spread) for x in table]

    def team_standings(
        self, round: int | None = None, *, division: str | None = None
    ) -> list[Standing]:
        """Rank the teams after a round. With `team_matches` set, wins and losses are of matches."""
        event, chosen = self._event, find_division(self._event, division)
        round = self._round_to_rank(chosen, round)
        if event.settings.team_matches:
            lines = match_standings(event, chosen, round)
            return [Standing(x.rank, x.team, x.match_wins, x.match_losses, x.spread) for x in lines]
        teams = team_standings(standings(event, chosen, round), event.settings)
        return [Standing(x.rank, x.team, x.wins, x.losses, x.spread) for x in teams]

    def ratings(self, system: str | None = None, *, division: str | None = None) -> list[NewRating]:
        """Rate the games so far, by the division's own rating system unless another is named."""
        chosen = find_division(self._event, division)
        changes = ratings.rate_division(self._event, chosen, system)
        return [
            NewRating(name, x.before.rating, x.after.rating, x.steps) for name, x in changes.items()
        ]

    def _round_to_rank(self, division: Division, round: int | None) -> int:
        if round is None:
            return stage.last_played(self._event, division)
        round = _whole(round, "a round")
        check_range(round, 0, stage.last_paired(self._event, division), "the round")
        return round

    def _apply(self, action: Action) -> None:
        if not action.changes_nothing:
            self._event = self._event.after(action)
            self._actions.append(action.signed("Python"))


def _whole(number: int, what: str = "a score") -> int:
    """Return a number as a plain int. NumPy's integers are taken, and fractions are refused."""
    try:
        return operator.index(number)
    except TypeError:
        raise MalformedError(f"{what} is a whole number, and not {number!r}") from None


def _as_typed(value: object) -> str:
    """Write a setting's value as it would be typed, so that it is checked in the same way."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(str, value))
    return "" if value is None else str(value)


@contextmanager
def _explaining_refusals() -> Iterator[None]:
    """Name the argument that overrides a refusal, where the desk would ask a question."""
    try:
        yield
    except NeedsConfirmationError as error:
        raise IllegalError(f"{error}. If that is right, give sure=True") from None
    except ResultConflictError as error:
        raise IllegalError(f"{error}. To replace it, give correct=True") from None
