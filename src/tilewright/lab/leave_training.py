"""Learns leave values from nothing, by self-play.

A rack is worth the best equity that it finds, on average, on the boards of real games, and leaves
take their values from racks. Since equity includes the next leave, each generation looks one turn
further ahead than the last. A long run measures every rack, and a short one fits a small model.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves, check_alphabet_fits_klv, zero_leaves
from tilewright.engine.movegen_tables import board_cost, suits_span_search
from tilewright.engine.rack_model import RackModel
from tilewright.engine.samples import Samples, SelfPlaySampler
from tilewright.engine.workers import in_batches
from tilewright.errors import InputError
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.game.rules import Rules
from tilewright.lab import rack_table
from tilewright.lab.game_setup import MAX_GAMES, GameSetup
from tilewright.lab.long_runs import Checkpoint, open_workers
from tilewright.lexicon.rack_ranks import rank_count
from tilewright.tiles.tileset import RACK_SIZE

Batches = Iterator[tuple[range, Samples]]
GENERATIONS = 7
_RACKS_PER_TURN = 8
_MIN_GAMES_FOR_TABLE = 100_000  # with fewer, the small model plays better
_MAX_LETTERS_FOR_TABLE = 30  # by default; with more, a table of every rack takes too much memory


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
    """Learn leave values from `games` games of self-play in all.

    Each generation plays about twice as many as the last, since early ones need only be rough.
    """
    check_range(generations, 1, 30, "generations")
    check_range(games, generations, MAX_GAMES, "games")
    setup = GameSetup.open(engine or Engine(), rules)
    tiles = setup.rules.tiles
    check_alphabet_fits_klv(tiles)
    if tiles.size <= 2 * RACK_SIZE:
        raise InputError("this tile set leaves nothing in the bag, so leaves have no value")
    if start and start._tiles.alphabet.letters != tiles.alphabet.letters:
        raise InputError(f"the leave values to start from are not for the {tiles.name} tiles")
    leaves, played = start or zero_leaves(tiles), 0
    fit = _fit_rack_table if games >= _MIN_GAMES_FOR_TABLE else _fit_rack_model
    description = "train", games, generations, setup.fingerprint(leaves)
    with (
        open_workers(threads, scheduler) as workers,
        Checkpoint(description, seed, resume=resume) as checkpoint,
    ):
        setup.build_tables(workers)
        if checkpoint.state:
            leaves = Leaves("trained", tiles, checkpoint.tables["leaves"])
        for generation in range(1, generations + 1):
            deals = range(played, max(games >> (generations - generation), played + 1))
            played = deals.stop
            if played < checkpoint.state.get("done", 0):
                continue
            values = np.frombuffer(leaves._table, np.int16)
            sampler = SelfPlaySampler(setup.lexicon, setup.rules, values, checkpoint.seed)
            work = partial(sampler.racks, per_board=_RACKS_PER_TURN, boards=tiles.size)
            first = checkpoint.state["done"] if "sums" in checkpoint.tables else deals.start
            size = workers.batch_size(setup.games_per_batch // (_RACKS_PER_TURN // 2), len(deals))
            batches = in_batches(range(first, deals.stop), size)
            label = f"Generation {generation} of {generations}"
            samples = workers.run(label, work, batches, len(deals), first - deals.start)
            leaves = Leaves("trained", tiles, fit(samples, checkpoint, sampler).data)
    return leaves


def default_training_games(rules: Rules) -> int:
    """Return the default number of training games, chosen so that training takes some minutes."""
    if not suits_span_search(rules):
        return 5000
    if board_cost(rules) > 1 or len(rules.tiles.counts) > _MAX_LETTERS_FOR_TABLE:
        return _MIN_GAMES_FOR_TABLE // 2
    return 300_000


def _fit_rack_table(
    batches: Batches, checkpoint: Checkpoint, sampler: SelfPlaySampler
) -> NDArray[np.int16]:
    """Learn leave values by measuring every rack. Integer sums make batch order irrelevant."""
    tiles = sampler.rules.tiles
    size = rank_count(len(tiles.counts) + 1, RACK_SIZE)
    sums, counts = np.zeros(size, np.int64), np.zeros(size, np.int32)
    if "sums" in checkpoint.tables:
        sums = np.frombuffer(checkpoint.tables.pop("sums"), np.int64)
        counts = np.frombuffer(checkpoint.tables.pop("counts"), np.int32)
    for batch, samples in batches:
        checkpoint.begin_update()
        np.add.at(sums, samples[:, 0], samples[:, 1].astype(np.int64))
        np.add.at(counts, samples[:, 0], np.int32(1))
        checkpoint.record({"done": batch.stop}, leaves=sampler.leaves, sums=sums, counts=counts)
    return rack_table.leave_table(sums, counts, tiles)


def _fit_rack_model(
    batches: Batches, checkpoint: Checkpoint, sampler: SelfPlaySampler
) -> NDArray[np.int16]:
    model = RackModel(sampler.rules.tiles)
    sums = model.empty_sums()
    if "sums" in checkpoint.tables:
        sums = np.frombuffer(checkpoint.tables.pop("sums")).reshape(sums.shape)
    for batch, samples in batches:
        sums = sums + model.sums_of(samples, _RACKS_PER_TURN)
        checkpoint.record({"done": batch.stop}, leaves=sampler.leaves, sums=sums)
    return model.leave_table(sums)
