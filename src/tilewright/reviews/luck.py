"""How much better or worse a rack was than the player had a right to expect."""

import math

import numpy as np

from tilewright.engine.context import SearchContext
from tilewright.engine.draws import add_tiles, subtract_tiles, weighted_draws
from tilewright.engine.encoding import POINT, encode_rack
from tilewright.engine.movegen_tables import suits_span_search
from tilewright.engine.rack_equities import BEST_EQUITY, evaluate_racks
from tilewright.engine.search_pool import SearchPool
from tilewright.game.state import without
from tilewright.tiles.tileset import RACK_SIZE

_DRAWS, _SLOW_DRAWS = 1000, 50


def measure_luck(
    bench: SearchContext, leave: tuple[str, ...], crew: SearchPool, seed: int
) -> float | None:
    """The rack's best equity on this board, less that of the average draw to the same leave."""
    position = bench.position
    if not position.bag or len(position.rack) < RACK_SIZE or without(leave, position.rack):
        return None
    kept = encode_rack(bench.alphabet, leave)
    pool = subtract_tiles(bench.unseen + bench.rack, kept)
    most = _DRAWS if suits_span_search(position.rules) else _SLOW_DRAWS
    draws, weights = weighted_draws(pool, RACK_SIZE - len(kept), most, np.random.default_rng(seed))
    results, done = evaluate_racks(bench, add_tiles(draws, kept), crew, math.inf)
    if not done.all():
        return None
    usual = float(np.average(results[:, BEST_EQUITY], weights=weights))
    return round((bench.best_moves(1)[0].equity - usual) / POINT, 1)
