"""Works out what kind of file a word list is in, and reads it."""

import re
import zlib
from pathlib import PurePath

from tilewright.errors import MalformedError
from tilewright.files.disk import MEGABYTE
from tilewright.files.text import decode
from tilewright.lexicon import graph_files, text_lists
from tilewright.lexicon.graph import MOST_WORDS
from tilewright.lexicon.library import LARGEST_FILE
from tilewright.lexicon.word_list import Entry, WordList, gather
from tilewright.tiles.catalogue import tile_sets
from tilewright.tiles.implied import tile_set_for_list
from tilewright.tiles.tileset import TileSet

_KIND = "a word list"


def read_word_list(
    content: bytes, file_name: str, tiles: TileSet | None, *, skip_bad: bool = False
) -> WordList:
    name = PurePath(file_name.lower().removesuffix(".gz"))
    if content.startswith(b"\x1f\x8b"):
        content = _unzipped(content)
    if content.startswith(b"PK\x03\x04"):
        raise MalformedError("this is a ZIP archive or a workbook. Unpack it, or save it as CSV")
    notes: list[str] = []
    implied = None if tiles else tile_set_for_list(name.stem)
    if implied and implied.name != "english":
        notes.append(f"its name suggests the {implied.name} tiles; --tiles chooses others")
        tiles = implied
    if name.suffix in (".kwg", ".kbwg", ".dawg"):
        alphabet = (tiles or tile_sets()["english"]).alphabet
        if name.suffix == ".dawg":
            words = graph_files.words_of_dawg(content, alphabet)
        else:
            words = graph_files.words_of_kwg(content, alphabet, big=name.suffix == ".kbwg")
        if not (tiles or implied or (name.suffix == ".dawg" and content[0])):
            notes.append("it does not name its alphabet, so English is assumed; see --tiles")
        entries = [Entry(word, "", None) for word in words]
    else:
        entries = _entries(decode(content, _KIND, None, notes), name.suffix, notes)
    found = gather(entries, tiles, skip_bad=skip_bad)
    found.notes[:0] = notes
    return found


def _entries(text: str, suffix: str, notes: list[str]) -> list[Entry]:
    if text.count("\n") > 2 * MOST_WORDS:
        raise MalformedError(f"a word list may have at most {MOST_WORDS:,} words")
    if suffix == ".json" or re.match(r'\s*+[\[{]\s*+["\[{]', text):
        return text_lists.entries_of_json(text)
    if suffix in (".csv", ".tsv"):
        return text_lists.entries_of_rows(text, notes)
    return text_lists.entries_of_text(text, notes)


def _unzipped(content: bytes) -> bytes:
    unzipper = zlib.decompressobj(wbits=31)
    try:
        plain = unzipper.decompress(content, LARGEST_FILE + 1)
    except zlib.error:
        raise MalformedError("this gzip file is damaged") from None
    if len(plain) > LARGEST_FILE:
        raise MalformedError(f"it unpacks to over {LARGEST_FILE // MEGABYTE} MB, the limit")
    if not unzipper.eof or unzipper.unused_data.strip(b"\0"):
        raise MalformedError("this gzip file is cut short, or holds several files. Unpack it first")
    return plain
