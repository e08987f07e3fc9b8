"""Works out a word list's tile set and standard spelling from its name in a record or position."""

import re

from tilewright.lexicon.registry import find_metadata
from tilewright.tiles.detection import mark_assumed, tile_set_for_lexicon
from tilewright.tiles.tileset import TileSet

# The published lists that other programs keep under these names.
_PUBLISHED = re.compile(
    r"(CSW|NWL|NSWL|TWL|OSPD|OSW|DISC|DSW|FILE|FISE|FRA|NSF|OSPS|RD|SLV)\d{1,4}X?"
)


def published_name(name: str) -> str | None:
    """Return a published list's name as other programs spell it, or None for any other list."""
    return name.upper() if _PUBLISHED.fullmatch(name.upper()) else None


def tiles_of_lexicon(name: str) -> TileSet | None:
    """Return the tile set that a word list's name implies, or else that of the installed list."""
    if not name:
        return None
    if implied := tile_set_for_lexicon(name):
        return mark_assumed(implied)
    metadata = find_metadata(name)
    return mark_assumed(TileSet.from_dict(metadata.tiles)) if metadata else None
