"""Words added to a list and deleted from it: the published corrections, and a club's own."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tilewright.errors import AmbiguousError, MalformedError, located, quoted, unknown_name
from tilewright.files.disk import FilePath, read_bytes
from tilewright.files.text import tidy
from tilewright.sheets.cells import DateOrder, date_order, day, name_key
from tilewright.sheets.columns import Columns, find_columns
from tilewright.sheets.reading import LARGEST_SHEET, Sheet, read_sheets
from tilewright.tiles.catalogue import is_file_name

_HEADINGS = {
    "action": "action|edit|operation|addordelete",
    "words": "words?",
    "add": "add(ed|itions?)?|new",
    "delete": "delet(ed?|ions?)|remov(ed?|als?)",
    "since": "from|since|asof|when|on|.*(date|effect|inforce).*",
    "name": "change|name|correction",
}
_ADD = r"add(?:ed|itions?|s)?|insert|new"
_DELETE = r"del(?:eted?|etions?|etes)?|remov(?:ed?|als?)|drop"
_SIGNED = re.compile(rf"\s*(?:([+]|(?:{_ADD})\b)|([-–−]|(?:{_DELETE})\b))[:\s]*(.*)", re.I)
_SIGNS = "+-–−"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_A_DATE = re.compile(rf"(?i)\d[-/.]\d\d?[-/.]\d|\b{_MONTH}[ ,]+\d")
_DATED = re.compile(
    r"(?i)(?:(?:changes|in force|effective|takes effect|from|since|as of|on|date)[:,\s]*)*+"
    rf"((?:{_MONTH} )?\d.{{3,30}}?)((?:[\s,:]+(?:[-+–−]|{_ADD}|{_DELETE}).*)?)"
)
_PART_OF_A_DATE = re.compile(r"[12]\d{3}(-(0[1-9]|1[0-2]))?")
_Change = tuple[str, str, bool, str]  # its correction's name and date, whether it adds, its words


@dataclass(frozen=True)
class Correction:
    name: str
    since: str = ""  # an ISO date, or its year or month alone; empty if it was always in force
    add: tuple[str, ...] = ()
    delete: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.name}, from {self.since}" if self.since else self.name

    def note_on(self, word: str) -> str | None:
        verb = "Added" if word in self.add else "Deleted" if word in self.delete else None
        return verb and f"{verb} by {self.title}."


@cache
def published() -> tuple[Correction, ...]:
    """Those that the Scrabble FAQ records, oldest first."""
    return read_corrections((Path(__file__).parent / "data" / "word-changes.tsv").read_bytes(), "")


def named(name: str) -> Correction:
    """Its name, or enough of the start of it."""
    wanted = name_key(name)
    found = [one for one in published() if wanted and name_key(one.name).startswith(wanted)]
    if len(found) > 1:
        raise AmbiguousError(f"{quoted(name)} could be {found[0].name} or {found[1].name}")
    if not found:
        names = [one.name for one in published()]
        raise unknown_name("correction", name, names, f"There are: {'; '.join(names)}.")
    return found[0]


def load(name: FilePath) -> tuple[Correction, ...]:
    """A published correction, or those in a file."""
    if not is_file_name(name):
        return (named(str(name)),)
    with located(str(name)):
        content = read_bytes(name, LARGEST_SHEET, "a list of corrections")
        return read_corrections(content, Path(name).stem)


def since_of(date: str | datetime.date | None) -> str:
    text = str(date or "").strip()
    if not text or _PART_OF_A_DATE.fullmatch(text):
        return text
    return day(text, _date_order([(0, text)])).isoformat()


def split_words(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.split(r"[\s,;]+", text) if word)


def typed_words(given: Iterable[str]) -> tuple[str, ...]:
    """Of a pasted text, a note or a definition must never pass for more words."""
    text = given if isinstance(given, str) else ",".join(given)
    lines = [(n, line) for n, raw in enumerate(text.splitlines(), 1) if (line := _plain(raw))]
    in_rows = all(line.isupper() for _, line in lines) or len(lines) == 1
    for number, line in lines:
        for run in map(str.split, re.split("[,;]", line)):
            if len(run) > 1 and not (in_rows and len({word.isupper() for word in run}) == 1):
                raise AmbiguousError(
                    f"{quoted(run[1])} could be another word, or the start of a note. Put commas "
                    "between words, and # before a note",
                    line=number,
                )
    return tuple(word for _, line in lines for word in split_words(line))


def _plain(line: str) -> str:
    return re.sub(r"(^|[\s,])#.*", "", line).strip()


def read_corrections(content: bytes, name: str) -> tuple[Correction, ...]:
    """A sheet with headings, or lines such as `+WORD` and `delete WORD WORD`. One name's
    corrections come in the order of their dates."""
    gathered: dict[str, dict[str, tuple[list[str], list[str]]]] = {}
    for sheet in read_sheets(content):
        columns = find_columns(sheet, _HEADINGS, _has_enough)
        for own_name, since, adds, words in _rows(columns) if columns else _lines(sheet):
            dated = gathered.setdefault(tidy(own_name or name)[:100], {})
            dated.setdefault(since, ([], []))[not adds].extend(split_words(words))
    found = tuple(
        Correction(title, since, tuple(added), tuple(deleted))
        for title, dated in gathered.items()
        for since, (added, deleted) in sorted(dated.items())
        if added or deleted
    )
    if not found:
        raise MalformedError("it adds and deletes nothing. Write +WORD or -WORD on each line")
    return found


def _has_enough(places: Mapping[str, int]) -> bool:
    return {"action", "words"} <= places.keys() or {"add", "delete"} <= places.keys()


def _rows(columns: Columns) -> Iterator[_Change]:
    records = list(columns.records())
    order = _date_order((line, row.get("since", "")) for line, row in records)
    dated = set()
    for line, row in records:
        name, since = row.get("name", ""), row.get("since", "")
        with located(line=line):
            if since:
                dated.add(name)
            elif name in dated:
                raise AmbiguousError("this row has no date, but one above it has. Fill it in")
            if since and not _PART_OF_A_DATE.fullmatch(since):
                since = day(since, order).isoformat()
            if "action" not in row:
                yield name, since, True, row["add"]
                yield name, since, False, row["delete"]
            elif (found := _SIGNED.fullmatch(row["action"])) and not found[3].strip("."):
                yield name, since, bool(found[1]), row["words"]
            else:
                raise MalformedError(f"the action is {quoted(row['action'])}, not add or delete")


def _lines(sheet: Sheet) -> Iterator[_Change]:
    """A date dates the words after it, and the first line may be a title."""
    since, unused = "", None
    for line, cells in sheet.rows:
        text = _plain(",".join(filter(None, cells)))
        with located(line=line):
            if dated := _DATED.fullmatch(text[:200]):
                since, text = since_of(dated[1].strip(" ,:")), text[dated.start(2) :].lstrip(" ,:")
                unused = line
            found = _SIGNED.fullmatch(text)
            if found and (found[3] or len(text) > 1):
                unused = None
                yield from (("", since, *one) for one in _signed(found[3], adds=bool(found[1])))
            elif _A_DATE.search(text):
                raise AmbiguousError("this line has a date. If it dates the changes, put it alone")
            elif text and (line != sheet.rows[0][0] or not re.search("[ ,]", text)):
                raise MalformedError(
                    f"{quoted(text)} does not say whether to add or delete. Write +WORD or -WORD"
                )
    if unused:
        raise AmbiguousError("this date has no changes after it. Put it before them", line=unused)


def _signed(text: str, *, adds: bool) -> Iterator[tuple[bool, str]]:
    """A note or a definition after a word must never pass for more words."""
    words = split_words(text)
    bare = [word for word in words[1:] if word[0] not in _SIGNS]
    cases = {word.isupper() for word in words}
    if bare and (len(cases) > 1 or (cases == {False} and re.search(r"[^\s,;]\s+[^\W\d]", text))):
        raise AmbiguousError(
            f"{quoted(bare[0])} could be another word, or the start of a note. Give each word its "
            "own + or -, and put # before a note"
        )
    for word in words:
        adds = word[0] == "+" or (adds and word[0] not in _SIGNS)
        yield adds, word.lstrip(_SIGNS)


def _date_order(cells: Iterable[tuple[int, str]]) -> DateOrder:
    try:
        return date_order(cells)
    except AmbiguousError as error:
        error.cause = error.cause.removesuffix(", or give the date order")
        raise
