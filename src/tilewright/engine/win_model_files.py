"""Finds the model that estimates win chances for a word list."""

import struct

from tilewright.engine.identity import trained_win_model_file
from tilewright.engine.quick_values import bundled_values_suit, quick_values
from tilewright.engine.win_model import WinModel, bundled_win_model
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.tileset import TileSet


def default_win_model(lexicon: Lexicon, tiles: TileSet) -> WinModel:
    """Return a word list's installed win model, or else the bundled or a quickly trained one."""
    if (trained := trained_win_model_file(lexicon, tiles)).exists():
        return WinModel.read(trained)
    if bundled_values_suit(lexicon, tiles):
        return bundled_win_model()
    return WinModel(tuple(struct.iter_unpack("4d", quick_values(lexicon, tiles)["wins"])))
