"""Refuses a table with too many players by a look at its names, before the rest is read."""

from collections.abc import Iterable

from tilewright.errors import MalformedError
from tilewright.names import person_key
from tilewright.sheets.layout import Layout
from tilewright.sheets.players.layout import players_kind
from tilewright.sheets.results.layout import results_kind
from tilewright.sheets.sheet import Guard, Sheet

_NOT_NAMES = 1.01  # a few cells among the names may be headings, byes or totals


def at_most(players: int) -> Guard:
    """Return a guard for a table of results or of players."""

    def guard(sheet: Sheet) -> None:
        for kind in (results_kind(), players_kind("rating")):
            if kind.is_enough(layout := kind.guess(sheet)):
                check_players(names_in([layout]), players)
                return

    return guard


def names_in(layouts: Iterable[Layout]) -> set[str]:
    cells = distinct_cells(layouts, ("first", "second", "name"))
    return set(map(person_key, cells))


def distinct_cells(layouts: Iterable[Layout], roles: tuple[str, ...]) -> set[str]:
    found: set[str] = set()
    for layout in layouts:
        for at in (at for role in roles for at in layout.columns(role)):
            found.update([cells[at] for _, cells in layout.rows() if len(cells) > at])
    return found - {""}


def check_players(names: set[str], most: int) -> None:
    if len(names) > _NOT_NAMES * most:
        raise MalformedError(f"too many players: the limit is {most:,}")
