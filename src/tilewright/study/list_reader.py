"""Reads a player's own list of words, which may hold phonies and alphagrams too."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tilewright.errors import AmbiguousError, InputError, MalformedError, error_source, quoted
from tilewright.files.disk import MEGABYTE, FilePath, read_bytes
from tilewright.lexicon.readers.importer import read_word_list
from tilewright.lexicon.readers.zyzzyva_lists import is_search_or_quiz
from tilewright.lexicon.recipes import normalise_words
from tilewright.lexicon.typed_words import split_typed_words
from tilewright.lexicon.word_arrays import to_rows
from tilewright.sheets.workbooks import is_workbook, read_workbook
from tilewright.sheets.writer import csv_bytes
from tilewright.study.zyzzyva.documents import QUIZ_TAG, read_document
from tilewright.study.zyzzyva.quizzes import read_quiz
from tilewright.study.zyzzyva.searches import read_search
from tilewright.tiles.layout import MAX_BOARD_SIDE
from tilewright.tiles.tileset import TileSet

if TYPE_CHECKING:
    from tilewright.study.words import Words

MAX_LIST_BYTES = 32 * MEGABYTE
MAX_SAVED_WORDS = 500_000
_log = logging.getLogger("tilewright")


class ParsedList(NamedTuple):
    words: list[str]
    notes: list[str]
    search: str = ""  # that found them, if the file was a saved search or quiz


def read_saved_list(file: FilePath, words: "Words", encoding: str | None = None) -> ParsedList:
    """Read a list from a file, and log what its reader has to say."""
    with error_source(str(file)):
        found = parse_saved_list(
            read_bytes(file, MAX_LIST_BYTES, "a list"), Path(file).name, words, encoding
        )
    for note in found.notes:
        _log.warning(f"{file}: {note}.")
    return found


def parse_typed_words(typed: Iterable[str], tiles: TileSet) -> list[str]:
    words = list(normalise_words(split_typed_words(typed), tiles))
    _, usable = to_rows("\n".join(words), tiles.alphabet, MAX_BOARD_SIDE)
    if words and not usable.all():
        bad = quoted(words[usable.argmin()])
        raise MalformedError(f"{bad} is not 2 to {MAX_BOARD_SIDE} letters. Mend it, or take it out")
    return sorted(words)


def parse_saved_list(
    content: bytes, name: str, words: "Words", encoding: str | None = None
) -> ParsedList:
    """Read the words of a text or a workbook, or run the search that Zyzzyva saved there."""
    if is_search_or_quiz(content):
        return _run_saved_search(content, words, encoding)
    if is_workbook(content):
        sheets = [sheet for sheet in read_workbook(content) if not sheet.hidden]
        if len(sheets) > 1:
            raise AmbiguousError("this workbook has several sheets. Save the one that is meant")
        content = csv_bytes(cells for one in sheets for _, cells in one.rows)
        name, encoding = "list.csv", "utf-8"
    tiles = words.lexicon._tiles
    try:
        found = read_word_list(
            content, name, tiles, encoding, for_study=True, most_words=MAX_SAVED_WORDS
        )
    except MalformedError as error:  # this advice is for installing a list
        advice = r" For another language, name its --tiles\.| Mend it.*"
        error.cause = re.sub(advice, "", error.cause).rstrip(".")
        raise
    return ParsedList(found.words.split("\n"), found.notes)


def _run_saved_search(content: bytes, words: "Words", encoding: str | None) -> ParsedList:
    notes: list[str] = []
    top = read_document(content, encoding, notes)
    search = read_quiz(top).search if top.tag == QUIZ_TAG else read_search(top)
    if search is None:
        raise InputError("this quiz asks the cards that are due, and so has no list of words")
    found = words._index.words(search.run(words._index, words._sources).ids)
    return ParsedList(found, [*notes, *search.notes], str(search))
