"""Parses word lists that are saved as plain text, as CSV or TSV, or as JSON."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from tilewright.errors import AmbiguousError, MalformedError, quoted
from tilewright.files.delimited import read_delimited
from tilewright.files.documents import parse_json
from tilewright.lexicon.readers.entries import ParsedEntry

_WORD_HEADINGS = ("word", "words", "entry", "headword", "spelling", "term")
_DEFINITION_HEADINGS = ("definition", "definitions", "def", "meaning", "gloss")
# A playability figure may come first, and a mark such as # may show the word's source.
_LINE = re.compile(r'(?:[0-9][0-9.]*+\s++)?"?(\S+?)"?[#$+*^]{0,3}(?:\s++(.*))?')
_WORD = re.compile(r"(?:[^\W\d_]|[·•\[\]])++")
_DELIMITED = re.compile(r'\s*+"?\w*+"?[,;]|\w*+\t\w++\t')
_MAX_TITLE_LINES = 8


def parse_text(text: str, notes: list[str]) -> list[ParsedEntry]:
    lines = text.split("\n")
    sample = [line for line in lines[:200] if line.strip()]
    if sum(bool(_DELIMITED.match(line)) for line in sample) > len(sample) / 2:
        return parse_table(text, notes)
    entries = []
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        if line.isalpha():
            entries.append(ParsedEntry(line, "", number))
        elif line and not line.startswith("#") and (found := _LINE.fullmatch(line)):
            entries.append(ParsedEntry(found[1], found[2] or "", number))
    entries = _without_title(entries, lines, notes)
    return _several_to_a_line(entries) or _keep_phrases_whole(entries)


def parse_table(text: str, notes: list[str]) -> list[ParsedEntry]:
    rows = [(line, cells) for line, cells in read_delimited(text) if not cells[0].startswith("#")]
    for at, (_, cells) in enumerate(rows[:_MAX_TITLE_LINES]):
        headings = [cell.lower() for cell in cells]
        words = [place for place, name in enumerate(headings) if name in _WORD_HEADINGS]
        meanings = [place for place, name in enumerate(headings) if name in _DEFINITION_HEADINGS]
        if words and (meanings or _is_heading(cells[words[0]], rows[at + 1 : at + 50], words[0])):
            return _from_columns(rows[at + 1 :], words[0], meanings[0] if meanings else None)
    wordy: Counter[int] = Counter()
    for _, cells in rows[:500]:
        wordy.update(place for place, cell in enumerate(cells) if _WORD.fullmatch(cell))
    if len(rows) == 1 and len(wordy) == len(rows[0][1]) > 2:
        return [ParsedEntry(cell, "", rows[0][0]) for cell in rows[0][1]]
    columns = sorted(place for place, count in wordy.items() if count > 0.9 * max(wordy.values()))
    if len(columns) > 1:
        raise AmbiguousError(
            f"columns {columns[0] + 1} and {columns[1] + 1} both hold single words. "
            "Add a heading row that calls one of them 'word'"
        )
    column = columns[0] if columns else 0
    numbers = [_count_numbers(cells) for _, cells in (*rows[:2], *rows[-1:])]
    if len(rows) > 1 and numbers[0] < numbers[1] == numbers[-1]:
        notes.append(f"line {rows.pop(0)[0]} was taken for headings")
    entries = _from_columns(rows, column, column + 1)
    return _without_title(entries, text.split("\n"), notes)


def parse_json_list(text: str) -> list[ParsedEntry]:
    document = parse_json(text)
    if isinstance(document, dict):
        inner = [value for value in document.values() if isinstance(value, list | dict)]
        named = _field(document, ("words", "entries"))
        if len(inner) == 1 and len(document) < 20 and len(inner[0]) > 1:
            document = inner[0]
        elif isinstance(named, list | dict) and len(document) < 20:
            document = named
    if isinstance(document, dict):
        pairs = _json_table(document)
    elif isinstance(document, list):
        pairs = [_json_item(item, number) for number, item in enumerate(document, 1)]
    else:
        raise MalformedError("this JSON is neither a list of words nor a table of definitions")
    return [
        ParsedEntry(unicodedata.normalize("NFC", word), _json_definition(meaning), None)
        for word, meaning in pairs
        if word.strip()
    ]


def _json_table(table: dict[str, object]) -> list[tuple[str, object]]:
    """Read a map of words to definitions, or of lengths, initials or alphagrams to words."""
    if len({type(value) for value in table.values() if value is not None} - {float}) > 1:
        raise MalformedError("this JSON is not a word list: its values are of several kinds")
    groups = [(key, value) for key, value in table.items() if isinstance(value, list)]
    grouped = [(key.upper(), word) for key, words in groups for word in words]
    if grouped and all(
        isinstance(word, str)
        and (len(key) < 2 or key.isdigit() or sorted(key) == sorted(word.upper()))
        for key, word in grouped
    ):
        return [(word, None) for _, word in grouped]
    return [(word, value) for word, value in table.items() if value is not False]


def _json_item(item: object, number: int) -> tuple[str, object]:
    word, meaning = item, None
    if isinstance(item, dict):
        word, meaning = _field(item, _WORD_HEADINGS), _field(item, _DEFINITION_HEADINGS)
    elif isinstance(item, list) and len(item) == 2:
        word, meaning = item
    if not isinstance(word, str):
        raise MalformedError(f"item {number}, {quoted(item)}, is not a word and has no 'word' key")
    return word, meaning


def _json_definition(meaning: object) -> str:
    if isinstance(meaning, dict):
        meaning = _field(meaning, _DEFINITION_HEADINGS)
    senses = meaning if isinstance(meaning, list) else [meaning]
    text = " / ".join(sense for sense in senses if isinstance(sense, str))
    return text.encode(errors="replace").decode()  # JSON may hold lone surrogates


def _field(table: dict[str, object], names: tuple[str, ...]) -> object:
    return next((value for key, value in table.items() if key.strip().lower() in names), None)


def _from_columns(
    rows: list[tuple[int, list[str]]], word: int, meaning: int | None
) -> list[ParsedEntry]:
    def cell(cells: list[str], place: int | None) -> str:
        return cells[place] if place is not None and place < len(cells) else ""

    return [
        ParsedEntry(cell(cells, word) or " ".join(cells), cell(cells, meaning), n)
        for n, cells in rows
    ]


def _count_numbers(cells: list[str]) -> int:
    return sum(bool(re.fullmatch(r"[-0-9.,%]+", cell)) for cell in cells)


def _is_heading(cell: str, below: list[tuple[int, list[str]]], place: int) -> bool:
    """Say whether a top cell such as WORD is a heading, as its case or sort order would show."""
    others = [cells[place] for _, cells in below if len(cells) > place]
    return bool(others) and (cell.upper() > others[0].upper() or _case(cell) != _case(others[0]))


def _without_title(
    entries: list[ParsedEntry], lines: list[str], notes: list[str]
) -> list[ParsedEntry]:
    """Leave out the opening lines that look unlike the entries after them."""
    body = entries[min(_MAX_TITLE_LINES, len(entries) // 2) :][:200]
    cases = {_case(entry.word) for entry in body}
    defined = any(entry.definition for entry in body)

    def before_gap(entry: ParsedEntry) -> bool:
        return entry.line is not None and not "".join(lines[entry.line : entry.line + 1]).strip()

    spaced = sum(map(before_gap, body[:-1])) > len(body) / 4
    in_order = len(body) > 1 and any(
        all(key(a) <= key(b) for a, b in pairwise(body)) for key in (_order, _by_length)
    )
    titles = 0
    for at, entry in enumerate(entries[: min(_MAX_TITLE_LINES, len(entries) // 2)]):
        unlike = _case(entry.word) not in cases or not _WORD.fullmatch(entry.word)
        unlike |= in_order and all(key(entry) > key(body[0]) for key in (_order, _by_length))
        prose = bool(entry.definition) or " " in entry.word
        heading = entry.word.lower() in _WORD_HEADINGS and (
            unlike or entry.definition.lower() in _DEFINITION_HEADINGS
        )
        rule = not any(character.isalnum() for character in entry.word)
        apart = at == 0 and before_gap(entry) and not spaced
        if not (heading or rule or (apart and unlike) or (prose and (unlike or not defined))):
            break
        titles = at + 1
    for entry in entries[:titles]:
        title = f"{entry.word} {entry.definition}".strip()
        notes.append(f"line {entry.line}, {quoted(title)}, was taken for a title")
        stated = re.search(r"([0-9][0-9,]{2,9}) words", title)
        if stated and int(stated[1].replace(",", "")) != len(entries) - titles:
            notes.append(f"its title says {stated[0]}, but it has {len(entries) - titles:,}")
    return entries[titles:]


def _keep_phrases_whole(entries: list[ParsedEntry]) -> list[ParsedEntry]:
    """Rejoin a phrase or heading that was wrongly split into a word and a definition."""
    rare = sum(bool(entry.definition) for entry in entries) < len(entries) / 3
    usual = Counter(_case(entry.word) for entry in entries[:2000]).most_common(1)

    def is_stray(entry: ParsedEntry) -> bool:
        marked = re.search(r"[\[<{]", entry.definition)  # as Zyzzyva's and Collins's are
        return not marked and (rare or _case(entry.word) != usual[0][0])

    return [
        ParsedEntry(f"{entry.word} {entry.definition}", "", entry.line)
        if entry.definition and is_stray(entry)
        else entry
        for entry in entries
    ]


def _several_to_a_line(entries: list[ParsedEntry]) -> list[ParsedEntry]:
    """Split lines that hold several words each. Return nothing for any other kind of list."""
    sample = entries[:200]
    if not sample or sum(bool(entry.definition) for entry in sample) < len(sample) / 2:
        return []
    words = []
    for entry in entries:
        for word in (entry.word, *entry.definition.split()):
            if not word.isalpha() or _case(word) != _case(entries[0].word):
                return []
            words.append(ParsedEntry(word, "", entry.line))
    in_order = sum(a.word < b.word for a, b in pairwise(words)) >= 0.9 * (len(words) - 1)
    if not in_order:
        raise AmbiguousError(
            "its lines could be several words each, or a word and its definition. Put one word "
            "on a line, or save it as CSV with 'word' and 'definition' headings",
            line=entries[0].line,
        )
    return words


def _order(entry: ParsedEntry) -> tuple[int, str]:
    return 0, entry.word.upper()


def _by_length(entry: ParsedEntry) -> tuple[int, str]:
    return len(entry.word), entry.word.upper()


def _case(word: str) -> tuple[bool, bool]:
    return word.isupper(), word.islower()
