"""Learns leave values from nothing, by self-play.

A rack is worth the best equity that it finds, on average, on the boards of real games. A leave is
worth the racks that it may be filled up to, each weighted by its chance, less the average rack.
Since equity includes the next leave, each generation looks one turn further ahead than the last.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from threading import Event

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.engine import Engine
from tilewright.engine.klv import LONGEST_LEAVE, leaves_by_size, ranks_of
from tilewright.engine.leaves import Leaves, check_room_for_leaves, no_leaves
from tilewright.errors import InputError
from tilewright.files.disk import FilePath
from tilewright.files.fields import check_range
from tilewright.game.rules import Rules
from tilewright.kernel.selfplay import sample_racks
from tilewright.lab.arena import MOST_GAMES, Arena, in_batches
from tilewright.lab.checkpoints import Checkpoint
from tilewright.lab.workers import Workers, open_workers
from tilewright.lexicon.ranks import count_of_ranks
from tilewright.lexicon.spelling import Rows
from tilewright.tiles.tileset import RACK_SIZE, TileSet

Values = NDArray[np.float64]
GENERATIONS = 7
_RACKS_A_TURN = 8
_RACK_NOISE = 2000.0  # hundredths of a point by which one board's best equity strays
_PRIOR_ERROR = 250.0  # and by which a leave's value strays from what its parts suggest


@dataclass(frozen=True)
class _Racks:
    arena: Arena
    leaves: Leaves
    seed: int

    def __call__(self, deals: range, _: Event) -> NDArray[np.int32]:
        arena, table = self.arena, self.leaves._table
        samples = np.empty((len(deals) * arena.rules.tiles.size * _RACKS_A_TURN, 2), np.int32)
        used = sample_racks(
            arena.kit, arena.ending, table, self.seed, deals, _RACKS_A_TURN, samples
        )
        return samples[:used]


def train(
    games: int,
    *,
    generations: int = GENERATIONS,
    start: Leaves | None = None,
    engine: Engine | None = None,
    rules: Rules | FilePath | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    resume: bool = False,
) -> Leaves:
    """Play `games` in all. Early generations only find the way, so the last gets the most."""
    check_range(generations, 1, 30, "generations")
    check_range(games, generations, MOST_GAMES, "games")
    arena = Arena.open(engine or Engine(), rules)
    tiles = arena.rules.tiles
    check_room_for_leaves(tiles)
    if tiles.size <= 2 * RACK_SIZE:
        raise InputError("this tile set leaves nothing in the bag, so leaves have no value")
    if start and start._tiles.alphabet.letters != tiles.alphabet.letters:
        raise InputError(f"the leave values to start from are not for the {tiles.name} tiles")
    leaves, played = start or no_leaves(tiles), 0
    description = "train", games, generations, arena.described(leaves)
    with (
        open_workers(threads, scheduler) as workers,
        Checkpoint(description, seed, resume=resume) as saved,
    ):
        arena.build_tables(workers)
        if saved.state:
            leaves = Leaves("trained", tiles, saved.tables["leaves"])
        for generation in range(1, generations + 1):
            deals = range(played, max(games >> (generations - generation), played + 1))
            played = deals.stop
            if played >= saved.state.get("done", 0):
                work = _Racks(arena, leaves, saved.seed)
                label = f"Generation {generation} of {generations}"
                values = _leave_values(*_sample(workers, saved, work, deals, label), tiles)
                table = np.clip(np.round(values), -32700, 32700).astype(np.int16)
                leaves = Leaves("trained", tiles, table.data)
    return leaves


def _sample(
    workers: Workers, saved: Checkpoint, work: _Racks, deals: range, label: str
) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """By rack, the sum of its best equities and their number: whole numbers, so that the order
    in which they are added cannot matter."""
    size = count_of_ranks(len(work.arena.rules.tiles.counts) + 1, RACK_SIZE)
    sums, counts, left = np.zeros(size, np.int64), np.zeros(size, np.int32), deals
    if "sums" in saved.tables:
        sums = np.frombuffer(saved.tables.pop("sums"), np.int64)
        counts = np.frombuffer(saved.tables.pop("counts"), np.int32)
        left = range(saved.state["done"], deals.stop)
    usual = work.arena.games_a_batch // (_RACKS_A_TURN // 2)
    batches = in_batches(left, workers.batch_size(usual, len(deals)))
    for batch, samples in workers.run(label, work, batches, len(deals), len(deals) - len(left)):
        saved.unsettle()
        np.add.at(sums, samples[:, 0], samples[:, 1].astype(np.int64))
        np.add.at(counts, samples[:, 0], np.int32(1))
        saved.note({"done": batch.stop}, leaves=work.leaves._table, sums=sums, counts=counts)
    return sums, counts


def _leave_values(sums: NDArray[np.int64], counts: NDArray[np.int32], tiles: TileSet) -> Values:
    """Average the racks down to the leaves; then, since rare leaves are measured badly, pull each
    towards what its parts suggest."""
    kinds = len(tiles.counts) + 1
    by_size = leaves_by_size(tiles)
    ranks = [ranks_of(rows, kinds) for rows in by_size]
    seen = (counts > 0).astype(np.float32)
    divisor = np.maximum(counts, 1).astype(np.float32)
    means = sums.astype(np.float32) / divisor
    noise = seen / divisor * np.float32(_RACK_NOISE**2)
    for size in reversed(range(RACK_SIZE)):
        total, coverage, variance = np.zeros((3, len(ranks[size])))
        for chance, longer in _draws(by_size[size], size, tiles):
            total += chance * means[longer]
            coverage += chance * seen[longer]
            # Different orders of drawing reach the same rack, so their errors add up as one.
            variance += chance**2 * noise[longer] * (RACK_SIZE - size)
        means[ranks[size]], seen[ranks[size]], noise[ranks[size]] = total, coverage, variance

    values = np.zeros(count_of_ranks(kinds, LONGEST_LEAVE))
    average = means[0] / max(seen[0], 1e-30)
    for size in range(1, RACK_SIZE):
        coverage = np.maximum(seen[ranks[size]].astype(np.float64), 1e-30)
        measured = means[ranks[size]] / coverage - average
        doubt = noise[ranks[size]] / coverage**2 + (1 - coverage) ** 2 * _RACK_NOISE**2 / 4
        trust = np.where(coverage > 1e-20, _PRIOR_ERROR**2 / (_PRIOR_ERROR**2 + doubt), 0)
        if size == 1:
            trust = coverage > 1e-20
        prior = _from_parts(by_size[size], size, values, kinds)
        values[ranks[size]] = prior + trust * (measured - prior)
    return values


def _draws(leaves: Rows, size: int, tiles: TileSet) -> Iterator[tuple[Values, NDArray[np.int64]]]:
    """For each kind of tile: each leave's chance of drawing it next, and the rank that results."""
    kinds = len(tiles.counts) + 1
    for number, count in enumerate((tiles.blanks, *tiles.counts), 1):
        longer = np.column_stack((leaves[:, :size], np.full(len(leaves), number, np.uint8)))
        longer.sort(axis=1)
        left = count - (leaves == number).sum(axis=1)
        yield left / (tiles.size - size), ranks_of(longer, kinds)


def _from_parts(leaves: Rows, size: int, values: Values, kinds: int) -> Values:
    """Extend the trend from the parts two tiles short to those one tile short. This is exact
    for values that are sums over single tiles and pairs."""

    def mean_of_parts(length: int) -> Values:
        parts = list(combinations(range(size), length))
        total = np.zeros(len(leaves))
        for places in parts:
            total += values[ranks_of(leaves[:, list(places)], kinds)]
        return total / len(parts)

    if size <= 2:
        return size * mean_of_parts(size - 1)
    return size * (2 * mean_of_parts(size - 1) / (size - 1) - mean_of_parts(size - 2) / (size - 2))
