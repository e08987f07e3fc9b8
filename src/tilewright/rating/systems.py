"""The rating systems, by name."""

from tilewright.errors import unknown_name
from tilewright.rating import absp, australia, classic, coco, glicko2, naspa, nsa
from tilewright.rating.period import System

SYSTEMS: dict[str, tuple[System, str]] = {
    "naspa": (naspa.rate, "NASPA, since 2009"),
    "naspa-club": (naspa.rate_club_event, "NASPA, for a local club tournament"),
    "naspa2024": (naspa.rate_2024, "NASPA, 2024 revision"),
    "naspa2024-club": (naspa.rate_2024_club_event, "NASPA, 2024 revision, for a club tournament"),
    "nsa": (nsa.rate, "NSA, to 2008"),
    "nsa-club": (nsa.rate_club_event, "NSA, to 2008, for a club tournament"),
    "classic": (classic.rate, "Classic Elo, as in the Scrabble FAQ"),
    "absp": (absp.rate, "ABSP (United Kingdom)"),
    "australia": (australia.rate, "Scrabble Australia"),
    "coco": (coco.rate, "CoCo (by spread)"),
    "glicko2": (glicko2.rate, "Glicko-2, game by game"),
}


def system(name: str) -> System:
    if name.lower() not in SYSTEMS:
        raise unknown_name("rating system", name, list(SYSTEMS), f"There are: {', '.join(SYSTEMS)}")
    return SYSTEMS[name.lower()][0]
