"""Reads a player's own list of words, which may also hold phonies and alphagrams."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tilewright.errors import AmbiguousError, InputError, MalformedError, error_source, quoted
from tilewright.files.disk import MEGABYTE, FilePath, read_bytes
from tilewright.lexicon.readers.importer import read_word_list
from tilewright.lexicon.readers.zyzzyva_lists import is_search_or_quiz
from tilewright.lexicon.recipes import normalise_words
from tilewright.lexicon.typed_words import split_typed_words
from tilewright.lexicon.word_arrays import to_rows
from tilewright.sheets.workbooks import is_workbook, read_workbook
from tilewright.sheets.writer import csv_bytes
from tilewright.study.conditions import SearchSources
from tilewright.study.index import WordIndex
from tilewright.study.zyzzyva.documents import QUIZ_TAG, read_document
from tilewright.study.zyzzyva.quizzes import read_quiz
from tilewright.study.zyzzyva.searches import read_search
from tilewright.tiles.layout import MAX_BOARD_SIDE
from tilewright.tiles.tileset import TileSet

MAX_LIST_BYTES = 32 * MEGABYTE
MAX_SAVED_WORDS = 500_000
_log = logging.getLogger("tilewright")


class ParsedList(NamedTuple):
    words: list[str]
    notes: list[str]
    search: str = ""  # the search that found the words, if the file was Zyzzyva's search or quiz


def read_list_file(
    file: FilePath, index: WordIndex, sources: SearchSources, encoding: str | None
) -> ParsedList:
    """Read a list from a file, and log any notes about it as warnings."""
    with error_source(str(file)):
        content = read_bytes(file, MAX_LIST_BYTES, "a list")
        found = parse_saved_list(content, Path(file).name, index, sources, encoding)
    for note in found.notes:
        _log.warning(f"{file}: {note}.")
    return found


def parse_typed_words(typed: Iterable[str], tiles: TileSet) -> list[str]:
    """Return typed words in sorted order, refusing any that the tiles cannot spell."""
    words = list(normalise_words(split_typed_words(typed), tiles))
    _, usable = to_rows("\n".join(words), tiles.alphabet, MAX_BOARD_SIDE)
    if words and not usable.all():
        bad = quoted(words[usable.argmin()])
        raise MalformedError(f"{bad} is not 2 to {MAX_BOARD_SIDE} letters. Correct or remove it")
    return sorted(words)


def parse_saved_list(
    content: bytes, name: str, index: WordIndex, sources: SearchSources, encoding: str | None
) -> ParsedList:
    """Read the words of a text file or a workbook, or run a search that Zyzzyva saved."""
    if is_search_or_quiz(content):
        notes: list[str] = []
        top = read_document(content, encoding, notes)
        search = read_quiz(top).search if top.tag == QUIZ_TAG else read_search(top)
        if search is None:
            raise InputError("this quiz asks the cards that are due, and so has no list of words")
        words = index.words(search.run(index, sources).ids)
        return ParsedList(words, [*notes, *search.notes], str(search))
    if is_workbook(content):
        sheets = [sheet for sheet in read_workbook(content) if not sheet.hidden]
        if len(sheets) > 1:
            raise AmbiguousError("this workbook has several sheets. Save the one you want as CSV")
        content = csv_bytes(cells for sheet in sheets for _, cells in sheet.rows)
        name, encoding = "list.csv", "utf-8"
    found = read_word_list(
        content, name, index.tiles, encoding, for_study=True, max_words=MAX_SAVED_WORDS
    )
    return ParsedList(found.words.split("\n"), found.notes)
