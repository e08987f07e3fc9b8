"""The robots that look ahead: which search suits a position, and which move to take from it."""

from collections.abc import Iterable
from typing import Literal

from tilewright.engine.candidates import choose_candidates
from tilewright.engine.crew import Crew, chosen_seed
from tilewright.engine.encoding import Candidate
from tilewright.engine.endgame import EndgameSolver
from tilewright.engine.inference import infer
from tilewright.engine.kit import kit_for
from tilewright.engine.pre_endgame import PreEndgameSolver, Prospect
from tilewright.engine.race import POINT_IN_WINS
from tilewright.engine.simulation import Simulated, Simulator, usual_plies
from tilewright.engine.solvers import whole_graph
from tilewright.engine.workbench import Workbench
from tilewright.tiles.tileset import RACK_SIZE

Rated = Simulated | Prospect
INFERENCE_SHARE = 0.15  # of the time
_EXPERT_NODES = 5000
# By tiles in the bag: the seconds, over all threads, from which the pre-endgame is solved.
_SECONDS_TO_SOLVE = {1: 0.1, 2: 0.4, 3: 0.4, 4: 0.4, 5: 10, 6: 10, 7: 10}


def prepare(bench: Workbench, *, solving: bool = True) -> None:
    """Load or build the tables, so that the first search is not charged for them."""
    bench.load_wins()
    kit_for(bench.lexicon, bench.position.rules, with_spans=True)
    if solving:
        whole_graph(bench.lexicon, bench.alphabet)


def suited_search(bench: Workbench, crew: Crew) -> Literal["sim", "pre-endgame", "endgame"]:
    position = bench.position
    if position.rules.aim == "high-score":
        return "sim"
    if not position.bag:
        return "endgame" if len(bench.unseen) <= RACK_SIZE else "sim"
    enough = crew.thread_seconds >= _SECONDS_TO_SOLVE.get(position.bag, float("inf"))
    return "pre-endgame" if enough and len(bench.rack) == RACK_SIZE else "sim"


def candidate_count(bench: Workbench, crew: Crew) -> int:
    """Late in the game the best move may be far down the list, and it soon shows."""
    many = crew.thread_seconds >= 2
    return (20 if many else 12) * (3 if bench.position.bag <= RACK_SIZE else 1)


def most_promising(bench: Workbench, moves: Iterable[Rated]) -> Rated:
    wins_count = bench.position.rules.aim == "win"
    return max(moves, key=lambda one: wins_count * one.win + POINT_IN_WINS * one.equity)


def look_ahead(
    bench: Workbench, crew: Crew, seed: int | None, megabytes: int, *, whole_game: bool
) -> Candidate:
    position, search = bench.position, suited_search(bench, crew)
    over = position.scoreless_turns >= position.rules.scoreless_turns or not bench.unseen
    if over or not (whole_game or search == "endgame"):
        return bench.candidate(bench.find(1)[0])
    if search == "endgame":
        nodes = float("inf") if whole_game else _EXPERT_NODES
        return bench.candidate(EndgameSolver(bench, crew, megabytes, nodes).best_move())
    moves, seed = choose_candidates(bench, candidate_count(bench, crew)), chosen_seed(seed)
    rated: Iterable[Rated]
    if search == "pre-endgame":
        rated = PreEndgameSolver(bench, crew, moves, megabytes, seed).solve()
    else:
        holdings = infer(bench, crew, seed, crew.seconds * INFERENCE_SHARE)
        plies = usual_plies(bench)
        rated = Simulator(bench, crew, moves, holdings, kept=(), plies=plies, seed=seed).run()
    best = most_promising(bench, rated).move
    return next(one for one in map(bench.candidate, moves) if one.move == best)
