"""Turns a game back into score-sheet rows, so that the user can correct them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tilewright.game import events as ev
from tilewright.game.score_sheets.recorder import ENDINGS, ScoreSheetRecorder, ScoreSheetRow
from tilewright.game.state import GameState, SheetEntry


def score_sheet_rows(state: GameState) -> list[ScoreSheetRow]:
    """Return the simplest rows that give this game. Whatever can be worked out is left out.

    A correction to one row then carries through to the scores and racks that depend on it.
    """
    full = list(_full_rows(state))
    is_count = re.compile(r"-?\([^a-z]*\)").fullmatch
    short = [row for row in full if row.note or not is_count(row.move)]
    recorder = ScoreSheetRecorder(state.started)
    for row in short:
        recorder.write(row)
    recorder.finish()
    lines, again = ([(x.event, x.total) for x in game.sheet] for game in (state, recorder.state))
    same = (lines, state.ended) == (again, recorder.state.ended)
    return short if same else full


def _full_rows(state: GameState) -> Iterator[ScoreSheetRow]:
    recorder = ScoreSheetRecorder(state.started)

    def plainest(row: ScoreSheetRow, seat: int) -> ScoreSheetRow:
        row = replace(row, seat=None if seat == recorder.default_seat(row) else seat)
        bare = recorder.copy()
        recorder.write(row)
        # Leave out a rack that the play itself implies, so that it follows any correction.
        bare.write(replace(row, rack=""))
        return replace(row, rack="") if bare.state == recorder.state else row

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
        if rack != recorder.state.racks[seat] and rack:
            yield plainest(ScoreSheetRow(rack=state.rules.tiles.alphabet._format_rack(rack)), seat)
    if state.ended and (marker := {how: x for x, how in ENDINGS.items()}.get(state.ended.how)):
        losers = [seat for seat in state.playing if seat not in state.ended.winners]
        yield plainest(ScoreSheetRow(marker), [*losers, state.on_turn][0])


def _row(entry: SheetEntry) -> ScoreSheetRow:
    format_rack = entry.board.rules.tiles.alphabet._format_rack
    rack, points = format_rack(entry.rack), entry.points
    match entry.event:
        case ev.Played(play=play):
            text = entry.board.spelled_out(play)
            plain = points == entry.board.score(play) and not text.split()[1].islower()
            return ScoreSheetRow(text, rack, None if plain else points)
        case ev.Exchanged(tiles=tiles, count=count):
            return ScoreSheetRow(f"-{format_rack(tiles) or count}", rack)
        case ev.Passed(lost_turn=lost):
            return ScoreSheetRow("(lost turn)" if lost else "-", rack)
        case ev.Withdrawn():
            return ScoreSheetRow("--")
        case ev.Adjusted(reason="went-out" | "rack-left" as reason, tiles=tiles):
            sign = "-" if reason == "rack-left" and not points else ""
            return ScoreSheetRow(f"{sign}({format_rack(tiles)})", score=points)
        case ev.Adjusted(reason="director", comment=comment):
            return ScoreSheetRow(f"(adjust) {comment}".strip(), rack, points)
        case ev.Adjusted(reason=reason):
            return ScoreSheetRow("(time)" if reason == "overtime" else "(challenge)", rack, points)
