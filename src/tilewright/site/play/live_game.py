"""A game as the site holds it: its events, who sits at it, and its clocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import xxhash

from tilewright.game import events as ev
from tilewright.game.board import Board
from tilewright.game.game import Game
from tilewright.game.state import GameState
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core import word_lists
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person, PersonKind
from tilewright.site.play.game_parts import Line, Sides, sides_of_sheet

How = ev.Ending | Literal["abandoned", "cancelled"]
Offer = Literal["pause", "agree", "accept", "rematch"]


@dataclass(frozen=True)
class Seat:
    name: str
    person: int | None = None  # none in an uploaded or entered game
    kind: PersonKind | None = None
    rating: int | None = None
    rating_change: int | None = None
    offer: Offer | None = None
    seen: int | None = None  # uptime, as it was last stored

    @staticmethod
    def of(person: Person) -> "Seat":
        return Seat(person.name, person.id, person.kind, person.rating)


@dataclass(frozen=True)
class Table:
    id: str
    state: GameState
    events: tuple[ev.Event, ...]
    seats: tuple[Seat, ...]
    live: bool
    version: int = 0
    revision: int = 0
    how: How | None = None
    rated: bool = False
    turn_began: int = 0  # uptime
    due: int | None = None  # when to look whether it has ended by itself
    paused: bool = False
    rematch: str | None = None
    keeper: int | None = None  # whose library it is in, if it was not played here
    _lines: Sequence[Sides] = field(default=(), compare=False)  # those that are made already

    @property
    def lexicon(self) -> Lexicon:
        started, tiles = self.state.started, self.state.rules.tiles
        if self.live:
            return word_lists.load_by_digest(started.lexicon, started.digest, tiles)
        return word_lists.load_for_record(started.lexicon, started.digest, tiles)

    @property
    def game(self) -> Game:
        return Game._from_events(self.state.started, self.events)

    @property
    def timed(self) -> bool:
        return self.state.rules._timed

    @property
    def by_correspondence(self) -> bool:
        return bool(self.state.rules.days)

    @property
    def against_robot(self) -> bool:
        """One person, and nobody else but robots."""
        return sum(seat.kind != "robot" for seat in self.seats) == 1

    @cached_property
    def people_playing(self) -> list[int]:
        return [seat for seat in self.state.playing if self.seats[seat].kind != "robot"]

    @property
    def closed_to_engine(self) -> bool:
        return self.live and (self.rated or not self.against_robot)

    @property
    def robot_to_move(self) -> bool:
        return self.live and not self.paused and self.seats[self.state.on_turn].kind == "robot"

    @cached_property
    def clock_runs(self) -> bool:
        """A robot is charged afterwards for its thinking alone, and not for its wait in a queue."""
        stopped = self.paused or self.robot_to_move or self.state.went_out is not None
        return self.live and self.timed and not stopped

    @cached_property
    def _sides(self) -> list[Sides]:
        return sides_of_sheet(self.state, self.events, self._lines)

    @cached_property
    def board_key(self) -> str:
        return board_key(self.state.board)

    @cached_property
    def views(self) -> dict[int | None, Any]:
        """By seat, for whoever makes a view of this table to keep it in."""
        return {}

    @property
    def public_lines(self) -> list[Line]:
        return [line.public for line in self._sides]

    def lines_for(self, seat: int | None) -> list[Line]:
        return [x.open if x.public.seat == seat or not self.live else x.public for x in self._sides]

    def seat_of(self, person: Person | None) -> int | None:
        seats = (n for n, seat in enumerate(self.seats) if person and seat.person == person.id)
        return next(seats, None)

    def after(self, events: Iterable[ev.Event], how: How | None = None) -> "Table":
        added = tuple(events)
        state = self.state.after(*added)
        ruled = any(isinstance(event, ev.Challenged) for event in added)  # which marks an old line
        lines = () if ruled else self.__dict__.get("_sides", self._lines)
        table = replace(self, state=state, events=self.events + added, _lines=lines)
        if state.ended and self.live:
            table = replace(table.without_offers(), live=False, paused=False)
            return replace(table, how=how or state.ended.how)
        return table

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def without_offers(self, but: int | None = None) -> "Table":
        seats = (s if n == but else replace(s, offer=None) for n, s in enumerate(self.seats))
        return replace(self, seats=tuple(seats))


def finished_game(table: Table) -> Table:
    if table.live:
        raise ForbiddenError("this game is still being played, so its racks are hidden")
    return table


def board_key(board: Board) -> str:
    """The same for the same letters in the same places, blanks or not."""
    letters, numbers = board.rules.tiles.alphabet.letters, board.rules.tiles.alphabet.numbers
    squares = [f"{y} {x} {letters[numbers[tile] - 1]}" for (y, x), tile in board.tiles.items()]
    return xxhash.xxh3_64_hexdigest(" ".join(sorted(squares)).encode())
