"""Exports search results as files, and builds the newcomer's sheet of short words."""

from dataclasses import fields

from tilewright.errors import InputError
from tilewright.reports.page import HookedWord, Page, WordBlock
from tilewright.reports.rendering import render_document
from tilewright.sheets.writer import csv_bytes, xlsx_bytes
from tilewright.study.entries import WordEntry, marked_words
from tilewright.study.pages import printable_list_page, with_hooks
from tilewright.study.words import Words

MEDIA_TYPES = {
    "txt": "text/plain",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
}
MAX_PRINTED_WORDS = 20_000
MAX_SPREADSHEET_WORDS = 100_000
_HEAVY_TILE_POINTS = 8  # a tile worth this much or more is hard to play


def newcomers_sheet(words: Words) -> Page:
    """Build a page of two-letter words with hooks, threes, and fours with heavy tiles or vowels."""
    tiles = words.lexicon._tiles
    pairs = zip(tiles.alphabet.letters, tiles.points, strict=True)
    heavy = [letter for letter, points in pairs if points >= _HEAVY_TILE_POINTS]

    def block(title: str, query: str) -> WordBlock:
        return WordBlock(title, [HookedWord(x.word + x.mark) for x in words.entries(query)])

    twos = list(map(with_hooks, words.entries("length:2")))
    blocks = [
        WordBlock("Two letters, with the letters that can go before and after", twos),
        block("Three letters", "length:3"),
        *(block(f"Four letters, with {x}", f"length:4 includes:{x}") for x in heavy[:4]),
        block("Four letters, three of them vowels", "length:4 vowels:3+"),
    ]
    title = f"Short words of the {words.lexicon.name} word list"
    return Page(title, [block for block in blocks if block.words])


def export_search(words: Words, query: str, sort: str, form: str) -> bytes:
    """Run a search, and return its words as a file in the format txt, csv, xlsx or html."""
    if form not in MEDIA_TYPES:
        raise InputError(f"words are saved as .{', .'.join(MEDIA_TYPES)}")
    hits = words._find(query, sort)
    if form == "txt":
        marked = marked_words(words._index, hits.ids, words._mark)
        return "".join(f"{word}\n" for word in marked).encode()
    check_word_count(len(hits.ids), MAX_PRINTED_WORDS if form == "html" else MAX_SPREADSHEET_WORDS)
    entries = words._entries(hits)
    if form == "html":
        title = f"Words of the {words.lexicon.name} word list"
        return render_document(title, printable_list_page(query, entries)).encode()
    names = [field.name for field in fields(WordEntry) if not field.name.startswith("drops")]
    rows = [[name.replace("_", " ").capitalize() for name in names]]
    rows += ([getattr(entry, name) for name in names] for entry in entries)
    return csv_bytes(rows) if form == "csv" else xlsx_bytes({"Words": rows})


def check_word_count(count: int, limit: int) -> None:
    if count > limit:
        cause = f"this finds {count:,} words, and the limit here is {limit:,}. Save as text"
        raise InputError(cause)
