"""The public `Game` class, which holds a game's events and asks the referee for new ones."""

import logging
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING

from tilewright.errors import (
    AmbiguousError,
    IllegalError,
    MalformedError,
    NotFoundError,
    error_source,
    quoted,
)
from tilewright.files.disk import FilePath
from tilewright.files.exports import write_export
from tilewright.files.text import tidy
from tilewright.game import director
from tilewright.game import events as ev
from tilewright.game.moves import Exchange, Move, MoveLike, Pass, coerce_move
from tilewright.game.position import Position
from tilewright.game.referee import Referee, TileSource, check_running, draw_at_random
from tilewright.game.rules import MAX_PLAYERS, Rules, coerce_rules
from tilewright.game.state import MAX_EVENTS, GameState, initial_state
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import join_tiles

# The file formats are imported where they are used, since the site starts sooner without them.
if TYPE_CHECKING:
    from tilewright.game.game_files import GameText


@dataclass(frozen=True)
class Turn:
    """A play, exchange or pass, with the position as its player saw it."""

    player: int
    position: Position
    move: Move | None  # None for an exchange of unknown tiles
    score: int
    withdrawn: bool


class Game:
    """A refereed game, or a record that was read from a file.

    Players are numbered from 0 in the order of play, and may also be given by name. An action that
    is refused raises an `InputError` and leaves the game as it was.
    """

    def __init__(
        self,
        players: Sequence[str | ev.Player] = ("Player 1", "Player 2"),
        *,
        rules: Rules | FilePath | None = None,
        lexicon: Lexicon | FilePath | None = None,
        seed: int | None = None,
        racks: Sequence[str] = (),
    ) -> None:
        if isinstance(players, str) or not 2 <= len(players) <= MAX_PLAYERS:
            raise IllegalError(f"a game has 2 to {MAX_PLAYERS} players")
        if isinstance(racks, str) or len(racks) > len(players):
            raise IllegalError("give at most one rack for each player")
        rules = coerce_rules(rules) or Rules()
        lexicon = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
        rules = rules._with_lexicon_tiles(lexicon._tiles)
        self._open(_start_event(players, rules, lexicon), [], seed)
        self._deal(lexicon, racks)

    @staticmethod
    def _with_tile_source(
        players: Sequence[str], rules: Rules, lexicon: Lexicon, draw: TileSource
    ) -> "Game":
        """Start a game whose tiles come from `draw`, and not at random."""
        game = Game._from_events(_start_event(players, rules, lexicon), [])
        game._draw = draw
        game._deal(lexicon, ())
        return game

    @staticmethod
    def _from_events(started: ev.Started, events: Sequence[ev.Event]) -> "Game":
        game = Game.__new__(Game)
        game._open(started, list(events), None)
        return game

    @staticmethod
    def read(
        file: FilePath, *, rules: Rules | FilePath | None = None, encoding: str | None = None
    ) -> "Game":
        """Read a GCG record, a Woogles game in JSON, or a saved game that can be played on.

        A record does not say which `rules` it was played under, so give them if they are unusual.
        Its mistakes are listed in `warnings`. Give an `encoding` only if the wrong one is detected.
        """
        from tilewright.game.game_files import only_game, read_games

        chosen = coerce_rules(rules)
        with error_source(str(file)):
            return Game._from_text(only_game(read_games(file, encoding)), chosen)

    @staticmethod
    def read_all(
        file: FilePath, *, rules: Rules | FilePath | None = None, encoding: str | None = None
    ) -> list["Game"]:
        """Read every game in a file that may hold several. The options are those of `read`."""
        from tilewright.game.game_files import read_games

        chosen = coerce_rules(rules)
        with error_source(str(file)):
            return [Game._from_text(text, chosen) for text in read_games(file, encoding)]

    @staticmethod
    def _from_text(text: "GameText", rules: Rules | None) -> "Game":
        reading = text.read(rules)
        game = Game._from_events(reading.state.started, [])
        game._state, game._events = reading.state, reading.events
        game.warnings = (*text.notices, *reading.warnings)
        return game

    def write(self, file: FilePath, *, as_scored: bool = False) -> None:
        """Write the game as GCG, and log a warning for anything other programs will show
        differently.

        Tilewright reads the file back exactly, and other programs get the true spread. With
        `as_scored`, penalties and deductions keep their own lines, which some programs misread.
        """
        for notice in self._write_gcg(file, as_scored=as_scored):
            logging.getLogger("tilewright").warning(f"{file}: {notice}")

    def _write_gcg(self, file: FilePath, *, as_scored: bool = False) -> list[str]:
        """Write the game as GCG, and return notices of how other programs will misread it."""
        from tilewright.game.gcg.writer import export_gcg

        if str(file).lower().endswith(".json"):
            raise MalformedError("a record is GCG, so do not name it .json", source=str(file))
        text, notices = export_gcg(self._state, as_scored=as_scored)
        write_export(file, text.encode(), "record")
        return notices

    def save(self, file: FilePath) -> None:
        """Store everything, clocks and rules included, so that `read` can resume the game."""
        if str(file).lower().endswith(".gcg"):
            raise MalformedError("a saved game is JSON, so do not name it .gcg", source=str(file))
        write_export(file, self._to_saved_game(), "saved game")

    def _to_saved_game(self) -> bytes:
        """Return the game as JSON, and store its word list so that it can be resumed."""
        from tilewright.game.saved_games import format_saved_game

        if "lexicon" in self.__dict__ and self._state.started.digest == self.lexicon.digest:
            registry.keep_words(self.lexicon._data)
        return format_saved_game(self._state.started, self._events)

    @cached_property
    def lexicon(self) -> Lexicon:
        started = self._state.started
        return Lexicon._for_record(started.lexicon, started.digest, self.rules.tiles)

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.name for player in self._state.started.players)

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.scores

    @property
    def racks(self) -> tuple[str, ...]:
        return tuple(map(self.rules.tiles.alphabet._format_rack, self._state.racks))

    @property
    def clocks(self) -> tuple[float, ...]:
        """Each player's seconds left, which are negative in overtime."""
        return tuple(clock / 1000 for clock in self._state.clocks)

    @property
    def on_turn(self) -> int:
        return self._state.on_turn

    @property
    def awaiting_acceptance(self) -> bool:
        """Whether a player has gone out, and the play has yet to be accepted or challenged."""
        return self._state.went_out is not None

    @property
    def over(self) -> bool:
        return self._state.ended is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats: none until the game ends, and several in a tie."""
        return self._state.ended.winners if self._state.ended else ()

    @property
    def turns(self) -> list[Turn]:
        turns: list[Turn] = []
        state, last_play = initial_state(self._state.started), 0
        for event in self._events:
            if isinstance(event, ev.TurnEvent):
                before = replace(state, on_turn=event.seat).position(open_racks=False)
                score = event.score if isinstance(event, ev.Played) else 0
                last_play = len(turns) if isinstance(event, ev.Played) else last_play
                turns.append(Turn(event.seat, before, _move_of(event), score, False))
            elif isinstance(event, ev.Withdrawn):
                turns[last_play] = replace(turns[last_play], withdrawn=True)
            state = state.after(event)
        return turns

    def position(self, turn: int | None = None) -> Position:
        """Return what the player on turn sees now, or saw before `turn` (counted from 1)."""
        if turn is None:
            return self._state.position(open_racks=False)
        turns = self.turns
        if not 1 <= turn <= len(turns) + 1:
            raise NotFoundError(f"there is no turn {turn}: the game has {len(turns)}")
        return turns[turn - 1].position if turn <= len(turns) else self.position()

    def play(self, move: MoveLike) -> int:
        """Make a move for the player on turn, and return its score.

        After an opponent has gone out, a pass accepts their play.
        """
        check_running(self._state)
        parsed = coerce_move(move, self.rules.tiles.alphabet)
        events = self._record(self._referee.move(self._state, parsed))
        return events[0].score if isinstance(events[0], ev.Played) else 0

    def challenge(self, *words: str, player: int | str | None = None) -> bool:
        """Challenge some or all of the last play's words. Return True if the play comes off."""
        seat = self.on_turn if player is None else self._seat(player)
        events = self._record(self._referee.challenge(self._state, seat, words))
        return any(isinstance(event, ev.Withdrawn) for event in events)

    def accept(self) -> None:
        self._record(self._referee.accept(self._state))

    def resign(self, player: int | str | None = None) -> None:
        seat = self.on_turn if player is None else self._seat(player)
        self._record(self._referee.resign(self._state, seat))

    def end_by_agreement(self) -> None:
        self._record(self._referee.end_by_agreement(self._state))

    def spend(self, seconds: float) -> None:
        """Take time off the clock of the player on turn. The game never reads a real clock."""
        if not math.isfinite(seconds) or not 0 <= seconds < 10**9:
            raise MalformedError("time spent must be a number of seconds from 0 up")
        self._record(self._referee.spend(self._state, round(seconds * 1000)))

    def adjust(self, player: int | str, points: int, reason: str = "") -> None:
        """Change a score as a director would, during the game or after it."""
        if points != int(points):
            raise MalformedError(f"a score changes by whole points, not {points}")
        seat, comment = self._seat(player), tidy(reason)[:1000]
        self._record(director.adjust_score(self._state, seat, int(points), comment))

    def correct_rack(self, player: int | str, rack: str) -> None:
        self._record(director.correct_rack(self._state, self._seat(player), self._tiles(rack)))

    def overdraw(self, extra: int, *, mixed: bool = True) -> str:
        """Record that the last draw took `extra` tiles too many.

        Return the tiles shown to the opponent, who picks the ones that `put_back` returns to the
        bag.
        """
        self._record(director.overdraw(self._state, extra, mixed, self._chance))
        return join_tiles(self._state.overdraw.shown) if self._state.overdraw else ""

    def put_back(self, tiles: str) -> None:
        self._record(director.put_back(self._state, self._tiles(tiles)))

    def __repr__(self) -> str:
        sides = (f"{name} {score}" for name, score in zip(self.players, self.scores, strict=True))
        return f"<Game {', '.join(sides)}>"

    @property
    def _referee(self) -> Referee:
        return Referee(self.lexicon, self._draw)

    def _deal(self, lexicon: Lexicon, racks: Sequence[str]) -> None:
        self.__dict__["lexicon"] = lexicon
        self._record(self._referee.deal(self._state, [self._tiles(rack) for rack in racks]))

    def _open(self, started: ev.Started, events: list[ev.Event], seed: int | None) -> None:
        self.warnings: tuple[str, ...] = ()
        self._events = events
        self._state: GameState = initial_state(started).after(*events)
        self._chance = Random(seed)
        self._draw: TileSource = partial(draw_at_random, self._chance)

    def _record(self, events: list[ev.Event]) -> list[ev.Event]:
        """Add events to the game, merging time spent by one player into a single event."""
        if not events:
            return events
        kept, added = self._events, events
        match kept[-1:], events[0]:
            case [ev.Spent(seat, before)], ev.Spent(same_seat, more) if seat == same_seat:
                kept, added = kept[:-1], [ev.Spent(seat, before + more), *events[1:]]
        if len(kept) + len(added) > MAX_EVENTS:
            raise IllegalError(f"a game may have at most {MAX_EVENTS:,} events")
        self._state, self._events = self._state.after(*events), kept + added
        return events

    def _tiles(self, text: str) -> ev.Tiles:
        return self.rules.tiles.alphabet._parse_rack(text)

    def _seat(self, player: int | str) -> int:
        seated = enumerate(self._state.started.players)
        seats = [seat for seat, who in seated if player in (seat, who.name, who.nickname)]
        if not seats:
            raise NotFoundError(f"there is no player {quoted(player)} in this game")
        if len(seats) > 1:
            raise AmbiguousError(f"more than one player is called {quoted(player)}: use a number")
        return seats[0]


def create_players(players: Sequence[str | ev.Player]) -> tuple[ev.Player, ...]:
    """Give each player a tidy name, and a nickname that GCG can hold."""
    created = []
    for number, player in enumerate(players, 1):
        given, robot = (player, "") if isinstance(player, str) else (player.name, player.robot)
        name = tidy(given)[:100] or f"Player {number}"
        created.append(ev.Player(re.sub(r"[\s:]+", "_", name), name, robot))
    return tuple(created)


def _start_event(players: Sequence[str | ev.Player], rules: Rules, lexicon: Lexicon) -> ev.Started:
    return ev.Started(create_players(players), rules, lexicon.name, lexicon.digest)


def _move_of(event: ev.TurnEvent) -> Move | None:
    if isinstance(event, ev.Played):
        return event.play
    if isinstance(event, ev.Exchanged):
        return Exchange(event.tiles) if event.tiles else None
    return Pass()
