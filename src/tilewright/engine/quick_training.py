"""Learns leave values and win chances for a word list in seconds, by a little self-play.

The leave values come from the small `RackModel`. The win chances are the bundled model's, with each
of its four terms scaled to fit.
"""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tilewright import progress
from tilewright.engine.leave_ranks import leave_table_size
from tilewright.engine.movegen_tables import load_movegen_tables, suits_span_search
from tilewright.engine.rack_model import Floats, RackModel
from tilewright.engine.samples import Samples, SelfPlaySampler
from tilewright.engine.win_fitting import rescale_win_model
from tilewright.engine.win_model import bundled_win_model
from tilewright.engine.workers import Work, Workers, in_batches
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.catalogue import layouts
from tilewright.tiles.tileset import RACK_SIZE, TileSet

_SEED = 1
_GAMES_BY_GENERATION = (30, 50, 100, 400)
_GAMES_FOR_WINS = 2000
_RACKS_PER_BOARD = 16
_BOARDS_PER_GAME = 20
_SLOW_SEARCH_SHARE = 1 / 6  # of those games, where span search does not apply
_FEW_WORDS = 1000  # a smaller list allows so few plays that there is little to learn
_COST_OF_A_BLANK = 5  # about how many times longer each blank on a rack makes a search
_MAX_TILES_FOR_STANDARD_BOARD = 150


def train_quickly(lexicon: Lexicon, tiles: TileSet) -> tuple[NDArray[np.int16], Floats]:
    """Learn a table of leave values and the win model's weights from a few self-play games."""
    rules, model = Rules(tiles=tiles), RackModel(tiles)
    table = np.zeros(leave_table_size(tiles), np.int16)
    share = _share_of_games(lexicon, rules)
    generations = [math.ceil(games * share) for games in _GAMES_BY_GENERATION]
    load_movegen_tables(lexicon, rules, with_spans=True)  # once, and not by every thread at once
    label, played = f"Learning what the tiles are worth with {lexicon.name}", 0
    with progress.task(label, sum(generations)) as advance:
        for games in generations:
            sampler = SelfPlaySampler(lexicon, rules, table, _SEED)
            work = partial(sampler.racks, per_board=_RACKS_PER_BOARD, boards=_BOARDS_PER_GAME)
            samples = _sample(work, range(played, played + games), advance)
            table = model.leave_table(model.sums_of(samples, _RACKS_PER_BOARD))
            played += games
    return table, _win_weights(lexicon, tiles, table)


def _win_weights(lexicon: Lexicon, tiles: TileSet, leaves: NDArray[np.int16]) -> Floats:
    """Fit the win model to whole games, played on a board with room for all the tiles."""
    board = "standard" if tiles.size <= _MAX_TILES_FOR_STANDARD_BOARD else "super"
    rules = Rules(tiles=tiles, board=layouts()[board])
    load_movegen_tables(lexicon, rules, with_spans=True)
    sampler = SelfPlaySampler(lexicon, rules, leaves, _SEED)
    share = _share_of_games(lexicon, rules) * min((100 / tiles.size) ** 2, 1)
    games = math.ceil(_GAMES_FOR_WINS * share)
    with progress.task(f"Learning the chances of winning with {lexicon.name}", games) as advance:
        turns = _sample(sampler.turns, range(games), advance)
    return np.array(rescale_win_model(bundled_win_model(), turns).weights)


def _share_of_games(lexicon: Lexicon, rules: Rules) -> float:
    """Return the fraction of the usual training games to play, which is less if games are slow.

    The share is estimated and not timed, so that every machine plays the same games.
    """
    blanks, others = rules.tiles.blanks, sum(rules.tiles.counts)
    racks = [math.comb(blanks, n) * math.comb(others, RACK_SIZE - n) for n in range(RACK_SIZE + 1)]
    cost = sum(count * _COST_OF_A_BLANK**n for n, count in enumerate(racks)) / sum(racks)
    share = min(2 / cost, 1) * (1 if suits_span_search(rules) else _SLOW_SEARCH_SHARE)
    return share if len(lexicon) >= _FEW_WORDS else share / 20


def _sample(work: Work[range, Samples], deals: range, advance: progress.Advance) -> Samples:
    """Play a training game for each number in `deals`, on all cores, and join the samples."""
    with Workers(None) as workers:
        results = workers.map(work, in_batches(deals, 1), advance)
        return np.concatenate([rows for _, rows in results])
