"""Turns a record into events. Its scores are kept even if wrong, and mistakes get warnings."""

import re
from collections import Counter
from typing import NamedTuple

from tilewright.errors import IllegalError, InputError, MalformedError, error_source, quoted
from tilewright.files.warning_list import WarningList
from tilewright.game import events as ev
from tilewright.game.endings import find_winners
from tilewright.game.events import Tiles
from tilewright.game.moves import parse_play
from tilewright.game.records.models import (
    TURN_KINDS,
    Departure,
    GameRecord,
    RackLine,
    RecordedAction,
    RecordedEnding,
    at_event,
)
from tilewright.game.records.unsealed_marks import check_departure_note, check_ending_note
from tilewright.game.state import MAX_EVENTS, GameState, initial_state, without
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.tileset import RACK_SIZE

_UNKNOWN_TILE = "_"


class ReplayedGame(NamedTuple):
    """The result of replaying a record. `misscored` counts plays with a wrong score."""

    state: GameState
    events: list[ev.Event]
    warnings: list[str]
    misscored: int = 0


class RecordReplayer:
    """Replays a record once. With `greedy`, letters such as CH are read as one tile."""

    def __init__(self, record: GameRecord, started: ev.Started, *, greedy: bool) -> None:
        self.record, self.greedy = record, greedy
        self.state = initial_state(started)
        self.tiles = started.rules.tiles
        self.events: list[ev.Event] = []
        self.warnings = [(at, text, "skipped lines" if at else "") for at, text in record.warnings]
        self.line = 0
        self.misscored = 0
        self.ending: tuple[ev.Ending, list[int]] | None = None
        self.surplus: Counter[str] = Counter()

    def read(self) -> ReplayedGame:
        self._add_notes(self.record.opening_notes)
        has_lines = self.record.place == "line"
        for line in self.record.lines:
            self.line = line.line
            with error_source(line=self.line) if has_lines else at_event(self.line):
                match line:
                    case RecordedAction():
                        self._read_action(line)
                    case RackLine():
                        self._read_rack_line(line)
                    case Departure():
                        self._read_departure(line)
                    case RecordedEnding():
                        self._read_ending(line)
        if self.ending:
            self._add(ev.Ended(self.ending[0], find_winners(self.state, self.ending[1])))
        self._check_final_scores()
        warnings = WarningList()
        for number, text, topic in sorted(self.warnings):
            warnings.add(f"{self.record.place} {number}: {text}" if number else text, topic)
        return ReplayedGame(self.state, self.events, warnings.lines(), self.misscored)

    def _read_rack_line(self, line: RackLine) -> None:
        seat = self.state.on_turn if line.seat is None else line.seat
        if line.note and not self._could_be_last_rack(seat, line.rack):
            self._add(ev.Noted(line.note))
        elif seat >= len(self.state.racks):
            raise MalformedError(f"there is no player {seat + 1}")
        else:
            self._hold(seat, self._rack(line.rack))

    def _could_be_last_rack(self, seat: int, text: str) -> bool:
        """Say whether a `#rack` note could be Tilewright's own, for a player who is not on turn."""
        if self.ending or seat not in self.state.playing or seat == self.state.on_turn:
            return False
        try:
            return join_tiles(self._rack(text)) == text
        except InputError:
            return False

    def _read_departure(self, line: Departure) -> None:
        playing = self.state.playing
        if self._stands(line, is_possible=line.seat in playing and len(playing) > 2):
            if self.state.position(open_racks=False).bag:
                self._hold(line.seat, ())
            self._add(ev.Left(line.seat))

    def _read_ending(self, line: RecordedEnding) -> None:
        if self._stands(line, is_possible=set(line.winners) <= set(self.state.playing)):
            self.ending = line.how, line.winners

    def _stands(self, line: Departure | RecordedEnding, *, is_possible: bool) -> bool:
        """Say whether a player really left or the game ended. If not, keep the note as text."""
        if not line.note:
            return is_possible
        stands, warning = False, ""
        if is_possible and isinstance(line, Departure):
            stands, warning = check_departure_note(line, self.state, self.record)
        elif is_possible and isinstance(line, RecordedEnding):
            stands, warning = check_ending_note(line, self.state, self.record)
        if warning:
            self._warn(warning)
        if not stands:
            self._add(ev.Noted(line.note))
        return stands

    def _check_final_scores(self) -> None:
        stated = " to ".join(map(str, self.record.final_scores))
        scores = " to ".join(map(str, self.state.scores))
        if stated and stated != scores:
            self.line = 0
            self._warn(f"the file gives the scores as {stated}, but its moves come to {scores}")

    def _read_action(self, action: RecordedAction) -> None:
        seat = self._seat(action)
        if action.kind in TURN_KINDS:
            self._check_not_another_game(action)
            self._check_turn(seat)
        if action.rack_unknown:
            self._hold(seat, ())
        elif action.rack and action.kind != "withdrawal":
            self._hold(seat, self._rack(action.rack))
        before = self.state.scores[seat]
        self._add(self._event(action, seat))
        if action.total is not None and action.total != self.state.scores[seat]:
            points = self.state.scores[seat] - before
            warning = f"{before} and {points:+} make {before + points}, not {action.total}"
            self._warn(warning, "wrong totals")
            self._add(ev.Totalled(seat, action.total))
        self._add_notes(action.notes)

    def _event(self, action: RecordedAction, seat: int) -> ev.Event:
        points = action.score or 0
        if action.kind == "play":
            return self._play(action, seat)
        if action.kind in ("pass", "exchange") and points:
            self._warn(f"a {action.kind} scores nothing, not {points}")
        if action.kind == "pass":
            return ev.Passed(seat, lost_turn=action.lost_turn)
        if action.kind == "exchange":
            return self._exchange(action, seat)
        if action.kind == "withdrawal":
            return self._withdrawal(action, seat)
        if action.kind == "tiles":
            return self._leftovers(action, seat)
        if action.reason:
            return ev.Adjusted(seat, points, action.reason, comment=action.comment)
        if action.kind == "challenge" and points < 0:
            return ev.Adjusted(seat, points, "challenge-penalty")
        if action.kind == "time":
            return ev.Adjusted(seat, points, "overtime")
        if not self.state.last_play or self.state.last_play.played.seat != seat:
            self._warn("this challenge bonus does not follow a play by the same player")
        return ev.Adjusted(seat, points, "challenge-bonus")

    def _play(self, action: RecordedAction, seat: int) -> ev.Played:
        board, alphabet = self.state.board, self.tiles.alphabet
        written = parse_play(action.square, action.tiles, alphabet, greedy=self.greedy)
        play = board._normalise(written)
        if fault := board._placement_fault(play):
            self._warn(fault)
        if (worth := board.score(play)) != action.score:
            self._warn(f"{play} is recorded as {action.score}, but scores {worth}", "misscores")
            self.misscored += 1
        self._check_on_rack(action, seat, alphabet.as_rack(play.tiles))
        if surplus := board.after(play)._surplus() - self.surplus:
            self._warn(f"the board now has more of {join_tiles(surplus)} than the tile set")
            self.surplus += surplus
        return ev.Played(seat, play, action.score or 0)

    def _exchange(self, action: RecordedAction, seat: int) -> ev.Exchanged:
        bag = self.state.position(open_racks=False).bag
        if bag < self.state.rules.exchange_minimum:
            self._warn(f"an exchange with only {bag} in the bag")
        if re.fullmatch("[0-9]+", action.tiles):
            if not re.fullmatch(f"[1-{RACK_SIZE}]", action.tiles):
                raise IllegalError(f"an exchange is of 1 to {RACK_SIZE} tiles")
            return ev.Exchanged(seat, (), int(action.tiles))
        tiles, unknown = self._rack(action.tiles), action.tiles.count(_UNKNOWN_TILE)
        self._check_on_rack(action, seat, tiles)
        return ev.Exchanged(seat, () if unknown else tiles, len(tiles) + unknown)

    def _withdrawal(self, action: RecordedAction, seat: int) -> ev.Withdrawn:
        last = self.state.last_play
        score = last.played.score if last else 0
        points = action.score or -score  # one dialect writes +0 and only lowers the total
        if last and points != -score:
            self._warn(f"the play scored {score}, but {-points} is taken off")
        return ev.Withdrawn(seat, points)

    def _leftovers(self, action: RecordedAction, seat: int) -> ev.Adjusted:
        tiles, points = self._rack(action.tiles), action.score or 0
        value = self.tiles.value(tiles)
        others = [other for other in range(len(self.state.racks)) if other != seat]
        self._hold(seat, tiles if action.negative else ())
        if len(others) == 1 and not action.negative:
            self._hold(others[0], tiles)
        if abs(points) not in (value, 2 * value):
            self._warn(
                f"the tiles {join_tiles(tiles)} are worth {value}, which does not give {points:+}"
            )
        if not action.negative or self.ending is None:
            self.ending = "scoreless" if action.negative else "went-out", []
        return ev.Adjusted(seat, points, "rack-left" if action.negative else "went-out", tiles)

    def _add_notes(self, notes: list[str]) -> None:
        for note in notes:
            self._add(ev.Noted(note))

    def _seat(self, action: RecordedAction) -> int:
        players = list(enumerate(self.state.started.players))
        seats = [seat for seat, player in players if player.nickname == action.nickname]
        seats = seats or [s for s, p in players if p.nickname.lower() == action.nickname.lower()]
        if not seats:
            known = " and ".join(quoted(player.nickname) for _, player in players)
            raise MalformedError(f"{quoted(action.nickname)} is not a player: they are {known}")
        # If players share a nickname, tell them apart by the running total, or else by turn order.
        last = self.state.last_play
        on_own_play = last and action.kind in ("withdrawal", "challenge", "tiles")
        expected = last.played.seat if last and on_own_play else self.state.on_turn
        adding_up = [s for s in seats if self.state.scores[s] + (action.score or 0) == action.total]
        return expected if expected in (adding_up or seats) else (adding_up or seats)[0]

    def _check_not_another_game(self, action: RecordedAction) -> None:
        """Refuse a play after the end whose total starts from 0, since it begins another game."""
        if self.ending and action.kind == "play" and action.score and action.total == action.score:
            raise MalformedError(
                "another game begins here. Put its #player1 and #player2 lines above it"
            )

    def _check_turn(self, seat: int) -> None:
        on_turn = self.state.on_turn
        if self.ending:
            self._warn("a move after the end of the game")
            self.ending = None
        elif seat != on_turn and self.state.sheet:
            self._warn(f"it is the turn of {self.state.name(on_turn)}", "moves out of turn")

    def _check_on_rack(self, action: RecordedAction, seat: int, tiles: Tiles) -> None:
        missing = without(tiles, self.state.racks[seat])
        if action.rack and len(missing) > action.rack.count(_UNKNOWN_TILE):
            warning = f"the rack {action.rack} lacks {join_tiles(missing)}"
            self._warn(warning, "racks that lack a tile")
        if len(self.state.racks[seat]) + len(missing) <= RACK_SIZE:
            self._hold(seat, self.state.racks[seat] + missing)

    def _rack(self, text: str) -> Tiles:
        alphabet, text = self.tiles.alphabet, "".join(text.split())[:200]
        tiles = alphabet.split_rack(text, also=_UNKNOWN_TILE, greedy=self.greedy)
        return alphabet.in_order(tile for tile in tiles if tile != _UNKNOWN_TILE)

    def _hold(self, seat: int, rack: Tiles) -> None:
        if self.tiles.alphabet.in_order(rack) != self.state.racks[seat]:
            if len(rack) > RACK_SIZE:
                self._warn(f"the rack {join_tiles(rack)} has more than {RACK_SIZE} tiles")
            self._add(ev.Held(seat, rack))

    def _add(self, event: ev.Event) -> None:
        if len(self.events) >= MAX_EVENTS:
            raise MalformedError(f"a game may have at most {MAX_EVENTS:,} events")
        self.state = self.state.after(event)
        self.events.append(event)

    def _warn(self, text: str, topic: str = "") -> None:
        self.warnings.append((self.line, text, topic))
