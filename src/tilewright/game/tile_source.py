"""Where drawn tiles come from. The referee is given a source, so tests can choose the draws."""

from collections.abc import Callable
from random import Random

from tilewright.game.events import Tiles

# Called with the seat that draws, the tiles in the bag, and how many of them to return.
TileSource = Callable[[int, Tiles, int], Tiles]


def draw_at_random(chance: Random, _seat: int, bag: Tiles, count: int) -> Tiles:
    """Draw tiles at random. Bind `chance` with `functools.partial` to get a `TileSource`."""
    return tuple(chance.sample(bag, count))
