"""The tasks that read a live board's score sheet and value its position, in an engine process."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from tilewright.errors import InputError
from tilewright.game import events as ev
from tilewright.game.position import Position
from tilewright.game.saved_games import format_saved_game, game_from_dict
from tilewright.game.score_sheets.recorder import rack_sizes
from tilewright.game.state import GameState, initial_state
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.analysis import search_tasks
from tilewright.site.analysis.review_inputs import has_own_word_list, lexicon_for_game
from tilewright.site.analysis.schemas import EngineSearchRequest, MoveListRequest, PositionRef
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.library.schemas import ScoreSheetEntry, ScoreSheetForm
from tilewright.site.library.score_sheets import parse_score_sheet
from tilewright.site.live_boards.schemas import LiveAdvice, LiveWordView
from tilewright.site.play.schemas import ScoreLineView

ENDGAME_SECONDS = 1
_BEST_MOVES = 5
_RACKS_SAMPLED = 12


class ReadSheet(NamedTuple):
    """The parts of a board's version that come from reading its rows."""

    record: dict[str, Any]
    problem: str
    words: list[dict[str, Any]]


def read_sheet(sheet: ScoreSheetForm, started: ev.Started, work: TaskContext) -> ReadSheet:
    """Make a game of the rows that come before the first doubt, so that viewers see no guess."""
    parsed, problem = parse_score_sheet(sheet, started, work, wary=True), ""
    if doubt := parsed.preview.problem:
        problem = f"row {doubt.row + 1}: {doubt.message}"
        # The earlier rows get the squares that were found, which later rows may have settled.
        rows = zip(sheet.rows[: doubt.row], parsed.preview.rows, strict=False)
        settled = [_with_square(row, read.line, parsed.preview.sheet) for row, read in rows]
        parsed = parse_score_sheet(sheet.model_copy(update={"rows": settled}), started, work)
    plays = [line for line in parsed.preview.sheet if line.kind == "play" and not line.withdrawn]
    lexicon, is_own = lexicon_for_game(started), has_own_word_list(started)
    words = [
        LiveWordView(
            word=word,
            definition=_define(lexicon.name, word),
            phony=word not in lexicon if is_own else None,
        ).model_dump()
        for word in map(started.rules.tiles.alphabet.upper, plays[-1].words if plays else ())
    ]
    record = json.loads(format_saved_game(started, parsed.events))
    return ReadSheet(record, problem, words)


def _with_square(
    row: ScoreSheetEntry, line: int | None, sheet: list[ScoreLineView]
) -> ScoreSheetEntry:
    if line is None or sheet[line].kind != "play" or " " in row.move:
        return row
    return row.model_copy(update={"move": sheet[line].move})


def _define(word_list: str, word: str) -> str:
    """Look a word up in the index, since a whole dictionary is too large to keep in memory."""
    from tilewright.study.definitions import DefinitionIndex  # These load NumPy.
    from tilewright.study.index import load_index

    metadata = registry.find_metadata(word_list)
    if not (metadata and metadata.definitions):
        return ""
    index = load_index(Lexicon(metadata.load()))
    ids = index.mask_of_words([word]).nonzero()[0]
    return DefinitionIndex(index).of(int(ids[0])) if len(ids) else ""


def advise(record: dict[str, Any], work: TaskContext) -> LiveAdvice:
    """Value a saved game's position, and list the best moves of the turn before it.

    A game that is over or has impossible tiles gets no advice.
    """
    state, events = game_from_dict(record)
    advice = LiveAdvice()
    with suppress(InputError):
        advice = advice if state.ended else _advise(state, work)
    turns = [n for n, x in enumerate(events) if isinstance(x, ev.Played | ev.Exchanged)]
    if state.ended or not turns or any(isinstance(x, ev.Passed) for x in events[turns[-1] :]):
        return advice
    before = initial_state(state.started).after(*events[: turns[-1]])
    if before.on_turn != state.on_turn and not _unknown_tiles(before):
        with suppress(InputError):
            return advice.model_copy(update={"last_moves": _advise(before, work).moves})
    return advice


def _unknown_tiles(state: GameState) -> int:
    """Count the tiles that the player on turn holds, and that have not been entered."""
    return max(rack_sizes(state)[state.on_turn] - len(state.racks[state.on_turn]), 0)


def _advise(state: GameState, work: TaskContext) -> LiveAdvice:
    lexicon = lexicon_for_game(state.started)
    position = state.position(open_racks=False)
    position = replace(position, lexicon=lexicon.name, _digest=lexicon.digest)
    position.check()
    if missing := _unknown_tiles(state):
        return LiveAdvice(win=_mean_win_chance(position, missing, work))
    if position.bag:
        listed = MoveListRequest(at=PositionRef(), sort="win", count=_BEST_MOVES)
        moves = search_tasks.list_moves(position, listed, work).moves
    else:
        search = EngineSearchRequest(at=PositionRef(), seconds=ENDGAME_SECONDS)
        moves = search_tasks.search(position, "endgame", search, None, work).moves
    return LiveAdvice(win=moves[0].win, moves=[x.model_copy(update={"line": []}) for x in moves])


def _mean_win_chance(position: Position, missing: int, work: TaskContext) -> float:
    """Average the win chance over random draws for the part of the rack that is not known."""
    from tilewright.engine.quick_look import quick_look  # Only an engine process needs it.

    chance, wins = Random(1), []
    for _ in range(_RACKS_SAMPLED):
        drawn = chance.sample(position.unseen, min(missing, len(position.unseen)))
        filled = replace(position, racks=((*position.rack, *drawn), ()))
        context = work.engine._context_for(filled)
        wins.append(quick_look(context, context.best_moves(1)[0]).win)
    return round(mean(wins), 4)
