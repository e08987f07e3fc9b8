"""The expert and champion robots, which choose a search to suit the position and run it."""

from collections.abc import Iterable
from typing import Literal

from tilewright.engine.candidates import choose_candidates
from tilewright.engine.context import SearchContext
from tilewright.engine.encoding import Candidate
from tilewright.engine.endgame import EndgameSolver
from tilewright.engine.evaluation import evaluators_choice
from tilewright.engine.movegen_tables import load_movegen_tables
from tilewright.engine.pre_endgame import PreEndgameMove, PreEndgameSolver
from tilewright.engine.search_pool import SearchPool, choose_seed
from tilewright.engine.simulation import SimulatedMove, Simulator
from tilewright.engine.solver_pool import load_endgame_graph
from tilewright.kernel.move_values import WIN_CHANCE_PER_POINT
from tilewright.tiles.tileset import RACK_SIZE

RatedMove = SimulatedMove | PreEndgameMove
# The expert's searches are of a fixed size, and take it a few hundredths of a second.
_EXPERT_NODES, _EXPERT_BAG, _EXPERT_CANDIDATES, _EXPERT_ITERATIONS = 5000, 13, 16, 200
# For each size of the bag, the seconds over all threads that make solving better than simulating.
_SECONDS_TO_SOLVE = {1: 0.1, 2: 0.4, 3: 0.4, 4: 0.4, 5: 10, 6: 10, 7: 10}


def load_search_tables(context: SearchContext, *, solving: bool = True) -> None:
    """Load or build a search's tables now, so that this does not use up the search's time."""
    context.load_wins()
    context.load_network()
    load_movegen_tables(context.lexicon, context.position.rules, with_spans=True)
    if solving:
        load_endgame_graph(context.lexicon, context.alphabet)


def choose_search(
    context: SearchContext, pool: SearchPool
) -> Literal["sim", "pre-endgame", "endgame"]:
    """Choose simulation, pre-endgame or endgame search, by the bag's size and the time allowed."""
    position = context.position
    if position.rules.aim == "high-score":
        return "sim"
    if not position.bag:
        return "endgame" if len(context.unseen) <= RACK_SIZE else "sim"
    enough = pool.thread_seconds >= _SECONDS_TO_SOLVE.get(position.bag, float("inf"))
    return "pre-endgame" if enough and len(context.rack) == RACK_SIZE else "sim"


def candidate_count(context: SearchContext, pool: SearchPool) -> int:
    """Return how many candidate moves to search.

    Late in the game there are more, since the best move may rank low by static equity, but a search
    soon picks it out.
    """
    many = pool.thread_seconds >= 2
    return (20 if many else 12) * (3 if context.position.bag <= RACK_SIZE else 1)


def best_rated_move(context: SearchContext, moves: Iterable[RatedMove]) -> RatedMove:
    """Pick the move with the best win chance, after adding a small bonus for its equity."""
    if context.position.rules.aim != "win":
        return max(moves, key=lambda move: move.equity)
    return max(moves, key=lambda move: move.win + WIN_CHANCE_PER_POINT * move.equity)


def look_ahead(
    context: SearchContext, pool: SearchPool, seed: int | None, megabytes: int, *, whole_game: bool
) -> Candidate:
    """Search for the best move. Without `whole_game`, search briefly, and only late in the game."""
    position, search = context.position, choose_search(context, pool)
    over = position.scoreless_turns >= position.rules.scoreless_turns or not context.unseen
    if over or not (whole_game or (position.bag <= _EXPERT_BAG and position.rules.aim == "win")):
        return context.decode(evaluators_choice(context))
    if search == "endgame":
        nodes = float("inf") if whole_game else _EXPERT_NODES
        return context.decode(EndgameSolver(context, pool, megabytes, nodes).best_move())
    count = candidate_count(context, pool) if whole_game else _EXPERT_CANDIDATES
    moves = choose_candidates(context, count)
    seed = choose_seed(seed if whole_game else seed or 0)  # the expert always makes the same move
    rated: Iterable[RatedMove]
    if not whole_game:
        rated = Simulator(context, pool, moves, seed, infer=False).run(_EXPERT_ITERATIONS)
    elif search == "pre-endgame":
        rated = PreEndgameSolver(context, pool, moves, megabytes, seed).solve()
    else:
        rated = Simulator(context, pool, moves, seed).run()
    best = best_rated_move(context, rated).move
    return next(candidate for candidate in map(context.decode, moves) if candidate.move == best)
