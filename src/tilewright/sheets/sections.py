"""Reads the name of a tab, or a row by itself, that says what the rows under it belong to."""

import re
from functools import lru_cache
from typing import NamedTuple

from tilewright.files.text import tidy
from tilewright.sheets.cells import is_blank, maybe_whole
from tilewright.sheets.dates import is_date

SPARE_TAB = re.compile(r"(?i)\b(examples?|samples?|template|back ?up|copy)\b")
_DIVISION = re.compile(
    r"(?i)\b(?:division|section)\b[ .:_-]*+(?!results|players|rounds?\b)(\w{1,20})\b"
    r"|\b(?:div|group|pool|flight)\b[ .:_-]*+([a-z]|\d\d?|[ivx]{2,4})\b"  # Div is a name too
    r"|^(?!round|rd)(\w{1,20}) (?:division|section)\b|^([a-z\d]) div\b|^div([a-z\d])$"
)
_ROUND = re.compile(r"(?i)\b(?:round|rd|rnd|r|game)[ .:#_-]*(\d{1,3})\b(?: of \d+)?")
_FILLER = re.compile(
    r"(?i)\b(?:week \d+|results?|games?|scores?|club|night|session|date|played|on|of|for|players)\b"
)
_PUNCTUATION = " \t,;:.()[]#*=_–—-"


class Section(NamedTuple):
    division: str = ""
    round: str = ""
    date: str = ""  # as it was typed


@lru_cache(maxsize=1024)
def section_of(label: str) -> Section | None:
    """Read a label such as "Division A, round 3" or "4 March". It must say nothing else."""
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
    return Section(division, round, rest) if division or round or rest else None


@lru_cache(maxsize=1024)
def round_label(cell: str) -> str:
    """Return a round's number in plain figures, or else its name, such as Final."""
    number = maybe_whole(re.sub(r"(?i)^(round|rd|rnd|r|game)\.? ?#?|(st|nd|rd|th|\.)$", "", cell))
    return str(number) if number is not None else "" if is_blank(cell) else tidy(cell)


@lru_cache(maxsize=1024)
def division_label(cell: str) -> str:
    """Return a division's own name, so that Division A and A are the same."""
    return tidy(re.sub(r"(?i)^div(ision)?\b[ .:]+(?=\w)", "", cell))


def year_in(label: str) -> int | None:
    """Return the first year in a name such as "Results 2023" or "2023-24"."""
    found = re.search(r"(?<!\d)(19[5-9]\d|20\d\d)(?!\d)", label)
    return int(found[1]) if found else None


def mentions_a_date(label: str) -> bool:
    words = label[:200].split()
    runs = (words[at : at + size] for size in (1, 2) for at in range(len(words)))
    return any(is_date(" ".join(run)) for run in runs)
