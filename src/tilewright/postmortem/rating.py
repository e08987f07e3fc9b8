"""Values a move that was played beside the best, in whichever one search suits the position."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from tilewright.engine import champion
from tilewright.engine.candidates import choose_candidates
from tilewright.engine.crew import MEGABYTES, Crew, check_iterations, check_seconds, thread_count
from tilewright.engine.encoding import Coded
from tilewright.engine.endgame import EndgameSolver
from tilewright.engine.inference import infer
from tilewright.engine.pre_endgame import PreEndgameSolver
from tilewright.engine.simulation import Simulator, usual_plies
from tilewright.engine.workbench import Workbench
from tilewright.game.moves import Move
from tilewright.postmortem.model import EXACT, Margin, Search, Valued
from tilewright.tiles.tileset import RACK_SIZE

SECONDS_A_TURN = 1.0
_NODES_AN_ITERATION = 200  # what an endgame gets when the work is fixed
_POINTS_IN_DOUBT = 20  # an endgame that is estimated to be closer than this may go either way
# By how much a loss may be out, late in the game, until its draws have been solved.
ERROR_OF_ROLLOUTS = Margin(0.15, 8)


@dataclass(frozen=True)
class Effort:
    """What each turn gets. With `iterations` and no `seconds`, the work is fixed."""

    seconds: float | None
    iterations: int | None
    threads: int
    seed: int
    megabytes: int = MEGABYTES
    solving: bool = False  # a pre-endgame's draws, however little time there is

    @staticmethod
    def checked(
        seconds: float | None, iterations: int | None, threads: int | None, seed: int
    ) -> "Effort":
        check_seconds(seconds)
        check_iterations(iterations)
        seconds = SECONDS_A_TURN if seconds is None and iterations is None else seconds
        return Effort(seconds, iterations, thread_count(threads), seed)


@dataclass(frozen=True)
class Rating:
    search: Search
    moves: list[Valued]  # with the played one among them
    margin: Callable[[Move], Margin] = lambda _: EXACT  # of one's lead over the played move
    proven: bool = False


def rate(bench: Workbench, played: Coded, crew: Crew, effort: Effort) -> Rating:
    search = champion.suited_search(bench, crew) if len(bench.position.racks) == 2 else "static"
    if search == "endgame":
        return _solved(bench, played, crew, effort)
    moves = choose_candidates(bench, champion.candidate_count(bench, crew), [played])
    if search == "static":
        found = map(bench.candidate, moves)
        return Rating(search, [Valued(x.move, x.score, x.leave, None, x.equity) for x in found])
    is_late = 0 < bench.position.bag <= RACK_SIZE and bench.position.rules.aim == "win"
    can_solve = is_late and len(bench.rack) == RACK_SIZE and effort.seconds is not None
    if can_solve and (search == "pre-endgame" or effort.solving):
        return _by_draws(bench, played, moves, crew, effort)
    rating = _simulated(bench, played, moves, crew, effort)
    return replace(rating, margin=lambda move: _widened(rating.margin(move))) if is_late else rating


def _widened(margin: Margin) -> Margin:
    return Margin(*map(math.hypot, margin, ERROR_OF_ROLLOUTS))


def _solved(bench: Workbench, played: Coded, crew: Crew, effort: Effort) -> Rating:
    nodes = math.inf if effort.iterations is None else effort.iterations * _NODES_AN_ITERATION
    solved = EndgameSolver(bench, crew, effort.megabytes, nodes).solve(2, [played])
    made, lead = bench.candidate(played).move, bench.lead
    return Rating(
        "endgame",
        [
            Valued(x.move, x.score, x.leave, _chance(lead + x.value, x.proven), x.value)
            for x in solved
        ],
        proven=solved.proven and all(x.proven for x in solved if x.move == made),
    )


def _by_draws(
    bench: Workbench, played: Coded, moves: list[Coded], crew: Crew, effort: Effort
) -> Rating:
    solver = PreEndgameSolver(bench, crew, moves, effort.megabytes, effort.seed)
    found = {one.move: one for one in solver.solve([played])}
    made = bench.candidate(played).move
    simulated = _margins(solver.simulator, made)

    def margin(move: Move) -> Margin:
        if not (found[move].draws or found[made].draws):
            return _widened(simulated(move))
        widths = (found[one].interval[1] - found[one].interval[0] for one in (move, made))
        sampled = Margin(math.hypot(*widths) / 2, simulated(move).equity)
        return sampled if found[move].draws and found[made].draws else _widened(sampled)

    valued = [Valued(x.move, x.score, x.leave, x.win, x.equity) for x in found.values()]
    return Rating("pre-endgame", valued, margin)


def _simulated(
    bench: Workbench, played: Coded, moves: list[Coded], crew: Crew, effort: Effort
) -> Rating:
    holdings = infer(bench, crew, effort.seed, crew.seconds * champion.INFERENCE_SHARE)
    simulator = Simulator(
        bench, crew, moves, holdings, kept=[played], plies=usual_plies(bench), seed=effort.seed
    )
    valued = [
        Valued(x.move, x.score, x.leave, None if simulator.by_points else x.win, x.equity)
        for x in simulator.run(effort.iterations)
    ]
    return Rating("sim", valued, _margins(simulator, bench.candidate(played).move))


def _margins(simulator: Simulator, played: Move) -> Callable[[Move], Margin]:
    places = {one.move: at for at, one in enumerate(simulator.candidates)}
    return lambda move: Margin(*simulator.race.margins(places[move], places[played]))


def _chance(lead: int, proven: bool) -> float:
    return min(max(0.5 + lead / (2 * (1 if proven else _POINTS_IN_DOUBT)), 0.0), 1.0)
