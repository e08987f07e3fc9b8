"""Reads WESPA's .RT2 and .DAT rating lists, which have fixed-width columns."""

import re

from tilewright.errors import MalformedError, quoted
from tilewright.sheets.sheet import NumberedRow

OPENING = re.compile(r"\s*NICK(?: {5}Name|stateNAME)", re.IGNORECASE)
_NAME = slice(9, 29)  # after a nickname and a state, which are not used
_FIGURES = re.compile(r"(.*?) *(\d{1,5}) +(\d{1,4})(?: +(\d{8})(?: +(\d+(?:\.\d+)?))?)? *")


def parse_rating_list(text: str) -> list[NumberedRow]:
    """Convert a rating list into ordinary rows, under headings that the player reader knows."""
    filled = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    rows = [(filled[0][0], ["Name", "Games", "Rating", "Last played", "Deviation"])]
    for number, line in filled[1:]:
        # A name that is too long for its column pushes the figures to the right.
        if not (found := _FIGURES.fullmatch(line[_NAME.stop : 200])):
            raise MalformedError(
                f"{quoted(line.strip())} is not a line of a WESPA rating list, which has a name "
                "in columns 10 to 29 and then the games and the rating",
                line=number,
            )
        overflow, *figures = found.groups()
        rows.append((number, [(line[_NAME] + overflow).strip(), *filter(None, figures)]))
    return rows
