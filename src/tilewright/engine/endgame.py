"""Solves an endgame: its value, the best line, and the next best moves."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tilewright.engine.candidates import move_key
from tilewright.engine.context import SearchContext
from tilewright.engine.encoding import POINT, EncodedMove, decode_move, decode_rack
from tilewright.engine.ranked_moves import RankedMoves
from tilewright.engine.search_pool import SearchPool
from tilewright.engine.solver_pool import (
    FULL_DEPTH,
    UNBOUNDED,
    EndgamePosition,
    Found,
    SolverPool,
    deepen,
)
from tilewright.errors import InputError
from tilewright.game.moves import Move, Play
from tilewright.game.position import Position
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.tileset import RACK_SIZE

MAX_VARIATIONS = 100
DEPTHS = (1, 3, 5, 7, 9, FULL_DEPTH)
_GROW_AFTER = 100_000  # positions
_PRUNE_AFTER = 1_000_000  # sooner, building the smaller graph costs more than it saves
_KEPT_FOR_LINES = 0.03  # of the time
_SECONDS_FOR_LINES = 0.25  # and the least, once there is a proof
_STEP_NODES = 3000  # for each move of a line that is only an estimate


@dataclass(frozen=True)
class Variation:
    move: Move
    score: int
    leave: str
    value: int  # the spread that the player on turn gains from here to the end
    proven: bool
    line: tuple[Move, ...]  # from `move` on
    whole_line: bool  # false if it could not be followed to an end that has this value
    phony: bool  # it was added, and is valued as if it stayed on the board


@dataclass(frozen=True)
class Endgame(RankedMoves[Variation]):
    """It is `proven` if the first move is surely best, and its value exact."""

    proven: bool
    depth: int
    nodes: int
    seconds: float

    @property
    def value(self) -> int:
        return self.moves[0].value

    @property
    def line(self) -> tuple[Move, ...]:
        return self.moves[0].line


def check_endgame(bench: SearchContext) -> None:
    position = bench.position
    bench.check_two_players("the endgame solver")
    if position.bag:
        command = "pre-endgame" if position.bag <= RACK_SIZE else "sim"
        raise InputError(f"the bag is not empty: it has {position.bag}. Use `{command}`")
    if len(bench.unseen) > RACK_SIZE:
        raise InputError(
            f"{join_tiles(position.rack)} is not the whole rack, since {len(bench.unseen)} tiles are "
            "unseen. Give the rest with --rack"
        )


def _by_equity(move: EncodedMove) -> Found:
    return Found(move.equity // POINT, False, move, 0, 0)


class EndgameSolver:
    """With `most_nodes` and one thread, the same position always gets the same answer."""

    def __init__(
        self, bench: SearchContext, crew: SearchPool, megabytes: int, most_nodes: float = math.inf
    ) -> None:
        position, limit = bench.position, bench.position.rules.scoreless_turns
        self.bench, self.crew, self.most_nodes = bench, crew, most_nodes
        self.root = EndgamePosition(
            bench.board, bench.rack, bench.unseen, limit - position.scoreless_turns, limit
        )
        self.points = (0, *position.rules.tiles.points)
        self.solvers = SolverPool(bench, crew, megabytes, together=True)
        self.until = crew.seconds * (1 - _KEPT_FOR_LINES)
        self.ranked: list[Found] = []
        self.added: list[Found] = []

    def solve(
        self,
        top: int,
        added: Sequence[EncodedMove] = (),
        watch: Callable[[Endgame], object] | None = None,
        *,
        others_until: float = math.inf,
    ) -> Endgame:
        """`others_until` ends the search for the next best moves sooner than the rest."""

        def report() -> None:
            if watch:
                watch(self._result(lines=False))

        # 1. A glance at everything that was asked for, in case there is time for no more.
        for rank in range(top):
            if not list(self._rank(rank, DEPTHS[:1])):
                break
        self.added = [self._value_of(move, DEPTHS[:1]) for move in added]
        # 2. The best move. Those that were added are to be compared with it, so they keep pace.
        for found in self._rank(0, DEPTHS):
            self._deepen_added([found.depth])
            report()
        self._deepen_added(DEPTHS)
        # 3. The next best, for no more than a few times as long.
        finish = min(self.until, others_until, 4 * self.crew.elapsed + self.crew.seconds / 10)
        for rank in range(1, len(self.ranked)):
            self.until = self.crew.elapsed + (finish - self.crew.elapsed) / (
                len(self.ranked) - rank
            )
            for _ in self._rank(rank, DEPTHS):
                report()
        self.until = math.inf
        if self.ranked and self.ranked[0].proven:
            self.crew.allow(_SECONDS_FOR_LINES)
        return self._result(lines=True)

    def best_move(self) -> EncodedMove:
        self.until = math.inf
        for _ in self._rank(0, DEPTHS):
            pass
        return self.ranked[0].move if self.ranked else self.bench.best_moves(1)[0]

    def _rank(self, rank: int, depths: Sequence[int]) -> Iterator[Found]:
        """Seek the best move but for those that rank above it."""
        ranked = self.ranked
        if rank > len(ranked):
            return
        probe = partial(self._probe, self.root, excluded=[one.signature for one in ranked[:rank]])
        for found in deepen(probe, depths, ranked[rank].value if rank < len(ranked) else None):
            count = max(len(ranked), rank + 1)
            others = [one for one in ranked[rank:] if one.signature != found.signature]
            ranked[rank:] = [found, *others][: count - rank]
            yield found

    def _deepen_added(self, depths: Sequence[int]) -> None:
        for at, known in enumerate(self.added):
            if not known.proven:
                deeper = [depth for depth in depths if depth >= known.depth]
                self.added[at] = self._value_of(known.move, deeper, known)

    def _value_of(
        self, move: EncodedMove, depths: Sequence[int], known: Found | None = None
    ) -> Found:
        after = self.root.after(move)
        if after.over:
            return self._exact_if_over(_by_equity(move))
        guess = move.score - known.value if known else None
        known = known or _by_equity(move)
        for reply in deepen(partial(self._probe, after), depths, guess):
            known = Found(move.score - reply.value, reply.proven, move, 0, reply.depth)
        return known

    def _probe(
        self,
        ending: EndgamePosition,
        depth: int,
        alpha: int,
        beta: int,
        *,
        excluded: Sequence[int] = (),
        nodes: float = math.inf,
    ) -> Found | None:
        """All threads search, sharing out the moves, and the first to finish has the answer."""
        solvers = self.solvers
        last_node = min(solvers.nodes + nodes, self.most_nodes)

        def search(allowed: int, halt: bytearray) -> Found | None:
            found = solvers.probe(ending, halt, depth, alpha, beta, excluded, allowed, self.until)
            halt[0] = 1
            return found

        while solvers.nodes < last_node and not self.crew.is_over(self.until):
            if solvers.nodes >= _GROW_AFTER and not solvers.grown:
                solvers.grow()
            if solvers.nodes >= _PRUNE_AFTER and not solvers.pruned:
                solvers.prune_words(self.root)
            pauses = [_GROW_AFTER] * (not solvers.grown) + [_PRUNE_AFTER] * (not solvers.pruned)
            allowed = max(min([last_node, 2**60, *pauses]) - solvers.nodes, 0)
            jobs = [partial(search, int(allowed) // solvers.count + 1)] * solvers.count
            before = solvers.nodes
            for found in filter(None, self.crew.run(jobs, self.until)):
                return found
            if solvers.nodes - before < allowed // solvers.count:  # it ran out of time or memory
                if solvers.grown or self.crew.is_over(self.until):
                    break
                solvers.grow()
        return None

    def _result(self, *, lines: bool) -> Endgame:
        ranked = self.ranked or [_by_equity(self.bench.best_moves(1)[0])]
        best, listed = ranked[0], {move_key(x.move): self._exact_if_over(x) for x in ranked}
        for one in self.added:
            if (same := listed.get(move_key(one.move))) is None or (one.proven and not same.proven):
                listed[move_key(one.move)] = one
        # An estimate cannot be above a move that a deeper search has put first.
        moves = [
            one if one.proven or not best.depth else one._replace(value=min(one.value, best.value))
            for one in listed.values()
        ]
        moves.sort(key=lambda one: -one.value)
        variations = tuple(self._variation(one, lines) for one in moves)
        return Endgame(variations, best.proven, best.depth, self.solvers.nodes, self.crew.elapsed)

    def _exact_if_over(self, found: Found) -> Found:
        """A move that ends the game has an exact value, even if its rank is still unproven."""
        after = self.root.after(found.move)
        if not after.over:
            return found
        return found._replace(value=found.move.score - after.leftovers(self.points), proven=True)

    def _variation(self, found: Found, with_line: bool) -> Variation:
        first = self.bench.decode(found.move)
        line, whole = self._line(found) if with_line else ((first.move,), False)
        phony = not found.signature and self.bench.is_phony(first.move)
        return Variation(
            first.move, first.score, first.leave, found.value, found.proven, line, whole, phony
        )

    def _line(self, found: Found) -> tuple[tuple[Move, ...], bool]:
        ending, board, line, gain = self.root, self.bench.position.board, [], 0
        step: Found | None = found
        while step:
            position = Position(board, (decode_rack(self.bench.alphabet, ending.mine), ()))
            line.append(move := decode_move(position, step.move).move)
            ending, gain = ending.after(step.move), step.move.score - gain
            board = board.after(move) if isinstance(move, Play) else board
            step = None if ending.over else self._reply(ending, step)
        gain = (gain - ending.leftovers(self.points)) * (1 if len(line) % 2 else -1)
        if ending.over and gain != found.value:  # the moves after an estimate are a quicker guess
            return tuple(line[: min(2, len(line) - 1) or 1]), False
        return tuple(line), ending.over

    def _reply(self, ending: EndgamePosition, step: Found) -> Found | None:
        value = step.move.score - step.value
        if step.proven:
            return self._probe(ending, FULL_DEPTH, value - 1, value)
        depth = max(step.depth - 1, 1)
        found = self._probe(ending, depth, value - 1, value, nodes=_STEP_NODES)
        if not found or found.value < value:
            found = self._probe(ending, 1, -UNBOUNDED, UNBOUNDED)
        return found and found._replace(proven=False)
