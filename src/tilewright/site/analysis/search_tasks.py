"""The searches, as an engine process runs them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Literal

from tilewright.game.board import Board
from tilewright.game.moves import Move, Play
from tilewright.game.position import Position
from tilewright.site.analysis.schemas import (
    CandidateView,
    EngineSearchResult,
    MoveList,
    MoveView,
    SearchKind,
    candidate_view,
    move_view,
)
from tilewright.site.core.engine_pool.pool import SOLVER_MEGABYTES
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.wording import pluralize

if TYPE_CHECKING:
    from tilewright.engine.endgame import Endgame
    from tilewright.engine.pre_endgame import PreEndgame, PreEndgameMove
    from tilewright.engine.simulation import SimulatedMove, Simulation

_MOST_SHOWN = 20
_VARIATIONS = 5


def list_moves(
    position: Position, sort: Literal["equity", "score"], offset: int, count: int, work: TaskContext
) -> MoveList:
    bench = work.engine._context_for(position)
    found = bench.best_moves(None, by_score=sort == "score")
    moves = [
        candidate_view(position.board, one.move, one.score, leave=one.leave, equity=one.equity)
        for one in map(bench.decode, found[offset : offset + count])
    ]
    return MoveList(moves=moves, total=len(found))


def draw_png(position: Position, work: TaskContext) -> bytes:
    return position.to_png()


def search(
    position: Position, kind: SearchKind, seconds: float, add: Sequence[str], work: TaskContext
) -> EngineSearchResult:
    engine, board = work.engine, position.board
    bench = engine._context_for(position)
    kept = {bench.decode(move).move for move in bench.encode_added_moves(add)}
    if kind == "endgame":
        solved = engine.endgame(
            position,
            seconds=seconds,
            top=_VARIATIONS,
            add=add,
            megabytes=SOLVER_MEGABYTES,
            threads=work.threads,
            watch=lambda so_far: work.report(_solved(position, so_far, done=False)),
            stop=work.stop,
        )
        return _solved(position, solved, done=True)
    if kind == "pre-endgame":
        prospects = engine.pre_endgame(
            position,
            seconds=seconds,
            add=add,
            megabytes=SOLVER_MEGABYTES,
            threads=work.threads,
            watch=lambda so_far: work.report(_prospects(board, so_far, kept, done=False)),
            stop=work.stop,
        )
        return _prospects(board, prospects, kept, done=True)
    simulated = engine.simulate(
        position,
        seconds=seconds,
        add=add,
        threads=work.threads,
        watch=lambda so_far: work.report(_simulated(board, so_far, kept, done=False)),
        stop=work.stop,
    )
    return _simulated(board, simulated, kept, done=True)


def search_repeatably(
    position: Position, kind: SearchKind, seconds: float, add: Sequence[str], work: TaskContext
) -> EngineSearchResult:
    """Value moves as a review does, so that the machine's load cannot change a retry's verdict."""
    from tilewright.reviews.effort import WORK_PER_SECOND, ReviewEffort
    from tilewright.reviews.scheduler import SearchPoolProvider
    from tilewright.reviews.valuation import value_moves

    bench = work.engine._context_for(position)
    bench.check_two_players("a search")
    effort = ReviewEffort(work=WORK_PER_SECOND * seconds, threads=work.threads)
    with (
        ThreadPoolExecutor(work.threads) as pool,
        SearchPoolProvider(pool, work.stop).open(bench, effort) as crew,
    ):
        rating = value_moves(
            bench, bench.encode_added_moves(add) or bench.best_moves(1), crew, effort
        )
    moves = [
        candidate_view(position.board, x.move, x.score, leave=x.leave, win=x.win, equity=x.equity)
        for x in sorted(rating.moves, key=lambda x: (-(x.win or 0), -x.equity))
    ]
    kind = kind if rating.search == kind else "simulation"
    summary = f"{pluralize(len(moves), 'move')}, valued as in a review."
    return EngineSearchResult(kind=kind, done=True, seconds=seconds, summary=summary, moves=moves)


def _simulated(
    board: Board, found: "Simulation", kept: set[Move], *, done: bool
) -> EngineSearchResult:
    summary = f"{found.rollouts:,} rollouts."
    summary += " No other move is in doubt." if found.settled else ""
    moves = [
        _rated(board, one, iterations=one.iterations)
        for rank, one in enumerate(found)
        if rank < _MOST_SHOWN or one.move in kept
    ]
    return EngineSearchResult(
        kind="simulation", done=done, seconds=found.seconds, summary=summary, moves=moves
    )


def _prospects(
    board: Board, found: "PreEndgame", kept: set[Move], *, done: bool
) -> EngineSearchResult:
    moves = [
        _rated(board, one, proven=one.proven, interval=None)
        for rank, one in enumerate(found)
        if rank < _MOST_SHOWN or one.move in kept
    ]
    doubt = "are estimates" if done else "are rough guesses until their draws are solved"
    summary = f"{len(found)} candidates. Those not marked proven {doubt}."
    return EngineSearchResult(
        kind="pre-endgame", done=done, seconds=found.seconds, summary=summary, moves=moves
    )


def _rated(board: Board, one: "SimulatedMove | PreEndgameMove", **more: object) -> CandidateView:
    chances = {"win": one.win, "interval": one.interval, "equity": one.equity}
    return candidate_view(
        board, one.move, one.score, leave=one.leave, phony=one.phony, **chances | more
    )


def _solved(position: Position, found: "Endgame", *, done: bool) -> EngineSearchResult:
    lead = position.scores[0] - position.scores[1]
    moves = [
        candidate_view(
            position.board,
            one.move,
            one.score,
            leave=one.leave,
            equity=one.value,
            win=1 if lead + one.value > 0 else 0 if lead + one.value else 0.5,
            proven=one.proven,
            phony=one.phony,
            line=list(_steps(position.board, one.line))[1:],
        )
        for one in found
    ]
    verdict = "The first move is proven best." if found.proven else "Not proven yet."
    summary = f"{verdict} {found.nodes:,} positions."
    return EngineSearchResult(
        kind="endgame", done=done, seconds=found.seconds, summary=summary, moves=moves
    )


def _steps(board: Board, line: Sequence[Move]) -> Iterator[MoveView]:
    for move in line:
        yield move_view(board, move, board.score(move) if isinstance(move, Play) else 0)
        board = board.after(move) if isinstance(move, Play) else board
