"""Parses files of words to add to a list or delete from it, with the dates of the changes."""

import datetime
import re
from collections.abc import Iterator

from tilewright.errors import AmbiguousError, MalformedError, error_source, quoted
from tilewright.lexicon.typed_words import split_words, strip_comment
from tilewright.sheets.dates import detect_date_order, parse_date
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.sheet import Sheet
from tilewright.sheets.simple_tables import find_columns, read_records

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


def parse_changes(sheet: Sheet) -> Iterator[_Change]:
    """Yield the changes in a table with headings, or in lines like `+WORD` and `delete WORD`."""
    if sheet.error:
        raise sheet.error
    columns = find_columns(sheet, _HEADINGS, _has_needed_columns)
    return _parse_table(columns) if columns else _parse_lines(sheet)


def parse_effective_date(date: str | datetime.date | None) -> str:
    """Return a date in ISO form. A year, or a year and a month, is returned as it is."""
    text = str(date or "").strip()
    if not text or _PART_OF_A_DATE.fullmatch(text):
        return text
    return parse_date(text, detect_date_order([(0, text)])).isoformat()


def _has_needed_columns(roles: set[str]) -> bool:
    return {"action", "words"} <= roles or {"add", "delete"} <= roles


def _parse_table(layout: SheetLayout) -> Iterator[_Change]:
    rows = list(read_records(layout))
    order = detect_date_order((line, row.get("since", "")) for line, row in rows)
    dated = set()
    for line, row in rows:
        name, since = row.get("name", ""), row.get("since", "")
        with error_source(line=line):
            if since:
                dated.add(name)
            elif name in dated:
                raise AmbiguousError("this row has no date, but one above it has. Fill it in")
            if since and not _PART_OF_A_DATE.fullmatch(since):
                since = parse_date(since, order).isoformat()
            if "action" not in row:
                yield name, since, True, row["add"]
                yield name, since, False, row["delete"]
            elif (found := _SIGNED.fullmatch(row["action"])) and not found[3].strip("."):
                yield name, since, bool(found[1]), row["words"]
            else:
                raise MalformedError(f"the action is {quoted(row['action'])}, not add or delete")


def _parse_lines(sheet: Sheet) -> Iterator[_Change]:
    """Parse free-form lines. A date applies to the words after it, and line 1 may be a title."""
    since, unused = "", None
    for line, cells in sheet.rows:
        text = strip_comment(",".join(filter(None, cells)))
        with error_source(line=line):
            if dated := _DATED.fullmatch(text[:200]):
                since, unused = parse_effective_date(dated[1].strip(" ,:")), line
                text = text[dated.start(2) :].lstrip(" ,:")
            found = _SIGNED.fullmatch(text)
            if found and (found[3] or len(text) > 1):
                unused = None
                for adds, word in _parse_signed_words(found[3], adds=bool(found[1])):
                    yield "", since, adds, word
            elif _A_DATE.search(text):
                raise AmbiguousError("this line has a date. If it dates the changes, put it alone")
            elif text and (line != sheet.rows[0][0] or not re.search("[ ,]", text)):
                raise MalformedError(
                    f"{quoted(text)} does not say whether to add or delete. Write +WORD or -WORD"
                )
    if unused:
        raise AmbiguousError("this date has no changes after it. Put it before them", line=unused)


def _parse_signed_words(text: str, *, adds: bool) -> Iterator[tuple[bool, str]]:
    """Yield (is_added, word) for text like `+QI -OK`. Refuse a word that may start a comment."""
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
