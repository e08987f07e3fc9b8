"""Writes GCG that other programs can load, with notes that let Tilewright read it back exactly."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tilewright.files.text import printable, tidy
from tilewright.game import events as ev
from tilewright.game.gcg import marks
from tilewright.game.gcg.notices import gcg_notices
from tilewright.game.gcg.parser import parse_gcg
from tilewright.game.gcg.portable import GcgLine, exact_line, is_adjustment, portable_lines
from tilewright.game.lexicon_names import published_name, tiles_of_lexicon
from tilewright.game.rules import Rules
from tilewright.game.state import GameState, without
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.catalogue import name_in_records

_LAYOUT_NAMES = {"super": "SuperCrosswordGame"}
# If a line within a note looks like a move or a pragma, it is written as a separate note.
_NEW_NOTE = re.compile(r"\n(?= *[#>]|.*[-+]\d+ +-?\d+$)", re.MULTILINE)


def export_gcg(state: GameState, *, as_scored: bool = False) -> tuple[str, list[str]]:
    """Return the game as GCG, with notices of what other programs will show differently.

    With `as_scored`, no line is rewritten for other programs.
    """
    portable = portable_lines(state)
    text = _GcgWriter(state, None if as_scored else portable.lines).text()
    return text, gcg_notices(state, portable, as_scored=as_scored)


class _GcgWriter:
    def __init__(self, state: GameState, shown: list[list[GcgLine]] | None) -> None:
        self.state, self.shown = state, shown
        self.nicknames = _unique_nicknames(state.started.players)
        self.names = [tidy(player.name) for player in state.started.players]
        self.lines: list[str] = []
        self.totals = [0] * len(state.racks)
        self.has_moves = self.needs_seal = False
        self.heading_marks: list[str] = []

    def text(self) -> str:
        state = self.state
        self._heading()
        self._notes(state.opening_notes)
        self._departures(0)
        for at, entry in enumerate(state.sheet):
            if self.shown is None:
                self._as_scored(at)
            else:
                self._portable(at, self.shown[at])
            self._notes(entry.notes)
            self._departures(at + 1)
        last_rack = self._ending()
        if self.needs_seal:
            self._mark(marks.SEAL)
            self.lines[-1] = self.lines[-1].removesuffix(marks.SEAL) + self._seal()
        described = (value for key, value in state.started.details if key == "description")
        descriptions = (f"#description {self._escaped(value)}" for value in described)
        heading = list(takewhile(lambda line: not line.lstrip().startswith(">"), self.lines))
        # The true description comes last, since that is the one that other programs show.
        return "\n".join([*heading, *descriptions, *self.lines[len(heading) :], *last_rack]) + "\n"

    def _heading(self) -> None:
        started, rules = self.state.started, self.state.rules
        self.lines.append("#character-encoding UTF-8")
        for seat, (nickname, name) in enumerate(zip(self.nicknames, self.names, strict=True)):
            is_taken = name in self.names[:seat]  # MAGPIE refuses two players of one name
            suffix = f" ({seat + 1})" if is_taken else ""
            self.lines.append(f"#player{seat + 1} {nickname} {name or nickname}{suffix}")
            if is_taken:
                self.heading_marks.append(f"{marks.NAME} {seat + 1} {self._escaped(name)}")
        for key, value in started.details:
            text = self._escaped(value)
            if key != "description":
                self.lines.append(f"#{printable(key)} {text}")
        # Other programs refuse a word list that they do not have.
        published = published_name(started.lexicon)
        if published:
            self.lines.append(f"#lexicon {published}")
        if started.lexicon and started.lexicon != published:
            self.heading_marks.append(f"{marks.LEXICON} {self._escaped(started.lexicon)}")
        if rules.board != Rules().board:
            layout = _LAYOUT_NAMES.get(rules.board.name, rules.board.name)
            self.lines.append(f"#board-layout {printable(layout)}")
        implied = (Rules().tiles, tiles_of_lexicon(started.lexicon) or Rules().tiles)
        if rules.board != Rules().board or any(rules.tiles != tiles for tiles in implied):
            self.lines.append(f"#tile-distribution {printable(name_in_records(rules.tiles))}")

    def _as_scored(self, at: int) -> None:
        entry, line = self.state.sheet[at], exact_line(self.state, at)
        # Other programs refuse these lines without a rack, so one unseen tile stands in.
        lacks_rack = not line.rack and isinstance(line.event, ev.Passed | ev.Exchanged)
        shown = replace(line, rack=entry.board._unplayed()[-1:]) if lacks_rack else line
        self._line(shown, entry.total)
        self._line_marks(line, lacks_rack=lacks_rack)

    def _portable(self, at: int, shown: list[GcgLine]) -> None:
        """Write a score-sheet entry for other programs, noting the true line if it differs."""
        entry, exact = self.state.sheet[at], exact_line(self.state, at)
        earlier = (self.state.sheet[before] for before in reversed(range(at)))
        total = next((other.total for other in earlier if other.event.seat == exact.event.seat), 0)
        can_be_shown, is_shown = total + exact.points == entry.total, False
        for line in shown:
            self.totals[line.event.seat] += line.points
            self._line(line, self.totals[line.event.seat])
            is_bonus = is_adjustment(line.event, "challenge-bonus")
            lacks_rack = not exact.rack and (is_bonus or isinstance(line.event, ev.Passed))
            same = line.event == exact.event and (line.rack == exact.rack or lacks_rack)
            if same and can_be_shown and not is_shown:
                is_shown = True
                self._line_marks(exact, lacks_rack=lacks_rack)
            else:
                self._mark(marks.STAND_IN)
        if not is_shown:
            fields = _format_fields(exact, entry.total).strip()
            self._mark(f"{marks.EXACT} {exact.event.seat + 1} {fields}")
            self._line_marks(exact, lacks_rack=False)

    def _line(self, line: GcgLine, total: int) -> None:
        # Quackle deducts the racks by itself after six passes, and misreads a line that does so.
        # It skips a line that starts with a space, which MAGPIE and Macondo still read.
        indent = " " if is_adjustment(line.event, "rack-left") and self.shown is not None else ""
        nickname = self.nicknames[line.event.seat]
        self.lines.append(f"{indent}>{nickname}: {_format_fields(line, total)}")
        self.has_moves = True

    def _line_marks(self, line: GcgLine, *, lacks_rack: bool) -> None:
        event = line.event
        if isinstance(event, ev.Passed) and event.lost_turn:
            self._mark(marks.LOST_TURN)
        elif is_adjustment(event, "challenge-penalty"):
            self._mark(marks.CHALLENGE_PENALTY)
        elif isinstance(event, ev.Adjusted) and event.reason == "director":
            self._mark(f"{marks.DIRECTOR} {self._escaped(event.comment)}")
        if lacks_rack:
            self._mark(marks.RACK_UNKNOWN)
        self._heading_marks()

    def _heading_marks(self) -> None:
        for mark in self.heading_marks:
            self._mark(mark)
        self.heading_marks = []

    def _departures(self, lines_written: int) -> None:
        for seat, after in self.state.gone.items():
            if after == lines_written:
                self._mark(f"{marks.LEFT} {seat + 1}")

    def _ending(self) -> list[str]:
        """Write notes of the ending, or of an unfinished game's racks. Return any `#rackN` line."""
        state = self.state
        self._heading_marks()
        if state.ended:
            if not _lines_show_ending(state, state.ended):
                on_points = state.ended.how == "agreed" and state.ended.winners == _leaders(state)
                seats = [] if on_points else [str(seat + 1) for seat in state.ended.winners]
                self._mark(" ".join([marks.ENDED, state.ended.how, *seats]))
            return []
        # MAGPIE takes only the rack of the player on turn, and only one that could be held.
        last_rack = []
        for seat in state.playing:
            rack = state.racks[seat]
            if rack and seat == state.on_turn and not without(rack, state.board._unplayed()):
                last_rack.append(f"#rack{seat + 1} {join_tiles(rack)}")
            elif rack:
                self._mark(f"{marks.RACK} {seat + 1} {join_tiles(rack)}")
        return last_rack

    def _notes(self, notes: Sequence[str]) -> None:
        for note in notes:
            text = "\n".join(printable(line).rstrip() for line in note.split("\n"))
            for part in filter(None, map(str.strip, _NEW_NOTE.split(text))):
                escaped = marks.escape(part)
                self.needs_seal |= escaped != part
                self._note(escaped)

    def _mark(self, mark: str) -> None:
        self.needs_seal = True
        self._note(mark.rstrip())

    def _note(self, text: str) -> None:
        if self.has_moves:
            self.lines.append(f"#note {text}")
            return
        first, *others = text.split("\n")
        self.lines.append(f"#description {marks.OPENING_NOTE} {first}")
        self.lines += (f"#description {marks.OPENING_NOTE_GOES_ON} {x}".rstrip() for x in others)
        self.needs_seal = True

    def _escaped(self, text: str) -> str:
        escaped = marks.escape(tidy(text))
        self.needs_seal |= escaped != tidy(text)
        return escaped

    def _seal(self) -> str:
        """Compute the checksum note by parsing the lines written so far, as the reader will."""
        record = parse_gcg("\n".join(self.lines) + " unsealed")
        return marks.compute_seal(record.opening_notes, record.actions)


def _leaders(state: GameState) -> tuple[int, ...]:
    best = max(state.scores[seat] for seat in state.playing)
    return tuple(seat for seat in state.playing if state.scores[seat] == best)


def _lines_show_ending(state: GameState, ended: ev.Ended) -> bool:
    closing = takewhile(lambda entry: isinstance(entry.event, ev.Adjusted), reversed(state.sheet))
    reasons = {entry.event.reason for entry in closing if isinstance(entry.event, ev.Adjusted)}
    shown = "went-out" if "went-out" in reasons else "scoreless" if "rack-left" in reasons else ""
    return ended.how == shown and ended.winners == _leaders(state)


def _format_fields(line: GcgLine, total: int) -> str:
    return f"{join_tiles(line.rack)} {_format_action(line)} {total}"


def _format_action(line: GcgLine) -> str:
    points = line.points
    match line.event:
        case ev.Played(play=play):
            return f"{play} {points:+}"
        case ev.Exchanged(tiles=tiles, count=count):
            return f"-{join_tiles(tiles) or count} +0"
        case ev.Passed():
            return "- +0"
        case ev.Withdrawn():
            return f"-- {_as_deduction(points)}"
        case ev.Adjusted(reason="went-out", tiles=tiles):
            return f"({join_tiles(tiles)}) {points:+}"
        case ev.Adjusted(reason="rack-left", tiles=tiles):
            return f"({join_tiles(tiles)}) {_as_deduction(points)}"
        case ev.Adjusted(reason=reason):
            adds = reason == "challenge-bonus" or (reason == "director" and points >= 0)
            return f"(challenge) {points:+}" if adds else f"(time) {_as_deduction(points)}"


def _as_deduction(points: int) -> str:
    return f"{points:+}" if points else "-0"


def _unique_nicknames(players: Sequence[ev.Player]) -> list[str]:
    nicknames: list[str] = []
    for player in players:
        nickname = re.sub(r"\s", "_", printable(player.nickname)) or "_"
        while nickname in nicknames:
            nickname += str(len(nicknames) + 1)
        nicknames.append(nickname)
    return nicknames
