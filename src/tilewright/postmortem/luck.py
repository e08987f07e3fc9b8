"""How much better or worse a rack was than the player had a right to expect."""

import math

import numpy as np

from tilewright.engine.crew import Crew
from tilewright.engine.draws import less, weighted_draws, with_tiles
from tilewright.engine.encoding import POINT, coded_rack
from tilewright.engine.kit import suits_span_search
from tilewright.engine.racks import BEST, try_racks
from tilewright.engine.workbench import Workbench
from tilewright.game.state import without
from tilewright.tiles.tileset import RACK_SIZE

_DRAWS, _SLOW_DRAWS = 1000, 50


def luck_of(bench: Workbench, leave: tuple[str, ...], crew: Crew, seed: int) -> float | None:
    """The rack's best equity on this board, less that of the average draw to the same leave."""
    position = bench.position
    if not position.bag or len(position.rack) < RACK_SIZE or without(leave, position.rack):
        return None
    kept = coded_rack(bench.alphabet, leave)
    pool = less(bench.unseen + bench.rack, kept)
    most = _DRAWS if suits_span_search(position.rules) else _SLOW_DRAWS
    draws, weights = weighted_draws(pool, RACK_SIZE - len(kept), most, np.random.default_rng(seed))
    results, done = try_racks(bench, with_tiles(draws, kept), crew, math.inf)
    if not done.all():
        return None
    usual = float(np.average(results[:, BEST], weights=weights))
    return round((bench.find(1)[0].equity - usual) / POINT, 1)
