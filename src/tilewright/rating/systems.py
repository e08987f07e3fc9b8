"""The rating systems, by name."""

from functools import partial

from tilewright.errors import unknown_name
from tilewright.rating import absp, coco, elo, glicko2, naspa
from tilewright.rating.period import RatingSystem

_rate_2024 = partial(naspa.rate, recount=True)
_rate_2024_club = partial(_rate_2024, club=True)
_rate_nsa = partial(naspa.rate, curve=naspa.nsa_chance)
# Each system's name, with its function and its title.
SYSTEMS: dict[str, tuple[RatingSystem, str]] = {
    "naspa": (naspa.rate, "NASPA, since 2009"),
    "naspa-club": (partial(naspa.rate, club=True), "NASPA, for a local club tournament"),
    "naspa2024": (_rate_2024, "NASPA, 2024 revision"),
    "naspa2024-club": (_rate_2024_club, "NASPA, 2024 revision, for a club tournament"),
    "nsa": (_rate_nsa, "NSA, to 2008"),
    "nsa-club": (partial(_rate_nsa, club=True), "NSA, to 2008, for a club tournament"),
    "classic": (elo.rate, "Classic Elo, as in the Scrabble FAQ"),
    "absp": (absp.rate, "ABSP (United Kingdom)"),
    "australia": (elo.rate_australian, "Scrabble Australia"),
    "coco": (coco.rate, "CoCo (by spread)"),
    "glicko2": (glicko2.rate, "Glicko-2, game by game"),
}


def get_system(name: str) -> RatingSystem:
    if name.lower() not in SYSTEMS:
        raise unknown_name("rating system", name, list(SYSTEMS))
    return SYSTEMS[name.lower()][0]
