"""Plays static games, and gathers the samples that training learns from."""

from dataclasses import dataclass
from threading import Event

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.encoding import encode_end_rules
from tilewright.engine.movegen_tables import load_movegen_tables
from tilewright.game.rules import Rules
from tilewright.kernel.selfplay import sample_leads, sample_racks
from tilewright.lexicon.lexicon import Lexicon

Samples = NDArray[np.int32]


@dataclass(frozen=True)
class SelfPlaySampler:
    """Generates training samples by self-play. It can be pickled, to be sent to a cluster."""

    lexicon: Lexicon
    rules: Rules
    leaves: NDArray[np.int16]
    seed: int

    def racks(self, deals: range, _: Event, *, per_board: int, boards: int) -> Samples:
        """Sample (rack's index, best equity) rows by self-play, at most `boards` boards a game."""
        rows = np.empty((len(deals) * boards * per_board, 2), np.int32)
        tables = load_movegen_tables(self.lexicon, self.rules, with_spans=True)
        end_rules = encode_end_rules(self.rules)
        count = sample_racks(tables, end_rules, self.leaves, self.seed, deals, per_board, rows)
        return rows[:count]

    def turns(self, deals: range, _: Event) -> Samples:
        """Return a self-play row for each turn: bag, lead, both racks' values and final lead."""
        rows = np.empty((len(deals) * (self.rules.tiles.size + 50), 5), np.int32)
        tables = load_movegen_tables(self.lexicon, self.rules, with_spans=True)
        end_rules = encode_end_rules(self.rules)
        return rows[: sample_leads(tables, end_rules, self.leaves, self.seed, deals, rows)].copy()
