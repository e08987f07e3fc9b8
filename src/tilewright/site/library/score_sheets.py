"""Over-the-board games, as they are typed in and corrected."""

import datetime
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from pydantic import AfterValidator, Field

from tilewright.errors import InputError
from tilewright.files.text import tidy
from tilewright.game import events as ev
from tilewright.game.game import create_players
from tilewright.game.rule_sets import DEFAULT_RULES
from tilewright.game.score_sheets.reader import read_score_sheet
from tilewright.game.score_sheets.recorder import ScoreSheetRow
from tilewright.game.score_sheets.writer import score_sheet_rows
from tilewright.game.state import GameState, initial_state
from tilewright.lexicon import registry
from tilewright.site.analysis.review_inputs import has_own_word_list, lexicon_for_game
from tilewright.site.analysis.schemas import MoveView, move_view
from tilewright.site.core import word_lists
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.core.schemas import Label, RequestModel, View, clean_paragraphs
from tilewright.site.play.game_view import rules_view
from tilewright.site.play.schemas import BoardName, RulesView, ScoreLineView
from tilewright.site.play.score_sheet import build_score_lines
from tilewright.site.play.terms import load_rules
from tilewright.tiles.catalogue import layouts

MAX_SHEET_ROWS = 300
Points = Annotated[int, Field(ge=-100_000, le=100_000)]
Note = Annotated[str, Field(max_length=300_000), AfterValidator(clean_paragraphs)]


class GameLabels(RequestModel):
    event: Label = ""
    round: Label = ""
    date: datetime.date | None = None


class ScoreSheetEntry(RequestModel):
    """Whatever is left out is worked out."""

    move: Annotated[str, Field(max_length=400), AfterValidator(tidy)] = ""
    rack: Label = ""
    score: Points | None = None
    total: Annotated[Points | None, Field(description="Only if it was added up wrongly.")] = None
    seat: Annotated[int | None, Field(ge=0, le=3)] = None
    note: Note = ""


class ScoreSheetForm(GameLabels):
    players: Annotated[list[Label], Field(min_length=2, max_length=4)]
    word_list: Annotated[Label, Field(description="It need not be on this site.")] = ""
    rules: Annotated[Label | None, Field(description="If null, as the game has them.")] = None
    board: BoardName | None = None
    notes: Note = ""
    rows: Annotated[list[ScoreSheetEntry], Field(max_length=MAX_SHEET_ROWS)]
    version: Annotated[int | None, Field(description="Of the game that is corrected.")] = None


class ScoreSheetRowView(View):
    seat: int
    line: Annotated[int | None, Field(description="Its place on the `sheet`, if it has one.")]
    warnings: list[str]


class ScoreSheetProblem(View):
    row: int
    message: str
    choices: list[MoveView]


class ScoreSheetPreview(View):
    """The `problem` is the first row that is in doubt, or else one that cannot be read."""

    rules: RulesView
    sheet: list[ScoreLineView]
    rows: list[ScoreSheetRowView]
    problem: ScoreSheetProblem | None
    warnings: list[str]
    on_turn: int
    over: bool


@dataclass(frozen=True)
class ParsedScoreSheet:
    state: GameState
    events: list[ev.Event]
    preview: ScoreSheetPreview

    @property
    def warnings(self) -> list[str]:
        rows = enumerate(self.preview.rows, 1)
        return [
            f"row {n}: {text}" for n, row in rows for text in row.warnings
        ] + self.preview.warnings


def start_event_for(sheet: ScoreSheetForm, before: ev.Started | None) -> ev.Started:
    started = before or ev.Started(
        (), load_rules(DEFAULT_RULES, None, word_lists.load_by_name(None))
    )
    if before is None or sheet.word_list != before.lexicon:
        started = with_word_list(started, sheet.word_list)
    if before is None or sheet.rules is not None:
        lexicon = word_lists.load_for_record(started.lexicon, None, started.rules.tiles)
        rules = load_rules(sheet.rules or DEFAULT_RULES, sheet.board, lexicon)
        if before:
            rules = replace(rules, tiles=before.rules.tiles, board=before.rules.board)
        started = replace(started, rules=rules)
    if sheet.board and started.rules.board != layouts()[sheet.board]:
        raise InputError("a game cannot be moved to another board. Enter it afresh")
    players = tuple(
        next((old for old in started.players[seat : seat + 1] if _same(old, new)), new)
        for seat, new in enumerate(create_players(sheet.players))
    )
    return replace(started, players=players, refereed=False)


def _same(old: ev.Player, new: ev.Player) -> bool:
    return create_players([old])[0].name == new.name


def with_word_list(started: ev.Started, name: str) -> ev.Started:
    card = registry.find_metadata(name) if name else None
    name, digest = (card.name, card.digest) if card else (name, "")
    refereed = started.refereed and digest == started.digest
    return replace(started, lexicon=name, digest=digest, refereed=refereed)


def parse_score_sheet(
    sheet: ScoreSheetForm, started: ev.Started, _: TaskContext
) -> ParsedScoreSheet:
    """An engine process does this, since finding the squares of a whole game takes seconds."""
    typed = [ScoreSheetRow(**row.model_dump()) for row in sheet.rows]
    reading = read_score_sheet(
        started, typed, lexicon_for_game(started), stand_in=not has_own_word_list(started)
    )
    scribe, doubt, problem = reading.scribe, reading.doubt, None
    if doubt:
        board = reading.rows[doubt.row].board if doubt.choices else scribe.state.board
        choices = [move_view(board, play, board.score(play)) for play in doubt.choices]
        problem = ScoreSheetProblem(row=doubt.row, message=doubt.cause, choices=choices)
    rows = [
        ScoreSheetRowView(seat=x.seat, line=x.line, warnings=list(x.warnings)) for x in reading.rows
    ]
    warnings = scribe.finish() if len(rows) == len(sheet.rows) else []
    events = [*([ev.Noted(sheet.notes.strip())] if sheet.notes.strip() else []), *scribe.events]
    state = initial_state(started).after(*events)
    preview = ScoreSheetPreview(
        rules=rules_view(started.rules),
        sheet=[line.open for line in build_score_lines(state, scribe.events)],
        rows=rows,
        problem=problem,
        warnings=warnings,
        on_turn=state.on_turn,
        over=state.ended is not None,
    )
    return ParsedScoreSheet(state, events, preview)


def to_score_sheet(state: GameState, labels: GameLabels, version: int) -> ScoreSheetForm:
    # Without validation, since a record may hold what could not be typed.
    return ScoreSheetForm.model_construct(
        **labels.model_dump(),
        players=[player.name for player in create_players(state.started.players)],
        word_list=state.started.lexicon,
        notes="\n".join(state.opening_notes),
        rows=[ScoreSheetEntry.model_construct(**asdict(row)) for row in score_sheet_rows(state)],
        version=version,
    )
