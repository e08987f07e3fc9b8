"""Turns the typed rows of a paper score sheet into events, one row at a time.

As with a game record, what was written is kept even if it is wrong, and mistakes get warnings.
"""

import re
from copy import copy
from dataclasses import dataclass, replace

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.game import events as ev
from tilewright.game.endings import ENDINGS_ON_POINTS, end_game, find_winners
from tilewright.game.moves import Play, parse_play
from tilewright.game.score_sheets.placements import infer_blanks_from_rack
from tilewright.game.state import GameState, initial_state, without
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.tileset import RACK_SIZE

ENDINGS: dict[str, ev.Ending] = {
    "(resigns)": "resigned",
    "(out of time)": "out-of-time",
    "(forfeits)": "challenge",
    "(agreed)": "agreed",
}
_BONUS = re.compile(r"\+[0-9]{1,3}")
_MARKS = ("(challenge)", "(lost turn)", "(time)", "(adjust)")
_OTHER_SPELLINGS = {
    "(resign)": "(resigns)",
    "(resigned)": "(resigns)",
    "(forfeit)": "(forfeits)",
    "(overtime)": "(time)",
    "(pass)": "-",
}


@dataclass(frozen=True)
class ScoreSheetRow:
    """A typed score-sheet row. Empty fields are inferred. See docs/reference/site.md for moves."""

    move: str = ""
    rack: str = ""
    score: int | None = None
    total: int | None = None
    seat: int | None = None
    note: str = ""


class ScoreSheetRecorder:
    """Builds a game's events and state from the rows that it is given."""

    def __init__(self, started: ev.Started) -> None:
        self.state = initial_state(started)
        self.events: list[ev.Event] = []
        self._alphabet = started.rules.tiles.alphabet
        self._warnings: list[str] = []
        self._ending: tuple[ev.Ending, list[int]] | None = None
        self._seat_with_rack_only: int | None = None  # if the last row gave a rack and no move

    def copy(self) -> "ScoreSheetRecorder":
        other = copy(self)
        other.events = list(self.events)
        return other

    def word_without_square(self, row: ScoreSheetRow) -> ev.Tiles:
        """Return the row's word if the row gives no square for it, and otherwise nothing."""
        move = _normalise_move(row.move)
        is_mark = re.match(r"[-+(]", move) or (move.lower() == "pass" and not row.score)
        return () if not move or " " in move or is_mark else self._typed("A1", move, row).word

    def write(self, row: ScoreSheetRow, found: Play | None = None) -> list[str]:
        """Add a row and return its warnings. If the row gives no square, `found` is the play to
        use.

        A row that is refused changes nothing.
        """
        state, count, self._warnings = self.state, len(self.events), []
        try:
            self._write(replace(row, move=_normalise_move(row.move)), found)
        except InputError:
            self.state, self.events = state, self.events[:count]
            raise
        return self._warnings

    def finish(self) -> list[str]:
        """End the game if it is over, counting the leftover tiles if the sheet did not."""
        state, sizes = self.state, rack_sizes(self.state)
        if self._ending:
            self._add(ev.Ended(self._ending[0], find_winners(state, self._ending[1])))
        elif 0 in sizes and len(sizes) == 2:
            out = sizes.index(0)
            left = state.after(ev.Held(0, ()), ev.Held(1, ())).bag
            self._add(ev.Held(out, ()), ev.Held(1 - out, left))
            self._add(*end_game(self.state, "went-out", out=out, overtime=()))
        elif state.scoreless >= state.rules.scoreless_turns:
            if list(map(len, state.racks)) != sizes:
                return ["the game ends on scoreless turns. Give the last racks to count them"]
            self._add(*end_game(state, "scoreless", overtime=()))
        return []

    def _write(self, row: ScoreSheetRow, found: Play | None) -> None:
        seat, rack = self.seat(row), self.rack(row)
        if len(rack) > RACK_SIZE:
            self._warnings.append(f"the rack has more than {RACK_SIZE} tiles")
        lost = without(self.state.racks[seat], rack) if row.rack.startswith("+") else ()
        if lost and len(rack) < rack_sizes(self.state)[seat]:
            self._warnings.append(f"the rack has no room for {join_tiles(lost)} from the leave")
        if rack and row.move != "--":
            self._add(ev.Held(seat, rack))
        if row.move in ENDINGS:
            self._end(seat, ENDINGS[row.move])
        elif row.move:
            self._add(self._play(row, seat, rack, found) if found else self._event(row, seat, rack))
            if row.total is not None and row.total != self.state.scores[seat]:
                self._warnings.append(f"the total is {self.state.scores[seat]}, not {row.total}")
                self._add(ev.Totalled(seat, row.total))
        if row.note.strip():
            self._add(ev.Noted(row.note.strip()))
        self._seat_with_rack_only = seat if row.rack and not row.move else None

    def seat(self, row: ScoreSheetRow) -> int:
        if row.seat is not None and row.seat >= len(self.state.racks):
            raise MalformedError(f"there is no player {row.seat + 1}")
        return self.default_seat(row) if row.seat is None else row.seat

    def rack(self, row: ScoreSheetRow) -> ev.Tiles:
        """Return a row's rack. `+ABC` adds tiles to the player's leave.

        If they are too many, some must repeat the leave. If that is not enough, they replace it.
        """
        typed = self.tiles(row.rack.removeprefix("+"))
        if not row.rack.startswith("+"):
            return typed
        leave, size = self.state.racks[self.seat(row)], rack_sizes(self.state)[self.seat(row)]
        readings = leave + typed, without(leave, typed) + typed
        return next((rack for rack in readings if len(rack) <= size), typed)

    def default_seat(self, row: ScoreSheetRow) -> int:
        last, move = self.state.last_play, _normalise_move(row.move)
        if not move and self._seat_with_rack_only is not None:
            return (self._seat_with_rack_only + 1) % len(self.state.racks)
        adds = move.startswith("(") and move not in (*ENDINGS, "(lost turn)", "(time)")
        for_last_play = move == "--" or _BONUS.fullmatch(move) or (adds and (row.score or 0) >= 0)
        return last.played.seat if last and for_last_play else self.state.on_turn

    def _event(self, row: ScoreSheetRow, seat: int, rack: ev.Tiles) -> ev.Event:
        move, points = row.move, row.score
        if move in ("-", "(lost turn)") or (move.lower() == "pass" and not points):
            return ev.Passed(seat, lost_turn=move == "(lost turn)")
        if move == "--":
            score = self.state.last_play.played.score if self.state.last_play else 0
            return ev.Withdrawn(seat, -abs(score if points is None else points))
        if move == "(challenge)" or _BONUS.fullmatch(move):
            points = int(move) if move[0] == "+" else 5 if points is None else points
            reason: ev.AdjustmentReason = "challenge-penalty" if points < 0 else "challenge-bonus"
            return ev.Adjusted(seat, points, reason)
        if move == "(time)":
            return ev.Adjusted(seat, -abs(10 if points is None else points), "overtime")
        if found := re.fullmatch(r"\(adjust\) ?(.*)", move):
            return ev.Adjusted(seat, points or 0, "director", comment=found[1])
        if found := re.fullmatch(r"(-?)\(([^()]*)\)", move):
            own = bool(found[1]) or (points or 0) < 0
            self._check_leftovers(found[2], seat, points, own)
            return self._leftovers(seat, self.tiles(found[2]), points, own)
        if found := re.fullmatch(r"(?:-|(?:x|ex|exch|exchange) )(.+)", move, re.IGNORECASE):
            return self._exchange(seat, found[1], rack)
        if len(parts := move.split()) != 2:
            raise MalformedError(f"{quoted(move)} is not a move. Write 8G CAT, or just CAT")
        board = self.state.board
        typed = board._normalise(self._typed(parts[0], parts[1], row))
        return self._play(row, seat, rack, infer_blanks_from_rack(board, typed, rack, points))

    def _typed(self, square: str, word: str, row: ScoreSheetRow) -> Play:
        """Parse a typed play. A word all in lower case is read as capitals, not as blanks."""
        word = self._alphabet.upper(word) if word.islower() and row.score != 0 else word
        return parse_play(square, word, self._alphabet, greedy="[" not in word)

    def _exchange(self, seat: int, text: str, rack: ev.Tiles) -> ev.Exchanged:
        if re.fullmatch(f"[1-{RACK_SIZE}]", text):
            return ev.Exchanged(seat, (), int(text))
        tiles = self.tiles(text)
        self._hold(seat, rack, tiles)
        return ev.Exchanged(seat, tiles, len(tiles))

    def _check_leftovers(self, text: str, seat: int, points: int | None, own: bool) -> None:
        still_holds = not own and rack_sizes(self.state)[seat] > 0
        if still_holds and (points is None or not text.isupper()):
            known = ", ".join([*ENDINGS, *_MARKS])
            raise MalformedError(
                f"nobody has gone out, so ({text}) is not a count of tiles. Use {known}"
            )
        if still_holds:
            self._warnings.append(f"{self.state.name(seat)} has not gone out")

    def _leftovers(self, seat: int, tiles: ev.Tiles, points: int | None, own: bool) -> ev.Adjusted:
        rules = self.state.rules
        value = rules.tiles.value(tiles)
        if own:
            self._add(ev.Held(seat, tiles))
            self._ending = self._ending or ("scoreless", [])
            return ev.Adjusted(seat, -abs(value if points is None else points), "rack-left", tiles)
        self._add(ev.Held(seat, ()))
        if len(self.state.racks) == 2:
            self._add(ev.Held(1 - seat, tiles))
        self._ending, usual = ("went-out", []), 2 * value if rules.going_out == "double" else value
        return ev.Adjusted(seat, usual if points is None else points, "went-out", tiles)

    def _end(self, seat: int, how: ev.Ending) -> None:
        others = [other for other in self.state.playing if other != seat]
        if how not in ENDINGS_ON_POINTS and len(others) > 1:
            self._add(ev.Left(seat))
        else:
            self._ending = how, [] if how in ENDINGS_ON_POINTS else others

    def _play(self, row: ScoreSheetRow, seat: int, rack: ev.Tiles, play: Play) -> ev.Played:
        board = self.state.board
        if fault := board._placement_fault(play):
            self._warnings.append(fault)
        worth = board.score(play)
        if row.score not in (None, worth):
            self._warnings.append(f"it scores {worth}, not {row.score}")
        if surplus := join_tiles(board.after(play)._surplus() - board._surplus()):
            self._warnings.append(f"the board now has more of {surplus} than the tile set")
        self._hold(seat, rack, self._alphabet.as_rack(play.tiles))
        if self._ending:
            self._warnings.append("a move after the end of the game")
            self._ending = None
        return ev.Played(seat, play, worth if row.score is None else row.score)

    def _hold(self, seat: int, written: ev.Tiles, used: ev.Tiles) -> None:
        rack = self.state.racks[seat]
        missing = without(used, rack)
        if not missing or len(rack) + len(missing) <= RACK_SIZE:
            self._add(ev.Held(seat, rack + missing))
        elif written:
            self._warnings.append(f"the rack {join_tiles(written)} lacks {join_tiles(missing)}")
        else:
            self._add(ev.Held(seat, used))

    def tiles(self, text: str) -> ev.Tiles:
        return self._alphabet._parse_rack(text)

    def _add(self, *events: ev.Event) -> None:
        self.state = self.state.after(*events)
        self.events += events


def _normalise_move(move: str) -> str:
    """Tidy a typed move, and give a marker such as `(Resign)` its standard spelling."""
    move = " ".join(move.split())
    head, bracket, rest = move.partition(")")
    word = head.lower() + bracket
    mark = _OTHER_SPELLINGS.get(word, word)
    return mark + rest if mark in (*ENDINGS, *_MARKS, "-") else move


def rack_sizes(state: GameState) -> list[int]:
    """Work out how many tiles each player holds, even if the sheet does not say which."""
    sizes = [RACK_SIZE] * len(state.racks)
    bag, sheet = state.rules.tiles.size - sum(sizes), [entry.event for entry in state.sheet]
    for at, event in enumerate(sheet):
        later = (x for x in sheet[at + 1 :] if isinstance(x, ev.Played | ev.Withdrawn))
        if isinstance(event, ev.Played) and not isinstance(next(later, None), ev.Withdrawn):
            drawn = min(len(event.play.tiles), bag)
            sizes[event.seat] += drawn - len(event.play.tiles)
            bag -= drawn
    return sizes
