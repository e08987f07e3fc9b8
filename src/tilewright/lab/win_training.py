"""Plays static games, and gathers their turns for the win model to be fitted to."""

from dataclasses import dataclass
from threading import Event

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves
from tilewright.engine.search_pool import choose_seed
from tilewright.files.documents import check_range
from tilewright.game.rules import Rules
from tilewright.kernel.selfplay import sample_leads
from tilewright.lab.game_setup import GameSetup, in_batches
from tilewright.lab.workers import open_workers

MAX_WIN_MODEL_GAMES = 200_000  # more would change nothing that shows


@dataclass(frozen=True)
class _Leads:
    arena: GameSetup
    leaves: Leaves
    seed: int

    def __call__(self, deals: range, _: Event) -> NDArray[np.int32]:
        arena = self.arena
        samples = np.empty((len(deals) * (arena.rules.tiles.size + 50), 5), np.int32)
        used = sample_leads(arena.kit, arena.ending, self.leaves._table, self.seed, deals, samples)
        return samples[:used].copy()


def sample_turns(
    games: int,
    engine: Engine,
    rules: Rules | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> NDArray[np.int32]:
    """A row for each turn, from the side of its player."""
    check_range(games, 1, MAX_WIN_MODEL_GAMES, "games")
    arena = GameSetup.open(engine, rules)
    work = _Leads(arena, arena.leaves(engine), choose_seed(seed))
    with open_workers(threads, scheduler) as workers:
        batches = in_batches(range(games), workers.batch_size(arena.games_per_batch, games))
        return np.concatenate(
            [rows for _, rows in workers.run("Win chances", work, batches, games)]
        )
