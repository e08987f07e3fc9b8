"""Reads one GCG game into a record, and tells Tilewright's own notes (marks) from users' notes."""

import re
from dataclasses import replace
from itertools import chain
from typing import cast, get_args

from tilewright.errors import MalformedError, quoted
from tilewright.game.events import Ending
from tilewright.game.gcg import marks
from tilewright.game.gcg.parser import parse_action, parse_gcg
from tilewright.game.records.models import (
    DETAILS,
    Departure,
    GameRecord,
    RackLine,
    RecordedAction,
    RecordedEnding,
    RecordLine,
)
from tilewright.lexicon.registry import BUNDLED

_OUR_HEADING = re.compile(r"\s*+#character-encoding\s++\S++\s++#player1\s")
_LEFT = re.compile(rf"{marks.LEFT} ([1-4])")
_RACK = re.compile(rf"{marks.RACK} ([1-4]) (\S+)")
_ENDED = re.compile(rf"{marks.ENDED} ({'|'.join(get_args(Ending))})((?: [1-4]){{0,4}})")
_EXACT = re.compile(rf"{marks.EXACT} ([1-4]) (.+)")
_NAME = re.compile(rf"{marks.NAME} ([1-4]) (.+)")
_EXACT_LINES_UNUSED = (
    f"the record has been changed since Tilewright wrote it, so its {marks.EXACT} notes were not "
    "used, and its lines were read as other programs read them"
)


def read_gcg(text: str, first_line: int = 1) -> GameRecord:
    record = parse_gcg(text, first_line)
    seals, typed_after = _take_seals(record)
    record.may_be_ours = bool(seals or _OUR_HEADING.match(text))
    is_sealed = marks.compute_seal(record.opening_notes, record.actions) in seals
    if is_sealed:
        _restore_exact_lines(record)
    elif _has_exact_lines(record):
        record.warnings.append((0, _EXACT_LINES_UNUSED))
        if seals:
            _drop_exact_lines(record)
    _take_heading_marks(record, has_seal=bool(seals))
    for action in record.actions:
        _take_line_marks(action)
    _take_closing_marks(record, is_sealed=is_sealed)
    if seals:
        for notes in _note_lists(record):
            notes[:] = map(marks.unescape, notes)
        for action in record.actions:
            action.comment = marks.unescape(action.comment)
        for key in record.settings.keys() & DETAILS:
            record.settings[key] = marks.unescape(record.settings[key])
    _note_lists(record)[-1].extend(typed_after)
    return record


def _note_lists(record: GameRecord) -> list[list[str]]:
    return [record.opening_notes, *(action.notes for action in record.actions)]


def _take_seals(record: GameRecord) -> tuple[list[str], list[str]]:
    """Remove the checksum notes (seals). Return them, and any notes typed after the last one."""
    seals, typed_after = list[str](), list[str]()
    lists = _note_lists(record)
    for notes in lists:
        for at, note in reversed(list(enumerate(notes))):
            seal, _, run_on = note.partition("\n")
            if marks.is_seal(seal):
                seals.append(seal)
                notes[at : at + 1] = [run_on.strip()] if run_on else []
                if notes is lists[-1]:
                    typed_after[:0] = notes[at:]
                    del notes[at:]
    return seals, typed_after


def _has_exact_lines(record: GameRecord) -> bool:
    notes = chain(*_note_lists(record))
    return any(note == marks.STAND_IN or _EXACT.fullmatch(note) for note in notes)


def _restore_exact_lines(record: GameRecord) -> None:
    """Replace the lines written for other programs with the true ones in `#exact` notes."""
    if not _has_exact_lines(record):
        return
    written, opening_notes = record.lines, record.opening_notes
    record.lines, record.opening_notes = [], []
    latest_notes = _place_notes(record, 1, opening_notes, record.opening_notes)
    for line in written:
        if not isinstance(line, RecordedAction):
            record.lines.append(line)
            continue
        if marks.STAND_IN not in line.notes:
            latest_notes = []
            # The total includes points from lines written only for other programs, so drop it.
            record.lines.append(replace(line, total=None, notes=latest_notes))
        latest_notes = _place_notes(record, line.line, line.notes, latest_notes)


def _place_notes(record: GameRecord, line: int, notes: list[str], latest: list[str]) -> list[str]:
    """Add the move in each `#exact` note to the record. Attach other notes to the latest move."""
    for note in notes:
        if exact := _EXACT.fullmatch(note):
            player = record.players.get(int(exact[1]) - 1)
            action = parse_action(line, player.nickname, exact[2]) if player else None
            if action is None:
                raise MalformedError(f"{quoted(note)} is not a move of a player here", line=line)
            record.lines.append(action)
            latest = action.notes
        elif note != marks.STAND_IN:
            latest.append(note)
    return latest


def _drop_exact_lines(record: GameRecord) -> None:
    """Remove the `#exact` notes of a record that was edited, since they may now be wrong."""
    for notes in _note_lists(record):
        first = next((at for at, note in enumerate(notes) if _EXACT.fullmatch(note)), len(notes))
        of_exact_lines = (marks.EXACT, marks.LOST_TURN, marks.CHALLENGE_PENALTY, marks.DIRECTOR)
        notes[first:] = [note for note in notes[first:] if not note.startswith(of_exact_lines)]
        notes[:] = [note for note in notes if note != marks.STAND_IN]


def _take_heading_marks(record: GameRecord, *, has_seal: bool) -> None:
    """Move the `#lexicon` and `#name` notes into the record's settings and players."""
    lists = _note_lists(record)
    if not has_seal:
        # Version 0.1.0 wrote only one heading mark, as a note on the first move.
        bundled = f"{marks.LEXICON} {BUNDLED}"
        if len(lists) > 1 and bundled in lists[1] and "lexicon" not in record.settings:
            lists[1].remove(bundled)
            record.settings["lexicon"] = BUNDLED
        return
    for notes in lists[:2]:
        for note in list(notes):
            named = _NAME.fullmatch(note)
            if named and (seat := int(named[1]) - 1) in record.players:
                record.players[seat] = replace(record.players[seat], name=marks.unescape(named[2]))
                notes.remove(note)
            elif note.startswith(f"{marks.LEXICON} "):
                name = marks.unescape(note.partition(" ")[2])
                if record.settings.get("lexicon", name).upper() == name.upper():
                    record.settings["lexicon"] = name
                notes.remove(note)


def _take_line_marks(action: RecordedAction) -> None:
    """Turn Tilewright's own notes on a move, such as `#rack-unknown`, into fields of the move."""
    notes = action.notes
    if action.kind == "pass" and marks.LOST_TURN in notes:
        action.lost_turn = True
        notes.remove(marks.LOST_TURN)
    first = notes[0] if notes else ""
    if action.kind == "time" and first == marks.CHALLENGE_PENALTY:
        action.reason = "challenge-penalty"
        notes.pop(0)
    elif action.kind in ("time", "challenge") and first.partition(" ")[0] == marks.DIRECTOR:
        action.reason, action.comment = "director", notes.pop(0).partition(" ")[2]
    if action.kind in ("pass", "exchange", "challenge") and notes[:1] == [marks.RACK_UNKNOWN]:
        action.rack_unknown = True
        notes.pop(0)


def _take_closing_marks(record: GameRecord, *, is_sealed: bool) -> None:
    """Turn the `#left`, `#rack` and `#ended` notes into lines of the record."""
    actions = record.actions
    last_notes, last_line = _note_lists(record)[-1], actions[-1].line if actions else 1
    ending = _take_ending(record, last_notes, last_line, is_sealed=is_sealed)
    lines = _take_departures(record, record.opening_notes, 1, is_sealed=is_sealed)
    for line in record.lines:
        lines.append(line)
        if isinstance(line, RecordedAction):
            lines += _take_departures(record, line.notes, line.line, is_sealed=is_sealed)
    record.lines = lines + ending


def _take_ending(
    record: GameRecord, notes: list[str], line: int, *, is_sealed: bool
) -> list[RecordLine]:
    def is_mark(note: str) -> bool:
        return bool(_RACK.fullmatch(note) or _ENDED.fullmatch(note))

    if is_sealed:
        found = [note for note in notes if is_mark(note)]
        notes[:] = [note for note in notes if not is_mark(note)]
    else:
        found = []
        while notes and len(found) < len(record.players) and _RACK.fullmatch(notes[-1]):
            found.insert(0, notes.pop())
        # Racks are listed only for an unfinished game.
        lists_racks = found or (record.lines and isinstance(record.lines[-1], RackLine))
        if notes and not lists_racks and _ENDED.fullmatch(notes[-1]):
            found.append(notes.pop())
    lines: list[RecordLine] = []
    for note in found:
        doubted = "" if is_sealed else note
        if rack := _RACK.fullmatch(note):
            lines.append(RackLine(line, int(rack[1]) - 1, rack[2], doubted))
        elif ended := _ENDED.fullmatch(note):
            winners = [int(number) - 1 for number in ended[2].split()]
            lines.append(RecordedEnding(line, cast(Ending, ended[1]), winners, doubted))
    return lines


def _take_departures(
    record: GameRecord, notes: list[str], line: int, *, is_sealed: bool
) -> list[RecordLine]:
    departures: list[RecordLine] = []
    for at in reversed(range(len(notes) if len(record.players) > 2 else 0)):
        if left := _LEFT.fullmatch(notes[at]):
            note = notes.pop(at)
            departures.insert(0, Departure(line, int(left[1]) - 1, "" if is_sealed else note))
        elif not is_sealed:
            break
    return departures
