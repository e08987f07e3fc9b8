"""Learns leave values from nothing, by self-play.

A rack is worth the best equity that it finds, on average, on the boards of real games, and leaves
take their values from racks. Since equity includes the next leave, each generation looks one turn
further ahead than the last. A long run measures every rack, and a short one fits a small model.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves, check_alphabet_fits_klv, zero_leaves
from tilewright.engine.movegen_tables import suits_span_search
from tilewright.engine.rack_model import RackModel
from tilewright.errors import InputError
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.game.rules import Rules
from tilewright.kernel.selfplay import sample_racks
from tilewright.lab import rack_table
from tilewright.lab.checkpoints import Checkpoint
from tilewright.lab.game_setup import MAX_GAMES, GameSetup, in_batches
from tilewright.lab.workers import Workers, open_workers
from tilewright.lexicon.rack_ranks import rank_count
from tilewright.tiles.tileset import RACK_SIZE

Batches = Iterator[tuple[range, NDArray[np.int32]]]
GENERATIONS = 7
_RACKS_A_TURN = 8
_FEWEST_GAMES_FOR_TABLE = 100_000  # with fewer, the small model plays better


@dataclass(frozen=True)
class _Racks:
    arena: GameSetup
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
    check_range(games, generations, MAX_GAMES, "games")
    arena = GameSetup.open(engine or Engine(), rules)
    tiles = arena.rules.tiles
    check_alphabet_fits_klv(tiles)
    if tiles.size <= 2 * RACK_SIZE:
        raise InputError("this tile set leaves nothing in the bag, so leaves have no value")
    if start and start._tiles.alphabet.letters != tiles.alphabet.letters:
        raise InputError(f"the leave values to start from are not for the {tiles.name} tiles")
    leaves, played = start or zero_leaves(tiles), 0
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
                learn = _from_table if games >= _FEWEST_GAMES_FOR_TABLE else _from_model
                table = learn(_samples(workers, saved, work, deals, label), saved, work)
                leaves = Leaves("trained", tiles, table.data)
    return leaves


def default_training_games(rules: Rules) -> int:
    """Return how many games make a run of some minutes."""
    return 300_000 if suits_span_search(rules) else 5000


def _samples(
    workers: Workers, saved: Checkpoint, work: _Racks, deals: range, label: str
) -> Batches:
    left = range(saved.state["done"], deals.stop) if "sums" in saved.tables else deals
    usual = work.arena.games_per_batch // (_RACKS_A_TURN // 2)
    batches = in_batches(left, workers.batch_size(usual, len(deals)))
    return workers.run(label, work, batches, len(deals), len(deals) - len(left))


def _from_table(batches: Batches, saved: Checkpoint, work: _Racks) -> NDArray[np.int16]:
    """The sums are whole numbers, so that the order in which they are added cannot matter."""
    tiles = work.arena.rules.tiles
    size = rank_count(len(tiles.counts) + 1, RACK_SIZE)
    sums, counts = np.zeros(size, np.int64), np.zeros(size, np.int32)
    if "sums" in saved.tables:
        sums = np.frombuffer(saved.tables.pop("sums"), np.int64)
        counts = np.frombuffer(saved.tables.pop("counts"), np.int32)
    for batch, samples in batches:
        saved.unsettle()
        np.add.at(sums, samples[:, 0], samples[:, 1].astype(np.int64))
        np.add.at(counts, samples[:, 0], np.int32(1))
        saved.note({"done": batch.stop}, leaves=work.leaves._table, sums=sums, counts=counts)
    return rack_table.leave_table(sums, counts, tiles)


def _from_model(batches: Batches, saved: Checkpoint, work: _Racks) -> NDArray[np.int16]:
    model = RackModel(work.arena.rules.tiles)
    sums = model.empty_sums()
    if "sums" in saved.tables:
        sums = np.frombuffer(saved.tables.pop("sums")).reshape(sums.shape)
    for batch, samples in batches:
        sums = sums + model.sums_of(samples, _RACKS_A_TURN)
        saved.note({"done": batch.stop}, leaves=work.leaves._table, sums=sums)
    return model.leave_table(sums)
