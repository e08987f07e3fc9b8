"""Finds a tile set or a board by name, or reads one from a file."""

import os
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from tilewright.errors import MalformedError, located, quoted, unknown_name
from tilewright.files.disk import MEGABYTE, FilePath, read_bytes
from tilewright.files.fields import parse_toml
from tilewright.files.text import decode, read_text
from tilewright.tiles.alphabet import BLANK, Alphabet
from tilewright.tiles.layout import PLAIN, Layout, Square
from tilewright.tiles.tileset import TileSet

T = TypeVar("T", TileSet, Layout)

# What other programs call them in game records.
_OTHER_NAMES = {
    "standard15": "standard",
    "crosswordgame": "standard",
    "standard21": "super",
    "supercrosswordgame": "super",
    "english_super": "super",
}
# How the names of the usual word lists begin.
_LIST_NAMES = {
    "english": "csw|collins|sowpods|osw|nwl|twl|otcwl|owl|ospd|enable|open$",
    "catalan": r"disc\d",
    "dutch": r"dsw\d",
    "french": r"(fra|ods)\d",
    "german": r"rd\d|deutsch",
    "polish": "osps",
    "spanish": r"file20\d\d|fise",
}


@cache
def tile_sets() -> dict[str, TileSet]:
    return {name: TileSet.from_table(table, name) for name, table in _built_in("tiles").items()}


@cache
def layouts() -> dict[str, Layout]:
    return {name: Layout.from_table(table, name) for name, table in _built_in("boards").items()}


def usual_name(name: str) -> str:
    return _OTHER_NAMES.get(name.lower(), name.lower())


def assumed(equipment: T) -> T:
    """A copy marked as only a default, which gives way to what a record or word list says.
    A set or board that is derived from it does not inherit the mark."""
    marked = replace(equipment)
    object.__setattr__(marked, "assumed", True)
    return marked


def tile_set_for_list(name: str) -> TileSet | None:
    """The tiles that a word list's name implies, if it does."""
    named = (key for key, form in _LIST_NAMES.items() if re.match(f"{form}|.*{key}", name.lower()))
    return tile_sets().get(next(named, ""))


def equipment_for(
    tiles: TileSet,
    layout: Layout,
    *,
    tiles_name: str | None = None,
    board_name: str | None = None,
    list_name: str | None = None,
    letters: str = "",
    height: int | None = None,
) -> tuple[TileSet, Layout]:
    """The tiles and board of a record: those that the user chose, or those that it names, or
    those that its word list, letters and height imply. A name is never taken for a file."""
    if layout.assumed:
        sized = "super" if height == layouts()["super"].height else "standard"
        layout = _named(layouts(), board_name or sized, "board", "--board")
    if not tiles.assumed:
        return tiles, layout
    if tiles_name:
        return _named(tile_sets(), tiles_name, "tile set", "--tiles"), layout
    likeliest = tile_set_for_list(list_name or "") or tiles
    if likeliest == tile_sets()["english"] and layout == layouts()["super"]:
        likeliest = tile_sets()["super"]
    used = {character for character in letters.upper() if character.isalpha()}
    longer = set(re.findall(r"[\[|]([^\[\]|]{2,8})[\]|]", letters.upper()))
    fitting = (
        one
        for one in (likeliest, *tile_sets().values())
        if used <= set("".join(one.alphabet.letters)) and longer <= set(one.alphabet.letters)
    )
    return next(fitting, likeliest), layout


def _named(known: dict[str, T], name: str, kind: str, option: str) -> T:
    if usual_name(name) not in known:
        raise unknown_name(kind, name, list(known), f"Give its file with {option}.")
    return known[usual_name(name)]


def is_file_name(name: FilePath) -> bool:
    return os.path.isfile(name) or bool(re.search(r"[./\\]", os.fspath(name)))


def load_tile_set(name: FilePath) -> TileSet:
    if known := tile_sets().get(usual_name(os.fspath(name))):
        return known
    if not is_file_name(name):
        names = list(tile_sets())
        raise unknown_name("tile set", str(name), names, f"Name a file, or: {', '.join(names)}.")
    with located(str(name)):
        text = decode(read_bytes(name, MEGABYTE, "a tile set"), "a tile set", alphabets=alphabets())
        if Path(name).suffix.lower() == ".toml":
            return TileSet.from_table(parse_toml(text), Path(name).stem)
        return parse_tile_rows(text, Path(name).stem)


def load_layout(name: FilePath) -> Layout:
    if known := layouts().get(usual_name(os.fspath(name))):
        return known
    if not is_file_name(name):
        names = list(layouts())
        raise unknown_name("board", str(name), names, f"Name a file, or: {', '.join(names)}.")
    with located(str(name)):
        text = read_text(name, MEGABYTE, "a board")
        if Path(name).suffix.lower() == ".toml":
            return Layout.from_table(parse_toml(text), Path(name).stem)
        return parse_layout(text, Path(name).stem)


def alphabets() -> list[str]:
    return ["".join(tiles.alphabet.letters) for tiles in tile_sets().values()]


def parse_tile_rows(text: str, name: str) -> TileSet:
    """Rows of tile, blank form, count, points and vowel flag. A heading may come first."""
    from tilewright.files.rows import read_rows

    letters: list[str] = []
    forms: list[str] = []
    vowels: set[str] = set()
    counts, points, blanks = [], [], None
    for line, row in read_rows(text):
        cells = row[next(at for at, cell in enumerate(row) if cell) :]
        numbers = [_whole_number(cell) for cell in cells[2:5]]
        values = [number for number in numbers if number is not None]
        started = letters or blanks is not None
        is_total = cells[0].lower() in ("total", "totals", "sum") and cells[1:2] in ([], [""])
        if cells[0].startswith("#") or is_total or not (started or values):
            continue
        if len(values) != 3 or values[2] > 1:
            raise MalformedError(
                f"{quoted(','.join(cells))} should be a tile, its form as a blank, its count, "
                "its points and 1 for a vowel or 0, as in A,a,9,1,1",
                line=line,
            )
        if cells[0] == BLANK:
            if values[1] or blanks is not None:
                raise MalformedError("list the blank once, worth 0 points", line=line)
            blanks = values[0]
            continue
        same = cells[0] == cells[1]
        with located(line=line):
            one = Alphabet.of([cells[0].upper()]) if same else Alphabet((cells[0],), (cells[1],))
        if one.letters[0] in letters:
            raise MalformedError(f"the tile {quoted(cells[0])} is listed twice", line=line)
        letters += one.letters
        forms += one.blank_forms
        counts.append(values[0])
        points.append(values[1])
        vowels.update(one.letters * values[2])
    if not letters:
        raise MalformedError("this is not a tile set: it has no row like A,a,9,1,1")
    alphabet = Alphabet(tuple(letters), tuple(forms))
    return TileSet(name, alphabet, tuple(counts), tuple(points), frozenset(vowels), blanks or 0)


def parse_layout(text: str, name: str) -> Layout:
    """The starting row and column, counted from 0, and then a line for each row."""
    heading = re.search(r"^[ \t]*([0-9]{1,2})[ \t]*[,; \t][ \t]*([0-9]{1,2})[ \t]*$", text, re.M)
    if not heading:
        raise MalformedError("a board starts with its starting row and column, as in 7, 7", line=1)
    rows = text[heading.end() :].strip("\n").split("\n")
    widest = max(map(len, rows))
    solid = [row for row in rows if row.strip() or len(row) == widest]
    rows = solid if len(solid) == widest else rows  # a stray empty line in a square board
    # Editors trim or add spaces at the ends of lines, so a square board is assumed if it fits.
    marked = max(len(row.rstrip()) for row in rows)
    even = len(set(map(len, rows))) == 1 and (marked == len(rows[0]) or marked != len(rows))
    width = min(len(rows[0]) if even else max(marked, len(rows)), 100)
    squares = tuple(row.rstrip().ljust(width).replace(" ", PLAIN) for row in rows[:100])
    return Layout(name, squares, Square(int(heading[1]), int(heading[2])))


def _whole_number(cell: str) -> int | None:
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return int(number) if 0 <= number < 10_000 and number.is_integer() else None


def _built_in(kind: str) -> dict[str, Any]:
    return parse_toml((Path(__file__).parent / "data" / f"{kind}.toml").read_text("utf-8"))
