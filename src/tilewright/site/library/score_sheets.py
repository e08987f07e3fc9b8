"""Turns a typed score sheet into a game, and a stored game back into a score sheet."""

from dataclasses import asdict, dataclass, replace

from tilewright.errors import InputError
from tilewright.game import events as ev
from tilewright.game.game import create_players
from tilewright.game.rule_sets import DEFAULT_RULES
from tilewright.game.score_sheets.placements import blanks_that_give
from tilewright.game.score_sheets.reader import RecordedRow, read_score_sheet
from tilewright.game.score_sheets.recorder import ScoreSheetRow
from tilewright.game.score_sheets.writer import score_sheet_rows
from tilewright.game.state import GameState, initial_state
from tilewright.lexicon import registry
from tilewright.site.analysis.review_inputs import (
    has_own_word_list,
    lexicon_for_game,
    lexicon_for_record,
)
from tilewright.site.analysis.schemas import move_view
from tilewright.site.core import word_lists
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.library.schemas import (
    GameLabels,
    ScoreSheetEntry,
    ScoreSheetForm,
    ScoreSheetPreview,
    ScoreSheetProblem,
    ScoreSheetRowView,
)
from tilewright.site.play.game_view import rules_view
from tilewright.site.play.score_sheet import build_score_lines
from tilewright.site.play.terms import load_rules
from tilewright.tiles.catalogue import layouts

_MAX_CHOICES = 6


@dataclass(frozen=True)
class ParsedScoreSheet:
    state: GameState
    events: list[ev.Event]
    preview: ScoreSheetPreview

    @property
    def warnings(self) -> list[str]:
        rows = enumerate(self.preview.rows, 1)
        of_rows = [f"row {number}: {text}" for number, row in rows for text in row.warnings]
        return of_rows + self.preview.warnings


def start_event_for(sheet: ScoreSheetForm, before: ev.Started | None) -> ev.Started:
    """Build a game's `Started` event from a form. `before` is the old event, for a correction."""
    started = before or ev.Started(
        (), load_rules(DEFAULT_RULES, None, word_lists.load_by_name(None))
    )
    if before is None or sheet.word_list != before.lexicon:
        started = with_word_list(started, sheet.word_list)
    if before is None or sheet.rules is not None:
        lexicon = lexicon_for_record(started.lexicon, None, started.rules.tiles)
        rules = load_rules(sheet.rules or DEFAULT_RULES, sheet.board, lexicon)
        if before:
            rules = replace(rules, tiles=before.rules.tiles, board=before.rules.board)
        started = replace(started, rules=rules)
    if sheet.board and started.rules.board != layouts()[sheet.board]:
        raise InputError("a game cannot be moved to another board. Enter it afresh")
    players = tuple(
        next((old for old in started.players[seat : seat + 1] if _has_same_name(old, new)), new)
        for seat, new in enumerate(create_players(sheet.players))
    )
    return replace(started, players=players, refereed=False)


def _has_same_name(old: ev.Player, new: ev.Player) -> bool:
    return create_players([old])[0].name == new.name


def with_word_list(started: ev.Started, name: str) -> ev.Started:
    """Set a game's word list by name. The list need not be installed."""
    metadata = registry.find_metadata(name) if name else None
    name, digest = (metadata.name, metadata.digest) if metadata else (name, "")
    refereed = started.refereed and digest == started.digest
    return replace(started, lexicon=name, digest=digest, refereed=refereed)


def parse_score_sheet(
    sheet: ScoreSheetForm, started: ev.Started, _: TaskContext, *, wary: bool = False
) -> ParsedScoreSheet:
    """Work out the play on each score sheet row. It can take seconds, so run it in the engine."""
    typed = [ScoreSheetRow(**row.model_dump()) for row in sheet.rows]
    lexicon, is_stand_in = lexicon_for_game(started), not has_own_word_list(started)
    reading = read_score_sheet(started, typed, lexicon, stand_in=is_stand_in, wary=wary)
    recorder, doubt, problem = reading.recorder, reading.doubt, None
    if doubt:
        board = reading.rows[doubt.row].board if doubt.choices else recorder.state.board
        choices = [move_view(board, play, board.score(play)) for play in doubt.choices]
        problem = ScoreSheetProblem(row=doubt.row, message=doubt.cause, choices=choices)
    rows = [
        _row_view(row, read, recorder.state) for row, read in zip(typed, reading.rows, strict=False)
    ]
    warnings = recorder.finish() if len(rows) == len(sheet.rows) else []
    events = [*([ev.Noted(sheet.notes.strip())] if sheet.notes.strip() else []), *recorder.events]
    state = initial_state(started).after(*events)
    preview = ScoreSheetPreview(
        rules=rules_view(started.rules),
        sheet=[line.open for line in build_score_lines(state, recorder.events)],
        rows=rows,
        problem=problem,
        warnings=warnings,
        on_turn=state.on_turn,
        over=state.ended is not None,
    )
    return ParsedScoreSheet(state, events, preview)


def _row_view(row: ScoreSheetRow, read: RecordedRow, state: GameState) -> ScoreSheetRowView:
    entry, choices = None if read.line is None else state.sheet[read.line], []
    if entry and isinstance(event := entry.event, ev.Played) and not read.found:
        ways = blanks_that_give(
            entry.board, event.play, entry.rack if row.rack else (), event.score
        )
        choices = [move_view(entry.board, way, event.score) for way in ways[:_MAX_CHOICES]]
    return ScoreSheetRowView(
        seat=read.seat, line=read.line, warnings=list(read.warnings), choices=choices
    )


def to_score_sheet(state: GameState, labels: GameLabels, version: int) -> ScoreSheetForm:
    """Turn a stored game into a form, without validation: a record may exceed the form's limits."""
    return ScoreSheetForm.model_construct(
        **labels.model_dump(),
        players=[player.name for player in create_players(state.started.players)],
        word_list=state.started.lexicon,
        notes="\n".join(state.opening_notes),
        rows=[ScoreSheetEntry.model_construct(**asdict(row)) for row in score_sheet_rows(state)],
        version=version,
    )
