"""The built-in tile sets and boards, and loading either kind by name or from a file."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from tilewright.errors import error_source, unknown_name
from tilewright.files.code_pages import WESTERN, for_letters
from tilewright.files.disk import MEGABYTE, FilePath
from tilewright.files.documents import parse_toml
from tilewright.files.text import code_pages_like, read_text
from tilewright.tiles.layout import BoardLayout
from tilewright.tiles.parsers import parse_layout, parse_quackle_alphabet, parse_tile_rows
from tilewright.tiles.tileset import TileSet

QUACKLE_ALPHABET = ".quackle_alphabet"
# The names that other programs give to tile sets and boards in game records.
_ALIASES = {
    "standard15": "standard",
    "crosswordgame": "standard",
    "standard21": "super",
    "supercrosswordgame": "super",
    "english_super": "super",
    "slovenian": "slovene",
}


@cache
def tile_sets() -> dict[str, TileSet]:
    return {name: TileSet.from_dict(table, name) for name, table in _built_in("tiles").items()}


@cache
def layouts() -> dict[str, BoardLayout]:
    return {name: BoardLayout.from_dict(table, name) for name, table in _built_in("boards").items()}


def canonical_name(name: str) -> str:
    """Return Tilewright's name for a tile set or board that other programs name otherwise."""
    return _ALIASES.get(name.lower(), name.lower())


def name_in_records(tiles: TileSet) -> str:
    """Return the name that GCG and CGP use for a tile set."""
    return "english_super" if tiles == tile_sets()["super"] else tiles.name


def is_file_name(name: FilePath) -> bool:
    return os.path.isfile(name) or bool(re.search(r"[./\\]", os.fspath(name)))


def load_tile_set(name: FilePath, encoding: str | None = None) -> TileSet:
    """Load a built-in tile set by name, or read one from a file.

    `encoding` is the encoding of the word list that goes with the tiles. It is also tried for a
    tile file that is not Unicode.
    """
    if known := tile_sets().get(canonical_name(os.fspath(name))):
        return known
    if not is_file_name(name):
        names = list(tile_sets())
        raise unknown_name("tile set", str(name), names, f"Name a file, or: {', '.join(names)}.")
    with error_source(str(name)):
        stem, suffix = Path(name).stem, Path(name).suffix.lower()
        like = next((x for language, x in tile_sets().items() if language in stem.lower()), None)
        usual = for_letters(like.alphabet.letters) if like else WESTERN
        text = read_text(name, MEGABYTE, "a tile set", code_pages=code_pages_like(encoding, usual))
        if suffix == ".toml":
            return TileSet.from_dict(parse_toml(text), stem)
        if suffix == QUACKLE_ALPHABET:
            return parse_quackle_alphabet(text, stem)
        return parse_tile_rows(text, stem)


def load_layout(name: FilePath) -> BoardLayout:
    if known := layouts().get(canonical_name(os.fspath(name))):
        return known
    if not is_file_name(name):
        names = list(layouts())
        raise unknown_name("board", str(name), names, f"Name a file, or: {', '.join(names)}.")
    with error_source(str(name)):
        text = read_text(name, MEGABYTE, "a board")
        if Path(name).suffix.lower() == ".toml":
            return BoardLayout.from_dict(parse_toml(text), Path(name).stem)
        return parse_layout(text, Path(name).stem)


def _built_in(kind: str) -> dict[str, Any]:
    return parse_toml((Path(__file__).parent / "data" / f"{kind}.toml").read_text("utf-8"))
