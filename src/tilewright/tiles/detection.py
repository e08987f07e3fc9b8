"""Works out which tile set and board a game record or word list uses, if the user chose none."""

import re
import unicodedata
from dataclasses import replace
from typing import TypeVar

from tilewright.errors import unknown_name
from tilewright.tiles.catalogue import canonical_name, layouts, tile_sets
from tilewright.tiles.layout import BoardLayout
from tilewright.tiles.tileset import TileSet

T = TypeVar("T", TileSet, BoardLayout)

# How the names of the usual word lists begin.
_LEXICON_NAME_PATTERNS = {
    "english": "csw|collins|sowpods|osw|nwl|nswl|twl|otcwl|owl|ospd|enable|open$",
    "catalan": r"disc\d",
    "dutch": r"dsw\d",
    "french": r"(fra|ods)\d",
    "german": r"rd\d|deutsch",
    "greek": "ellinik",
    "italian": "zinga",
    "norwegian": r"nsf(?![a-z])|norsk",
    "polish": "osps",
    "slovene": r"slv\d|.*slovenian",
    "spanish": r"file20\d\d|fise",
    "swedish": "saol|svensk",
    "turkish": "t[uü]rk[cç]e",
}


def mark_assumed(equipment: T) -> T:
    """Copy a tile set or board, flagged as a default that a record or word list may override."""
    marked = replace(equipment)
    object.__setattr__(marked, "assumed", True)
    return marked


def tile_set_for_lexicon(name: str) -> TileSet | None:
    """Return the tile set that a word list's name implies, such as French for ODS8."""
    for language, start in _LEXICON_NAME_PATTERNS.items():
        if re.match(f"{start}|.*{language}", name.lower()):
            return tile_sets()[language]
    return None


def detect_tiles_and_board(
    tiles: TileSet,
    layout: BoardLayout,
    *,
    tiles_name: str | None = None,
    board_name: str | None = None,
    list_name: str | None = None,
    letters: str = "",
    height: int | None = None,
) -> tuple[TileSet, BoardLayout]:
    """Return the tile set and board to read a record with.

    The user's own choice comes first, then the names in the record, and then whatever its word
    list, letters and number of rows imply. A name in a record is never opened as a file.
    """
    if layout.assumed:
        sized = "super" if height == layouts()["super"].height else "standard"
        layout = _get_by_name(layouts(), board_name or sized, "board", "--board")
    if not tiles.assumed:
        return tiles, layout
    if tiles_name:
        return _get_by_name(tile_sets(), tiles_name, "tile set", "--tiles"), layout
    likeliest = tile_set_for_lexicon(list_name or "") or tiles
    if likeliest == tile_sets()["english"] and layout == layouts()["super"]:
        likeliest = tile_sets()["super"]
    letters = unicodedata.normalize("NFKC", letters).upper().replace("Œ", "OE")
    used = {character for character in letters if character.isalpha()}
    longer = set(re.findall(r"[\[|]([^\[\]|]{2,8})[\]|]", letters))
    fitting = [
        option
        for option in (likeliest, *tile_sets().values())
        if used <= set("".join(option.alphabet.letters)) and longer <= set(option.alphabet.letters)
    ]
    if not fitting or likeliest in fitting:
        return likeliest, layout
    # Norwegian and Swedish share an alphabet, but differ in which letters have tiles.
    return min(fitting, key=lambda option: len(used - option.characters_on_tiles)), layout


def _get_by_name(known: dict[str, T], name: str, kind: str, option: str) -> T:
    if canonical_name(name) not in known:
        raise unknown_name(kind, name, list(known), f"Give its file with {option}.")
    return known[canonical_name(name)]
