"""A game as the rows of a score sheet, for its keeper to correct."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tilewright.game import events as ev
from tilewright.game.board import Board
from tilewright.game.score_sheets.recorder import ENDINGS, ScoreSheetRecorder, ScoreSheetRow
from tilewright.game.state import GameState, SheetEntry


def score_sheet_rows(state: GameState) -> list[ScoreSheetRow]:
    """The plainest rows that give this game again, so that a correction carries through."""
    full = list(_full_rows(state))
    is_count = re.compile(r"-?\([^a-z]*\)").fullmatch
    short = [row for row in full if row.note or not is_count(row.move)]
    scribe = ScoreSheetRecorder(state.started)
    for row in short:
        scribe.write(row)
    scribe.finish()
    lines, again = ([(x.event, x.total) for x in one.sheet] for one in (state, scribe.state))
    same = (lines, state.ended) == (again, scribe.state.ended)
    return short if same else full


def _full_rows(state: GameState) -> Iterator[ScoreSheetRow]:
    scribe = ScoreSheetRecorder(state.started)

    def plainest(row: ScoreSheetRow, seat: int) -> ScoreSheetRow:
        row = replace(row, seat=None if seat == scribe.default_seat(row) else seat)
        bare = scribe.copy()
        scribe.write(row)
        # A rack that the play itself shows was never written down, and must follow a correction.
        bare.write(replace(row, rack=""))
        return replace(row, rack="") if bare.state == scribe.state else row

    totals = [0] * len(state.racks)
    for at, entry in enumerate([*state.sheet, None]):
        for seat in [seat for seat, after in state.gone.items() if after == at]:
            yield plainest(ScoreSheetRow("(resigns)"), seat)
        if entry:
            seat = entry.event.seat
            misadded = entry.total if totals[seat] + entry.points != entry.total else None
            totals[seat] = entry.total
            yield plainest(replace(_row(entry), total=misadded, note="\n".join(entry.notes)), seat)
    for seat, rack in enumerate(state.racks):
        if rack != scribe.state.racks[seat] and rack:
            yield plainest(ScoreSheetRow(rack=_format_rack(rack, state.board)), seat)
    if state.ended and (told := {how: x for x, how in ENDINGS.items()}.get(state.ended.how)):
        losers = [seat for seat in state.playing if seat not in state.ended.winners]
        yield plainest(ScoreSheetRow(told), [*losers, state.on_turn][0])


def _format_rack(tiles: ev.Tiles, board: Board) -> str:
    return board.rules.tiles.alphabet._format_rack(tiles)


def _row(entry: SheetEntry) -> ScoreSheetRow:
    rack, points = _format_rack(entry.rack, entry.board), entry.points
    match entry.event:
        case ev.Played(play=play):
            text = entry.board.spelled_out(play)
            plain = points == entry.board.score(play) and not text.split()[1].islower()
            return ScoreSheetRow(text, rack, None if plain else points)
        case ev.Exchanged(tiles=tiles, count=count):
            return ScoreSheetRow(f"-{_format_rack(tiles, entry.board) or count}", rack)
        case ev.Passed(lost_turn=lost):
            return ScoreSheetRow("(lost turn)" if lost else "-", rack)
        case ev.Withdrawn():
            return ScoreSheetRow("--")
        case ev.Adjusted(reason="went-out" | "rack-left" as reason, tiles=tiles):
            return ScoreSheetRow(
                f"{'-' * (reason == 'rack-left' and not points)}({_format_rack(tiles, entry.board)})",
                score=points,
            )
        case ev.Adjusted(reason="director", comment=comment):
            return ScoreSheetRow(f"(adjust) {comment}".strip(), rack, points)
        case ev.Adjusted(reason=reason):
            return ScoreSheetRow("(time)" if reason == "overtime" else "(challenge)", rack, points)
