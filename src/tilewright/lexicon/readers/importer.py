"""Works out what kind of file a word list is in, and reads it."""

import gzip
import io
import re
import zlib
from pathlib import PurePath

from tilewright.errors import MalformedError
from tilewright.files import code_pages
from tilewright.files.disk import MEGABYTE
from tilewright.files.text import decode_text
from tilewright.lexicon.graph import MAX_WORDS
from tilewright.lexicon.models import MAX_WORD_LIST_BYTES
from tilewright.lexicon.readers import graph_files, text_lists, zyzzyva_lists
from tilewright.lexicon.readers.entries import ParsedEntry, ParsedWordList, build_word_list
from tilewright.lexicon.readers.entry_count import count_entries
from tilewright.tiles.detection import tile_set_for_lexicon
from tilewright.tiles.tileset import TileSet
from tilewright.wording import option_name

_WORD_WITH_ACCENT = re.compile(rb'(?:\A|[\r\n])[ \t"]*+[A-Za-z]*+[\x80-\xff]')


def read_word_list(
    content: bytes,
    file_name: str,
    tiles: TileSet | None,
    encoding: str | None = None,
    *,
    skip_bad: bool = False,
    for_study: bool = False,
    max_words: int = MAX_WORDS,
) -> ParsedWordList:
    """Read a word list in any supported format. A list `for_study` may be of alphagrams."""
    name = PurePath(file_name.lower().removesuffix(".gz"))
    if content.startswith(b"\x1f\x8b"):
        content = _gunzip(content)
    if content.startswith(b"PK\x03\x04"):
        raise MalformedError("this is a ZIP archive or a workbook. Unpack it, or save it as CSV")
    implied = None if tiles else tile_set_for_lexicon(name.stem)
    if kind := graph_files.graph_kind(content, name.suffix):
        return graph_files.read_graph(content, kind, tiles, implied)
    if zyzzyva_lists.is_search_or_quiz(content):
        raise MalformedError(
            "this is not a word list, but a search or a quiz that Zyzzyva saved. Import it into "
            "your studies"
        )
    if len(content) > 2 * max_words and count_entries(content) > max_words:
        what = "a saved list" if for_study else "a word list"
        raise MalformedError(f"{what} may have at most {max_words:,} words, on as many lines")
    notes: list[str] = []
    pages = _code_pages(content, tiles or implied)
    text = decode_text(content, "a word list", encoding, notes, code_pages=pages)
    doubt = notes[0] if notes and not encoding else ""
    if implied and implied.name != "english":
        option = option_name("tiles")
        notes.append(f"its name suggests the {implied.name} tiles; {option} chooses others")
        tiles = implied
    entries = _parse_entries(text, name.suffix, notes)
    found = build_word_list(
        entries, tiles, doubt, skip_bad=skip_bad, alphagrams=for_study, for_study=for_study
    )
    found.notes[:0] = notes
    return found


def _code_pages(content: bytes, tiles: TileSet | None) -> code_pages.CodePages:
    """Return the code pages to try. Accents only in the definitions imply a Western code page."""
    if tiles:
        return code_pages.for_letters(tiles.alphabet.letters)
    is_english = content.isascii() or not _WORD_WITH_ACCENT.search(content)
    return code_pages.WESTERN if is_english else code_pages.OF_BUILT_IN_TILES


def _parse_entries(text: str, suffix: str, notes: list[str]) -> list[ParsedEntry]:
    if text.count("\n") > 2 * MAX_WORDS:
        raise MalformedError(f"a word list may have at most {MAX_WORDS:,} words")
    if suffix == ".json" or re.match(r'\s*+[\[{]\s*+["\[{]', text):
        return text_lists.parse_json_list(text)
    if entries := zyzzyva_lists.parse_zyzzyva_list(text, notes):
        return entries
    if suffix in (".csv", ".tsv"):
        return text_lists.parse_table(text, notes)
    return text_lists.parse_text(text, notes)


def _gunzip(content: bytes) -> bytes:
    """Decompress gzip in chunks, so that memory never holds two copies of the result."""
    plain = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(content)) as file:
            while piece := file.read(MEGABYTE):
                if plain.write(piece) and plain.tell() > MAX_WORD_LIST_BYTES:
                    limit = MAX_WORD_LIST_BYTES // MEGABYTE
                    raise MalformedError(f"it unpacks to over {limit} MB, the limit")
    except EOFError:
        raise MalformedError("this gzip file is cut short") from None
    except (zlib.error, gzip.BadGzipFile):
        raise MalformedError("this gzip file is damaged") from None
    return plain.getvalue()
