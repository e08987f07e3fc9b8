"""Finds the win model of a word list."""

import struct

from tilewright.engine.identity import trained_win_model_file
from tilewright.engine.quick_values import bundled_values_suit, quick_values
from tilewright.engine.win_model import WinModel, bundled_win_model
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.tileset import TileSet


def default_win_model(lexicon: Lexicon, tiles: TileSet) -> WinModel:
    """Return the model that is installed for this list, or the bundled one, or a quick one."""
    if (trained := trained_win_model_file(lexicon, tiles)).exists():
        return WinModel.read(trained)
    if bundled_values_suit(lexicon, tiles):
        return bundled_win_model()
    return WinModel(tuple(struct.iter_unpack("4d", quick_values(lexicon, tiles)["wins"])))
