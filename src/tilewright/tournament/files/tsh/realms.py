"""tsh's defaults for each realm (a ratings body), and its names for systems and encodings."""

from tilewright.tournament.files.tsh.perl_values import PerlValue
from tilewright.tournament.models import GameKind, kind_by_spread

# tsh's name for a rating system, and ours. Where several are the same, the first is exported.
RATING_SYSTEMS = {
    "nsa2008": "naspa",
    "naspa": "naspa",
    "naspa-csw": "naspa",
    "ken": "naspa",
    "nor": "naspa",
    "nsa2008 lct": "naspa-club",
    "naspa lct": "naspa-club",
    "naspa-csw lct": "naspa-club",
    "naspa2024": "naspa2024",
    "naspa2024 lct": "naspa2024-club",
    "nsa": "nsa",
    "nsa lct": "nsa-club",
    "absp": "absp",
    "aus": "australia",
}
DEFAULT_REALM = "nsa"
_AVOIDS_RUNS: dict[str, PerlValue] = {"assign_firsts": 1, "avoid_sr_runs": 1}
_EVERYWHERE: dict[str, PerlValue] = {"rating_system": "nsa", "bye_firsts": "alternate"}
REALMS: dict[str, dict[str, PerlValue]] = {
    "absp": {"rating_system": "absp", "bye_spread": 100, "bye_firsts": "ignore", **_AVOIDS_RUNS},
    "deu": {"rating_system": "deu", "bye_firsts": "ignore"},
    "go": {"bye_spread": 2, "scores": "WL", "assign_firsts": 1},
    "ken": {"rating_system": "ken", "bye_spread": 100, "max_rounds": 18, **_AVOIDS_RUNS},
    "naspa": {"rating_system": "nsa2008"},
    "naspa-lct": {"rating_system": "nsa2008 lct"},
    "naspa-csw": {"rating_system": "naspa-csw"},
    "naspa-csw-lct": {"rating_system": "naspa-csw lct"},
    "naspa2024": {"rating_system": "naspa2024"},
    "naspa2024-lct": {"rating_system": "naspa2024 lct"},
    "naspa2024-csw": {"rating_system": "naspa2024"},
    "naspa2024-csw-lct": {"rating_system": "naspa2024 lct"},
    "nga": {},
    "nor": {"rating_system": "nor"},
    "nsa": {"rating_system": "nsa2008"},
    "pak": {"rating_system": "pak", "bye_firsts": "ignore"},
    "pol": {
        "rating_system": "nsa2008",
        "bye_spread": 300,
        "all_byes_tie": 1,
        "assign_firsts": 1,
        "sum_before_spread": 1,
        "tfile_encoding": "utf8",
    },
    "sgp": {"bye_firsts": "ignore"},
    "thai": {
        "rating_system": "thai",
        "bye_spread": 100,
        "spread_cap": 350,
        "tfile_encoding": "windows-874",
    },
    "wespa": {"rating_system": "wespa", "bye_spread": 100},
}
_PERL_ENCODINGS = {"isolatin1": "latin-1", "windows-874": "cp874", "utf-8-strict": "utf-8"}


def realm_settings(realm: PerlValue) -> dict[str, PerlValue]:
    """Return a tsh realm's settings. As in tsh, an unknown realm gets the default."""
    return _EVERYWHERE | REALMS.get(str(realm).lower(), REALMS[DEFAULT_REALM])


def nearest_system(name: PerlValue) -> str:
    """Return our name for one of tsh's rating systems, or for the one most like it."""
    theirs = str(name).lower()
    return RATING_SYSTEMS.get(theirs, "australia" if theirs == "pak" else "naspa")


def python_encoding(name: PerlValue) -> str:
    return _PERL_ENCODINGS.get(str(name).lower(), str(name))


def is_on(value: PerlValue | None) -> bool:
    return value not in (None, 0, "0", "")


def kind_in_tsh(spread: int, all_byes_tie: bool, zero_byes_tie: bool) -> GameKind:
    """Say whether tsh counts a round with no opponent as won, lost, tied or unplayed."""
    is_tie = all_byes_tie if spread > 0 else zero_byes_tie and spread == 0
    return "drawn" if is_tie else kind_by_spread(spread)
