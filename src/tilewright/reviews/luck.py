"""Measures how much better or worse a rack was than an average draw."""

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
    context: SearchContext, leave: tuple[str, ...], pool: SearchPool, seed: int
) -> float | None:
    """Return the rack's best equity minus the average best equity over draws to the same leave."""
    position = context.position
    if not position.bag or len(position.rack) < RACK_SIZE or without(leave, position.rack):
        return None
    kept = encode_rack(context.alphabet, leave)
    unseen = subtract_tiles(context.unseen + context.rack, kept)
    max_draws = _DRAWS if suits_span_search(position.rules) else _SLOW_DRAWS
    chance = np.random.default_rng(seed)
    draws, weights = weighted_draws(unseen, RACK_SIZE - len(kept), max_draws, chance)
    results, done = evaluate_racks(context, add_tiles(draws, kept), pool, math.inf)
    if not done.all():
        return None
    usual = float(np.average(results[:, BEST_EQUITY], weights=weights))
    return round((context.best_moves(1)[0].equity - usual) / POINT, 1)
