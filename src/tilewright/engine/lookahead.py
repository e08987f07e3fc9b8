"""The robots that look ahead: which search suits a position, and which move to take from it."""

from collections.abc import Iterable
from typing import Literal

from tilewright.engine.candidate_race import WIN_CHANCE_PER_POINT
from tilewright.engine.candidates import choose_candidates
from tilewright.engine.context import SearchContext
from tilewright.engine.encoding import Candidate
from tilewright.engine.endgame import EndgameSolver
from tilewright.engine.inference import infer_opponent_leaves
from tilewright.engine.movegen_tables import load_movegen_tables
from tilewright.engine.pre_endgame import PreEndgameMove, PreEndgameSolver
from tilewright.engine.search_pool import SearchPool, choose_seed
from tilewright.engine.simulation import SimulatedMove, Simulator, default_plies
from tilewright.engine.solver_pool import load_endgame_graph
from tilewright.tiles.tileset import RACK_SIZE

RatedMove = SimulatedMove | PreEndgameMove
INFERENCE_SHARE = 0.15  # of the time
_EXPERT_NODES = 5000
# By tiles in the bag: the seconds, over all threads, from which the pre-endgame is solved.
_SECONDS_TO_SOLVE = {1: 0.1, 2: 0.4, 3: 0.4, 4: 0.4, 5: 10, 6: 10, 7: 10}


def load_search_tables(bench: SearchContext, *, solving: bool = True) -> None:
    """Load or build the tables, so that the first search is not charged for them."""
    bench.load_wins()
    load_movegen_tables(bench.lexicon, bench.position.rules, with_spans=True)
    if solving:
        load_endgame_graph(bench.lexicon, bench.alphabet)


def choose_search(
    bench: SearchContext, crew: SearchPool
) -> Literal["sim", "pre-endgame", "endgame"]:
    position = bench.position
    if position.rules.aim == "high-score":
        return "sim"
    if not position.bag:
        return "endgame" if len(bench.unseen) <= RACK_SIZE else "sim"
    enough = crew.thread_seconds >= _SECONDS_TO_SOLVE.get(position.bag, float("inf"))
    return "pre-endgame" if enough and len(bench.rack) == RACK_SIZE else "sim"


def candidate_count(bench: SearchContext, crew: SearchPool) -> int:
    """Late in the game the best move may be far down the list, and it soon shows."""
    many = crew.thread_seconds >= 2
    return (20 if many else 12) * (3 if bench.position.bag <= RACK_SIZE else 1)


def best_rated_move(bench: SearchContext, moves: Iterable[RatedMove]) -> RatedMove:
    wins_count = bench.position.rules.aim == "win"
    return max(moves, key=lambda one: wins_count * one.win + WIN_CHANCE_PER_POINT * one.equity)


def look_ahead(
    bench: SearchContext, crew: SearchPool, seed: int | None, megabytes: int, *, whole_game: bool
) -> Candidate:
    position, search = bench.position, choose_search(bench, crew)
    over = position.scoreless_turns >= position.rules.scoreless_turns or not bench.unseen
    if over or not (whole_game or search == "endgame"):
        return bench.decode(bench.best_moves(1)[0])
    if search == "endgame":
        nodes = float("inf") if whole_game else _EXPERT_NODES
        return bench.decode(EndgameSolver(bench, crew, megabytes, nodes).best_move())
    moves, seed = choose_candidates(bench, candidate_count(bench, crew)), choose_seed(seed)
    rated: Iterable[RatedMove]
    if search == "pre-endgame":
        rated = PreEndgameSolver(bench, crew, moves, megabytes, seed).solve()
    else:
        holdings = infer_opponent_leaves(bench, crew, seed, crew.seconds * INFERENCE_SHARE)
        plies = default_plies(bench)
        rated = Simulator(bench, crew, moves, holdings, kept=(), plies=plies, seed=seed).run()
    best = best_rated_move(bench, rated).move
    return next(one for one in map(bench.decode, moves) if one.move == best)
