"""Reads a player's own list of words, which may hold phonies and alphagrams too."""

import logging
from collections.abc import Iterable
from pathlib import Path

from tilewright.errors import AmbiguousError, MalformedError, located, quoted
from tilewright.files.disk import MEGABYTE, FilePath, read_bytes
from tilewright.lexicon.reading import read_word_list
from tilewright.lexicon.recipes import spelled
from tilewright.lexicon.spelling import to_rows
from tilewright.lexicon.typed import typed_words
from tilewright.sheets.reading import is_workbook, read_sheets
from tilewright.sheets.writing import csv_bytes
from tilewright.tiles.layout import LONGEST_SIDE
from tilewright.tiles.tileset import TileSet

LARGEST_LIST = 32 * MEGABYTE
MOST_SAVED_WORDS = 500_000
_log = logging.getLogger("tilewright")


def read_saved_list(file: FilePath, tiles: TileSet) -> list[str]:
    with located(str(file)):
        words, notes = words_in(read_bytes(file, LARGEST_LIST, "a list"), Path(file).name, tiles)
    for note in notes:
        _log.warning(f"{file}: {note}.")
    return words


def checked_words(typed: Iterable[str], tiles: TileSet) -> list[str]:
    words = list(spelled(typed_words(typed), tiles))
    _, usable = to_rows("\n".join(words), tiles.alphabet, LONGEST_SIDE)
    if words and not usable.all():
        bad = quoted(words[usable.argmin()])
        raise MalformedError(f"{bad} is not 2 to {LONGEST_SIDE} letters. Mend it, or take it out")
    return sorted(words)


def words_in(content: bytes, name: str, tiles: TileSet) -> tuple[list[str], list[str]]:
    """Also what the reader has to say."""
    if is_workbook(content):
        sheets = read_sheets(content)
        if len(sheets) > 1:
            raise AmbiguousError("this workbook has several sheets. Save the one that is meant")
        content, name = csv_bytes(cells for one in sheets for _, cells in one.rows), "list.csv"
    if content.count(b"\n") > 2 * MOST_SAVED_WORDS:
        raise MalformedError(f"a saved list has at most {MOST_SAVED_WORDS:,} words")
    try:
        found = read_word_list(content, name, tiles)
    except MalformedError as error:  # the advice that follows is for installing a list
        error.cause = error.cause.split(". Mend it")[0].split(". For another")[0]
        raise
    return found.words.split("\n"), found.notes
