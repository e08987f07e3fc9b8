"""Parses labels such as "Division B" or "Round 3", from tabs' names and lone cells."""

import re
from functools import lru_cache
from typing import NamedTuple

from tilewright.files.text import tidy
from tilewright.sheets.cells import is_blank, try_parse_int
from tilewright.sheets.dates import is_date

_DIVISION = re.compile(
    r"(?i)\b(?:division|section)\b[ .:_-]*+(?!results|players|rounds?\b)(\w{1,20})\b"
    r"|\b(?:div|group|pool|flight)\b[ .:_-]*+([a-z]|\d\d?|[ivx]{2,4})\b"  # Div can be a name
    r"|^(?!round|rd)(\w{1,20}) (?:division|section)\b|^([a-z\d]) div\b|^div([a-z\d])$"
)
_ROUND = re.compile(r"(?i)\b(?:round|rd|rnd|r|game)[ .:#_-]*(\d{1,3})\b(?: of \d+)?")
_FILLER = re.compile(
    r"(?i)\b(?:week \d+|results?|games?|scores?|club|night|session|date|played|on|of|for|players)\b"
)
_PUNCTUATION = " \t,;:.()[]#*=_–—-"


class SectionLabel(NamedTuple):
    """The division, round and date that a label gives to the rows below it."""

    division: str = ""
    round: str = ""
    date: str = ""  # as it was typed


@lru_cache(maxsize=1024)
def parse_section(label: str) -> SectionLabel | None:
    """Parse a label such as "Division A, round 3" or "4 March". Return None for any other text."""
    rest, division, round = tidy(label[:100]), "", ""
    if found := _DIVISION.search(rest):
        division, rest = found[found.lastindex or 0], rest.replace(found[0], " ")
    if found := _ROUND.search(rest):
        round, rest = found[1], rest.replace(found[0], " ")
    rest = tidy(_FILLER.sub(" ", rest)).strip(_PUNCTUATION)
    if rest and not is_date(rest):
        is_aside = (division or round) and re.fullmatch(r".*\([^()]*\)\W*", label[:100])
        if not is_aside:  # such as "Division A (1600 and over)"
            return None
        rest = ""
    return SectionLabel(division, round, rest) if division or round or rest else None


@lru_cache(maxsize=1024)
def round_label(cell: str) -> str:
    """Return a round's number in plain figures, or else its name, such as "Final"."""
    number = try_parse_int(re.sub(r"(?i)^(round|rd|rnd|r|game)\.? ?#?|(st|nd|rd|th|\.)$", "", cell))
    return str(number) if number is not None else "" if is_blank(cell) else tidy(cell)


@lru_cache(maxsize=1024)
def division_label(cell: str) -> str:
    """Remove the word "Division", so that "Division A" and "A" are the same."""
    return tidy(re.sub(r"(?i)^div(ision)?\b[ .:]+(?=\w)", "", cell))


def years_in(label: str) -> tuple[int, ...]:
    """Return the year in a name such as "Results 2023", or both years of a season, as 2023-24."""
    found = re.search(r"(?<!\d)(19[5-9]\d|20\d\d)(?: ?[-–/_] ?(?:19|20)?(\d\d))?(?!\d)", label)
    if not found:
        return ()
    year = int(found[1])
    return (year, year + 1) if found[2] and int(found[2]) == (year + 1) % 100 else (year,)


def parse_label(text: str) -> SectionLabel | None:
    """Parse a division, round or date from a tab name or cell. A remark may follow a date."""
    words = text[:100].split()
    starts = (" ".join(words[:count]) for count in range(min(len(words) - 1, 4), 0, -1))
    dates = (x for x in starts if is_date(x) and not x.replace(".", "").isdecimal())
    return parse_section(text) or next((SectionLabel(date=date) for date in dates), None)


def mentions_a_date(label: str) -> bool:
    words = label[:200].split()
    runs = (words[start : start + size] for size in (1, 2) for start in range(len(words)))
    return any(is_date(" ".join(run)) for run in runs)
