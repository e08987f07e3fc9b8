"""Refuses a table with too many players by counting its names, before its rows are parsed."""

from collections.abc import Iterable

from tilewright.errors import MalformedError
from tilewright.names import person_key
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.players.layout import players_kind
from tilewright.sheets.results.layout import results_kind
from tilewright.sheets.sheet import EarlyCheck, Sheet

_ALLOWANCE = 1.01  # a few cells among the names may be headings, byes or totals


def player_limit_check(players: int) -> EarlyCheck:
    """Return a check that refuses a table of results or players if it has too many names."""

    def early_check(sheet: Sheet) -> None:
        for kind in (results_kind(), players_kind("rating")):
            if kind.is_enough(layout := kind.guess(sheet)):
                check_player_count(player_keys([layout]), players)
                return

    return early_check


def player_keys(layouts: Iterable[SheetLayout]) -> set[str]:
    """Return the distinct player names in these tabs, normalised by `person_key`."""
    return set(map(person_key, distinct_cells(layouts, ("first", "second", "name"))))


def distinct_cells(layouts: Iterable[SheetLayout], roles: tuple[str, ...]) -> set[str]:
    """Return the distinct values in these tabs' columns with the given roles, such as "name"."""
    found: set[str] = set()
    for layout in layouts:
        for col in (col for role in roles for col in layout.columns(role)):
            found.update([cells[col] for _, cells in layout.rows() if len(cells) > col])
    return found - {""}


def check_player_count(names: set[str], limit: int) -> None:
    if len(names) > _ALLOWANCE * limit:
        raise MalformedError(f"too many players: the limit is {limit:,}")
