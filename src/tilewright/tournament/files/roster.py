"""Lists of players: a roster or a rating list, as a spreadsheet or as pasted lines."""

import re
from dataclasses import dataclass, replace

from tilewright.errors import AmbiguousError, MalformedError, located, quoted
from tilewright.files.text import decode, tidy
from tilewright.sheets.cells import is_blank, maybe_whole, whole
from tilewright.sheets.columns import Columns, find_columns
from tilewright.sheets.reading import Sheet, is_workbook, read_sheets, sheet_of_text
from tilewright.tournament.pieces import Player

_HEADINGS = {
    "name": "(full|player|players|entrant)?name|players?|entrants?",
    "given": "first(name)?|given(name)?s?|forename",
    "surname": "last(name)?|surname|family(name)?",
    "rating": "(current|old|new|entry|initial|naspa|coco|wespa|absp|csw|nwl|twl|wgpo)?"
    "(rating|rtg|rat|elo)",
    "games": "(career|life|lifetime|total|rated)?games(played)?|lifeg|career",
    "membership": "(member(ship)?|naspa|absp|wespa|coco)(no|number|id|#)?|id|playerid",
    "team": "team",
    "band": "class",
    "division": "div(ision)?",
    "board": "fixed(board|table)",
    "deviation": "deviation|dev|rd",
    "event": "event|tournament",
}
_NUMBERING = re.compile(r"#?\d{1,4}[.):,;]\s*|#?\d{1,3}\s+|[-*•]\s+")
_AT_END = re.compile(
    r"(.*?[^\s,;:(|])[\s,;:(|]++(\d{1,4}|\d,\d{3}|unrated|unr|new)[*?p]?\)?[\s,;]*+", re.I
)
_DIVISION = re.compile(r"div(?:ision)?\.? (\w{1,12}):?", re.IGNORECASE)
_TITLE = re.compile(r"\b(open|tournament|championships?|roster|entrants|entries|players)\b", re.I)
_FOOTERS = ("total", "totals", "average", "mean", "count", "sum")
_LONGEST_LINE = 400


@dataclass(frozen=True)
class Listed:
    name: str
    rating: int = 0
    games: int | None = None
    membership: str = ""
    team: str = ""
    band: str = ""
    division: str = ""
    board: int = 0
    deviation: float | None = None
    event: str = ""  # which a rating is for, in a list that covers several
    line: int | None = None

    def player(self, id: int, division: int) -> Player:
        details = self.rating, self.games, self.membership, self.team, self.band, self.board
        return Player(id, division, self.name, *details)


def read_roster(content: bytes) -> list[Listed]:
    if not is_workbook(content):
        return roster_of_text(decode(content, "a list of players"))
    sheets = read_sheets(content)
    headed = [columns for sheet in sheets if (columns := roster_columns(sheet))]
    headed = [x for x in headed if x.sheet.name.lower() in ("roster", "players")] or headed
    found: list[Listed] = []
    for columns in headed:  # several tabs are divisions
        tab = re.sub(r"(?i)^div(ision)?\W+", "", tidy(columns.sheet.name)) * (len(headed) > 1)
        found += (replace(one, division=one.division or tab) for one in listed_under(columns))
    return _not_empty(found if headed or not sheets else _unheaded(sheets[0]))


def roster_of_text(text: str) -> list[Listed]:
    """With headings, any of the columns; without, a name and a rating on each line."""
    try:
        sheet = sheet_of_text(text)
    except MalformedError:  # such as a nickname in quotes
        sheet = Sheet("", [])
    if columns := roster_columns(sheet):
        if list(columns.places) != ["name"] or len(sheet.rows[columns.header][1]) > 1:
            return _not_empty(listed_under(columns))
        skip = sheet.rows[columns.header][0]  # one column, in which a comma is part of the name
    elif sheet.rows and re.search('^"[^"]*"[,;\t]', text, re.MULTILINE):
        return _not_empty(_unheaded(sheet))
    else:
        skip = 0
    lines = enumerate(text.split("\n")[skip:], skip + 1)
    rows = [
        (n, list(map(str.strip, line.split("\t")))) for n, line in lines if line.strip(" ,;|\t")
    ]
    return _not_empty(_unheaded(Sheet("", rows)))


def roster_columns(sheet: Sheet) -> Columns | None:
    found = find_columns(
        sheet, _HEADINGS, lambda x: "name" in x or {"given", "surname"} <= x.keys(), sole="rating"
    )
    # "Player, Gary 1710" is a player, and no row of headings.
    lone = (
        found
        and len(found.places) == 1
        and re.search(r"\d{3}", " ".join(sheet.rows[found.header][1]))
    )
    return None if lone else found


def listed_under(columns: Columns) -> list[Listed]:
    found = []
    for line, cells in columns.records():
        text = {
            name: tidy(cell) for name, cell in cells.items() if not is_blank(cell) or "name" in name
        }
        name = text.get("name") or tidy(f"{text.get('given', '')} {text.get('surname', '')}")
        if "given" not in text and "name" in columns.places and text.get("surname"):
            name = tidy(f"{text.get('name', '')} {text['surname']}")
        with located((columns.sheet.name and f"sheet {columns.sheet.name}") or None, line):
            first = next(filter(None, (name, *text.values())), "")
            if not first or first.lower().strip(": ") in _FOOTERS:
                continue
            if not name:
                raise MalformedError("this row has no name")
            found.append(
                Listed(
                    name,
                    _rating(text.get("rating", "0"), name),
                    whole(text["games"], f"the career games of {name}")
                    if "games" in text
                    else None,
                    text.get("membership", ""),
                    text.get("team", ""),
                    text.get("band", ""),
                    text.get("division", ""),
                    whole(text.get("board", "0"), f"the fixed board of {name}"),
                    _deviation(text["deviation"]) if "deviation" in text else None,
                    text.get("event", ""),
                    line,
                )
            )
    return found


def _unheaded(sheet: Sheet) -> list[Listed]:
    found, division = list[Listed](), ""
    for line, row in sheet.rows:
        cells = [tidy(cell) for cell in row if cell]
        if opened := _DIVISION.fullmatch(" ".join(cells)):
            division = opened[1]
            continue
        if not found and _TITLE.search(" ".join(cells)):
            raise AmbiguousError(
                f"{quoted(' '.join(cells))} looks like a title. Delete it, or put a row of "
                "headings under it, such as Name, Rating",
                line=line,
            )
        if len(cells) > 1 and maybe_whole(cells[0].strip("#.)")) is not None:
            del cells[0]
        if len(cells) == 1:
            found.append(replace(_typed(cells[0], line), division=division))
        elif len(cells) == 2 and (is_blank(cells[1]) or maybe_whole(cells[1]) is not None):
            found.append(Listed(cells[0], maybe_whole(cells[1]) or 0, division=division, line=line))
        else:
            raise _needs_headings(" ".join(cells), line)
    return found


def _typed(line: str, number: int) -> Listed:
    text = tidy(line)
    if len(text) > _LONGEST_LINE:
        raise MalformedError("this line is too long for a name and a rating", line=number)
    text = text[found.end() :] if (found := _NUMBERING.match(text)) else text
    name, rating = (found[1], found[2]) if (found := _AT_END.fullmatch(text)) else (text, "0")
    member = re.search(r"\b[A-Z]{2}\d{6}\b", name)
    name = tidy(name.replace(member[0], "") if member else name).strip(" ,;–-")
    if re.search(r"(^|[\s,;])\d\w{2,}|[;|]|,.*,", name) or not re.search(r"[^\W\d]", name):
        raise _needs_headings(text, number)
    return Listed(name, maybe_whole(rating) or 0, None, member[0] if member else "", line=number)


def _needs_headings(text: str, line: int) -> AmbiguousError:
    return AmbiguousError(
        f"{quoted(text)} is not just a name and a rating. Correct it, or put a row of headings "
        "first, such as Name, Rating, Team",
        line=line,
    )


def _rating(cell: str, name: str) -> int:
    if exact := re.fullmatch(r"(\d{2,4})[.,](\d{1,2})", cell):
        return round(float(f"{exact[1]}.{exact[2]}") + 1e-9)
    return whole(cell.rstrip("*?Pp ") or cell, f"the rating of {name}")  # marked as provisional


def _deviation(cell: str) -> float:
    if not re.fullmatch(r"[1-9][0-9]{0,2}([.,][0-9]{1,15})?", cell):
        raise MalformedError(f"the deviation {quoted(cell)} is not a number from 1 to 999")
    return float(cell.replace(",", "."))


def _not_empty(found: list[Listed]) -> list[Listed]:
    if not found:
        raise MalformedError("there are no players in this")
    return found
