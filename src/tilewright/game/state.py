"""The state of a game, and how each event changes it.

No rules are enforced here, and racks may be unknown, because real records break rules and leave out
tiles. The rules are in `referee.py`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import TypeVar

from tilewright.errors import IllegalError
from tilewright.game import events as ev
from tilewright.game.board import Board
from tilewright.game.events import Tiles
from tilewright.game.opponent_clues import OpponentClues
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.tiles.tileset import RACK_SIZE

T = TypeVar("T")
MAX_EVENTS = 20_000
DAY_MS = 86_400_000
END_OF_GAME_REASONS: tuple[ev.AdjustmentReason, ...] = ("went-out", "rack-left", "overtime")


@dataclass(frozen=True)
class SheetEntry:
    """A line of the score sheet."""

    event: ev.SheetEvent
    rack: Tiles  # the player's rack before the event
    board: Board  # the board before the event
    points: int
    total: int
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class LastPlay:
    """What is needed to challenge the latest play, or to take it off the board."""

    entry: SheetEntry
    played: ev.Played
    scoreless: int
    exposed: Mapping[int, Tiles]
    ruled_on: bool = False


@dataclass(frozen=True)
class GameState:
    """A game at one moment, with every rack. It never changes: `after` returns a new state."""

    started: ev.Started
    board: Board
    racks: tuple[Tiles, ...]
    scores: tuple[int, ...]
    clocks: tuple[int, ...]  # milliseconds left, below zero in overtime
    allowance: int = 0  # in correspondence play, milliseconds left before the clock starts to run
    on_turn: int = 0
    scoreless: int = 0
    sheet: tuple[SheetEntry, ...] = ()
    opening_notes: tuple[str, ...] = ()
    last_play: LastPlay | None = None
    last_draw: ev.Drew | None = None
    overdraw: ev.Overdrew | None = None
    failed_challengers: frozenset[int] = frozenset()  # seats that have lost a challenge
    turns_to_lose: tuple[int, ...] = ()  # a seat for each turn to be lost for a failed challenge
    gone: Mapping[int, int] = field(default_factory=dict)  # seat: sheet length when it left
    exposed: Mapping[int, Tiles] = field(default_factory=dict)  # tiles shown by a phony
    ended: ev.Ended | None = None

    @property
    def rules(self) -> Rules:
        return self.started.rules

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.racks)) if seat not in self.gone]

    @property
    def bag(self) -> Tiles:
        """Every tile that is on neither the board nor a rack, so far as the racks are known."""
        return self.board._unplayed(tile for rack in self.racks for tile in rack)

    @property
    def went_out(self) -> int | None:
        """The seat of a player who has gone out, until the play is accepted or challenged."""
        if self.started.refereed and self.last_play and not self.ended:
            seat = self.last_play.played.seat
            return None if self.racks[seat] or seat in self.gone else seat
        return None

    def name(self, seat: int) -> str:
        return self.started.players[seat].name

    def after(self, *events: ev.Event) -> "GameState":
        return reduce(_apply, events, self)

    def position(self, *, open_racks: bool) -> Position:
        """Return the position for the player on turn. `open_racks` shows the other racks too."""
        count = len(self.racks)
        seats = [(self.on_turn + step) % count for step in range(count)]
        seats = [seat for seat in seats if seat not in self.gone or self.racks[seat] or self.ended]
        return Position(
            self.board,
            tuple(self.racks[seat] if open_racks or seat == self.on_turn else () for seat in seats),
            tuple(self.scores[seat] for seat in seats),
            self.scoreless,
            self.started.lexicon or None,
            _digest=self.started.digest or None,
            _last_placed=frozenset(self.last_play.played.play.placed() if self.last_play else ()),
            _clues=self._clues(seats[1]) if len(seats) == 2 else OpponentClues(),
        )

    def _clues(self, seat: int) -> OpponentClues:
        played = self.last_play.played if self.last_play else None
        latest = self.sheet[-1].event if self.sheet else None
        return OpponentClues(
            played.play if played and played.seat == seat else None,
            latest.count if isinstance(latest, ev.Exchanged) and latest.seat == seat else 0,
            self.exposed.get(seat, ()),
        )


def _replace(old: T, **changes: object) -> T:
    """Copy a dataclass with changes. `dataclasses.replace` would take most of a turn's time."""
    new = object.__new__(type(old))
    vars(new).update(vars(old), **changes)
    return new


def initial_state(started: ev.Started) -> GameState:
    count = len(started.players)
    clock, allowance = started.rules.minutes * 60_000, started.rules.days * DAY_MS
    racks, scores, clocks = ((),) * count, (0,) * count, (clock,) * count
    return GameState(started, Board(started.rules), racks, scores, clocks, allowance)


def without(rack: Iterable[str], tiles: Iterable[str]) -> Tiles:
    """Return the tiles of `rack` that are left after taking out `tiles`."""
    return tuple((Counter(rack) - Counter(tiles)).elements())


def adjustments(entries: Iterable[SheetEntry], *reasons: ev.AdjustmentReason) -> list[ev.Adjusted]:
    """Return the score adjustments among the entries that have one of these reasons."""
    events = (entry.event for entry in entries)
    return [event for event in events if isinstance(event, ev.Adjusted) and event.reason in reasons]


def _apply(state: GameState, event: ev.Event) -> GameState:
    match event:
        case ev.Drew(seat, tiles):
            return _replace(_with_rack(state, seat, state.racks[seat] + tiles), last_draw=event)
        case ev.Held():
            return _hold(state, event)
        case ev.Played():
            return _play(state, event)
        case ev.Exchanged():
            return _exchange(state, event)
        case ev.Passed():
            return _pass(state, event)
        case ev.Challenged():
            return _record_challenge(state, event)
        case ev.Withdrawn():
            return _withdraw(state, event)
        case ev.Adjusted():
            return _add_to_sheet(state, event, event.points)
        case ev.Totalled(seat, total):
            sheet = tuple(_replace(entry, total=total) for entry in state.sheet[-1:])
            scores = _with_item(state.scores, seat, total)
            return _replace(state, scores=scores, sheet=state.sheet[:-1] + sheet)
        case ev.Overdrew(seat, tiles):
            return _replace(_with_rack(state, seat, state.racks[seat] + tiles), overdraw=event)
        case ev.PutBack(seat, tiles):
            state = _with_rack(state, seat, without(state.racks[seat], tiles))
            return _replace(state, overdraw=None, last_draw=None)
        case ev.Spent(seat, milliseconds):
            free = min(max(milliseconds, 0), state.allowance)
            clocks = _with_item(state.clocks, seat, state.clocks[seat] - milliseconds + free)
            return _replace(state, clocks=clocks, allowance=state.allowance - free)
        case ev.Left(seat):
            return _leave(state, seat)
        case ev.Noted(text):
            if not state.sheet:
                return _replace(state, opening_notes=(*state.opening_notes, text))
            noted = _replace(state.sheet[-1], notes=(*state.sheet[-1].notes, text))
            return _replace(state, sheet=(*state.sheet[:-1], noted))
        case ev.Ended():
            return _replace(state, ended=event)
        case ev.Reopened():
            return _reopen(state)


def _hold(state: GameState, event: ev.Held) -> GameState:
    """Set a player's rack.

    After a redeal for a backup, the last play's rack is unknown, and this event may set its leave.
    The rack is then rebuilt from the play and the leave, so that a challenge can restore it.
    """
    last = state.last_play
    if state.started.refereed and last and last.played.seat == event.seat:
        rack = (*state.rules.tiles.alphabet.as_rack(last.played.play.tiles), *event.tiles)
        if len(last.entry.rack) < len(rack) <= RACK_SIZE:
            last = _replace(last, entry=_replace(last.entry, rack=rack))
    return _replace(_with_rack(state, event.seat, event.tiles), last_draw=None, last_play=last)


def _play(state: GameState, event: ev.Played) -> GameState:
    written = _add_to_sheet(state, event, event.score)
    used = state.rules.tiles.alphabet.as_rack(event.play.tiles)
    after = _with_rack(written, event.seat, without(state.racks[event.seat], used))
    return _replace(
        _end_turn(after, event.seat, 0),
        board=state.board.after(event.play),
        last_play=LastPlay(written.sheet[-1], event, state.scoreless, state.exposed),
        exposed={**state.exposed, event.seat: without(state.exposed.get(event.seat, ()), used)},
    )


def _exchange(state: GameState, event: ev.Exchanged) -> GameState:
    kept = without(state.racks[event.seat], event.tiles) if event.tiles else ()
    state = _with_rack(_add_to_sheet(state, event, 0), event.seat, kept)
    state = _replace(state, exposed={**state.exposed, event.seat: ()})
    return _end_turn(state, event.seat, state.rules._scoreless_after_exchange(state.scoreless))


def _pass(state: GameState, event: ev.Passed) -> GameState:
    after = _end_turn(_add_to_sheet(state, event, 0), event.seat, state.scoreless + 1)
    if not event.lost_turn:
        return after
    # With three or four players, the play before a lost turn can still be challenged.
    last = state.last_play if state.last_play and not state.last_play.ruled_on else None
    owed = Counter(state.turns_to_lose) - Counter([event.seat])
    return _replace(after, turns_to_lose=tuple(owed.elements()), last_play=last)


def _record_challenge(state: GameState, event: ev.Challenged) -> GameState:
    return _replace(
        state,
        last_play=state.last_play and _replace(state.last_play, ruled_on=True),
        failed_challengers=state.failed_challengers | ({event.seat} if event.acceptable else set()),
        turns_to_lose=state.turns_to_lose + ((event.seat,) if event.loses_turn else ()),
    )


def _withdraw(state: GameState, event: ev.Withdrawn) -> GameState:
    last = state.last_play
    if last is None or last.played.seat != event.seat:
        raise IllegalError(f"{state.name(event.seat)} has not just made a play to withdraw")
    used = Counter(state.rules.tiles.alphabet.as_rack(last.played.play.tiles))
    rack = tuple((Counter(last.entry.rack) | used).elements())
    shown = tuple((Counter(last.exposed.get(event.seat, ())) | used).elements())
    state = _add_to_sheet(_with_rack(state, event.seat, rack), event, event.points)
    scoreless = last.scoreless + 1 + state.scoreless
    return _replace(
        state,
        board=last.entry.board,
        scoreless=scoreless,
        last_play=None,
        last_draw=None,
        exposed={**state.exposed, event.seat: shown},
    )


def _leave(state: GameState, seat: int) -> GameState:
    if len(state.playing) <= 2:
        raise IllegalError("a game cannot go on with one player")
    state = _replace(state, gone={**state.gone, seat: len(state.sheet)})
    if state.on_turn != seat:
        return state
    return _replace(state, on_turn=_next_seat(state, seat), allowance=state.rules.days * DAY_MS)


def _reopen(state: GameState) -> GameState:
    sheet, scores = list(state.sheet), list(state.scores)
    while adjustments(sheet[-1:], *END_OF_GAME_REASONS):
        seat = sheet.pop().event.seat
        totals = (entry.total for entry in reversed(sheet) if entry.event.seat == seat)
        scores[seat] = next(totals, 0)
    return _replace(state, sheet=tuple(sheet), scores=tuple(scores), ended=None)


def _add_to_sheet(state: GameState, event: ev.SheetEvent, points: int) -> GameState:
    total = state.scores[event.seat] + points
    entry = SheetEntry(event, state.racks[event.seat], state.board, points, total)
    scores = _with_item(state.scores, event.seat, total)
    return _replace(state, sheet=(*state.sheet, entry), scores=scores)


def _end_turn(state: GameState, seat: int, scoreless: int) -> GameState:
    clocks = _with_item(state.clocks, seat, state.clocks[seat] + 1000 * state.rules.increment)
    return _replace(
        state,
        on_turn=_next_seat(state, seat),
        scoreless=scoreless,
        clocks=clocks,
        allowance=state.rules.days * DAY_MS,
        last_play=None,
        last_draw=None,
    )


def _next_seat(state: GameState, seat: int) -> int:
    return next((other for other in state.playing if other > seat), state.playing[0])


def _with_rack(state: GameState, seat: int, rack: Tiles) -> GameState:
    rack = state.rules.tiles.alphabet.in_order(rack)
    return _replace(state, racks=_with_item(state.racks, seat, rack))


def _with_item(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
