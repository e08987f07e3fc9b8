"""Reads a list of players that has no headings: a name, and perhaps a rating, on each line."""

import re

from tilewright.errors import MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.sheets.cells import is_blank, is_error, try_parse_int
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.sheet import NumberedRow

_NUMBERING = re.compile(r"#?\d{1,4}[.):,;]\s*|#?\d{1,3}\s+|[-*•]\s+")
_RATING_AT_END = re.compile(
    r"(.*?[^\s,;:(|])[\s,;:(|]++(\d{1,4}|\d,\d{3}|unrated|unr|new)[*?p]?\)?[\s,;]*+", re.I
)
TITLE = re.compile(
    r"(?i)\b(open|tournament|championships?|roster|entrants|entries|players|scrabble|club|league"
    r"|list|ratings?|members)\b"
)
_MAX_LINE_LENGTH = 400


def body_lines(layout: SheetLayout) -> list[NumberedRow]:
    """Return the lines below any heading. In typed text, a comma is part of a name."""
    sheet, after = layout.sheet, layout.heading_row
    if not sheet.text or re.search('^"[^"]*"([,;\t]|$)', sheet.text, re.MULTILINE):
        return [row for row in sheet.rows if row[0] > after]
    lines = enumerate(sheet.text.split("\n")[after:], after + 1)
    return [
        (number, [cell.strip() for cell in line.split("\t")])
        for number, line in lines
        if line.strip(" ,;|\t") and not line.startswith("```")
    ]


def read_line(row: list[str]) -> dict[str, str]:
    """Parse a line of a player list into a dict of its name, rating and membership number."""
    cells = [tidy(cell) for cell in row if cell]
    if len(cells) > 1 and try_parse_int(cells[0].strip("#.)")) is not None:
        del cells[0]
    if len(cells) == 1:
        return _parse_text(cells[0])
    if len(cells) == 2 and (is_blank(x := cells[1]) or is_error(x) or re.match(r"\d", x)):
        return {"name": cells[0], "rating": cells[1]}
    raise _needs_headings(" ".join(cells))


def _parse_text(text: str) -> dict[str, str]:
    if len(text) > _MAX_LINE_LENGTH:
        raise MalformedError("this line is too long for a name and a rating")
    if re.fullmatch(r"[^\W\d][^,]*,[^\W\d][^,]*,\d+", text):  # either part may be the surname
        raise _needs_headings(text)
    text = text[found.end() :] if (found := _NUMBERING.match(text)) else text
    name, rating = (found[1], found[2]) if (found := _RATING_AT_END.fullmatch(text)) else (text, "")
    member = re.search(r"\b[A-Z]{2}\d{6}\b", name)
    name = tidy(name.replace(member[0], "") if member else name).strip(" ,;–-")
    if re.search(r"(^|[\s,;])(\d\w{2,}|#[A-Z])|[;|]|,.*,", name) or not re.search(r"[^\W\d]", name):
        raise _needs_headings(text)
    return {"name": name, "rating": rating, "membership": member[0] if member else ""}


def _needs_headings(text: str) -> MalformedError:
    return MalformedError(
        f"{quoted(text)} is not just a name and a rating. Correct it, or put a row of headings "
        "first, such as Name, Rating, Team"
    )
