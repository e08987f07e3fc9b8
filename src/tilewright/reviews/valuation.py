"""Values a move that was played beside the best, in whichever one search suits the position."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tilewright.engine import lookahead
from tilewright.engine.candidates import choose_candidates
from tilewright.engine.context import SearchContext
from tilewright.engine.endgame import EndgameSolver
from tilewright.engine.pre_endgame import PreEndgameSolver
from tilewright.engine.search_pool import SearchPool
from tilewright.engine.simulation import Simulation, Simulator
from tilewright.game.moves import Move
from tilewright.kernel.records import EncodedMove
from tilewright.reviews.effort import ReviewEffort
from tilewright.reviews.models import EXACT, Margin, ReviewSearch, ValuedMove, grade_of
from tilewright.tiles.tileset import RACK_SIZE

_NODES_PER_ITERATION = 200  # what an endgame gets when the effort is given in iterations
_POINTS_IN_DOUBT = 20  # an endgame that is estimated to be closer than this may go either way
# By how much a loss may be out, late in the game, until its draws have been solved.
ERROR_OF_ROLLOUTS = Margin(0.15, 8)
# Of a turn's work: the share that a simulation gets once more could not change the grade, and the
# share by which an endgame stops looking for the second best move.
_ROLLOUTS_SHARE, _RUNNER_UP_SHARE = 0.3, 0.1
_ITERATIONS_IF_UNCLEAR = 5000  # for a loss near the edge of a grade, even once the best is known


@dataclass(frozen=True)
class Valuation:
    search: ReviewSearch
    moves: list[ValuedMove]  # with the played one among them
    margin: Callable[[Move], Margin] = lambda _: EXACT  # of one's lead over the played move
    proven: bool = False


def value_moves(
    bench: SearchContext, kept: Sequence[EncodedMove], crew: SearchPool, effort: ReviewEffort
) -> Valuation:
    """`kept` starts with the move that was played. All of them are valued."""
    search = lookahead.choose_search(bench, crew) if len(bench.position.racks) == 2 else "static"
    if search == "endgame":
        return _by_endgame_solver(bench, kept, crew, effort)
    moves = choose_candidates(bench, lookahead.candidate_count(bench, crew), kept)
    if search == "static":
        found = map(bench.decode, moves)
        return Valuation(
            search, [ValuedMove(x.move, x.score, x.leave, None, x.equity) for x in found]
        )
    is_late = 0 < bench.position.bag <= RACK_SIZE and bench.position.rules.aim == "win"
    can_solve = is_late and len(bench.rack) == RACK_SIZE and crew.seconds < math.inf
    if can_solve and (search == "pre-endgame" or effort.solving):
        return _by_pre_endgame_solver(bench, kept, moves, crew, effort)
    rating = _by_simulation(bench, kept, moves, crew, effort)
    return replace(rating, margin=lambda move: _widened(rating.margin(move))) if is_late else rating


def _widened(margin: Margin) -> Margin:
    return Margin(*map(math.hypot, margin, ERROR_OF_ROLLOUTS))


def _by_endgame_solver(
    bench: SearchContext, kept: Sequence[EncodedMove], crew: SearchPool, effort: ReviewEffort
) -> Valuation:
    nodes = math.inf if effort.iterations is None else effort.iterations * _NODES_PER_ITERATION
    others_until = (effort.work or math.inf) * _RUNNER_UP_SHARE
    solver = EndgameSolver(bench, crew, effort.megabytes, nodes)
    solved = solver.solve(2, kept, others_until=others_until)
    made, lead = bench.decode(kept[0]).move, bench.lead
    return Valuation(
        "endgame",
        [
            ValuedMove(
                x.move, x.score, x.leave, _endgame_win_chance(lead + x.value, x.proven), x.value
            )
            for x in solved
        ],
        proven=solved.proven and all(x.proven for x in solved if x.move == made),
    )


def _by_pre_endgame_solver(
    bench: SearchContext,
    kept: Sequence[EncodedMove],
    moves: list[EncodedMove],
    crew: SearchPool,
    effort: ReviewEffort,
) -> Valuation:
    solver = PreEndgameSolver(bench, crew, moves, effort.megabytes, effort.seed)
    found = {one.move: one for one in solver.solve(kept)}
    made = bench.decode(kept[0]).move
    simulated = _margins(solver.simulator, made)

    def margin(move: Move) -> Margin:
        if not (found[move].draws or found[made].draws):
            return _widened(simulated(move))
        widths = (found[one].interval[1] - found[one].interval[0] for one in (move, made))
        sampled = Margin(math.hypot(*widths) / 2, simulated(move).equity)
        return sampled if found[move].draws and found[made].draws else _widened(sampled)

    valued = [ValuedMove(x.move, x.score, x.leave, x.win, x.equity) for x in found.values()]
    return Valuation("pre-endgame", valued, margin)


def _by_simulation(
    bench: SearchContext,
    kept: Sequence[EncodedMove],
    moves: list[EncodedMove],
    crew: SearchPool,
    effort: ReviewEffort,
) -> Valuation:
    simulator = Simulator(bench, crew, moves, effort.seed, kept)
    made = bench.decode(kept[0]).move
    margins = _margins(simulator, made)
    found = simulator.run(effort.iterations, until=(effort.work or math.inf) * _ROLLOUTS_SHARE)
    is_counted = len(bench.rack) == RACK_SIZE  # a partial rack stays out of the totals
    if effort.work and is_counted and not _is_grade_clear(bench, found, made, margins):
        found = simulator.run(enough=_ITERATIONS_IF_UNCLEAR)
    valued = [
        ValuedMove(x.move, x.score, x.leave, None if simulator.by_points else x.win, x.equity)
        for x in found
    ]
    return Valuation("sim", valued, margins)


def _is_grade_clear(
    bench: SearchContext, found: Simulation, made: Move, margins: Callable[[Move], Margin]
) -> bool:
    """Say whether the played move gets one grade, wherever in its margin of error its loss lies."""
    best, played = lookahead.best_rated_move(bench, found), next(x for x in found if x.move == made)
    win_loss = best.win - played.win if bench.position.rules.aim == "win" else -math.inf
    equity_loss, (win, equity) = best.equity - played.equity, margins(best.move)
    least, most = (grade_of(win_loss + x * win, equity_loss + x * equity) for x in (-1, 1))
    return least == most


def _margins(simulator: Simulator, played: Move) -> Callable[[Move], Margin]:
    places = {one.move: at for at, one in enumerate(simulator.candidates)}
    return lambda move: Margin(*simulator.race.margins(places[move], places[played]))


def _endgame_win_chance(lead: int, proven: bool) -> float:
    return min(max(0.5 + lead / (2 * (1 if proven else _POINTS_IN_DOUBT)), 0.0), 1.0)
