"""Finds dates that lie so far from the others that they were probably mistyped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from statistics import median
from typing import Protocol

from tilewright.sheets.spreadsheet import RowRef

_MAX_STEP_BACK, _NEARLY_A_YEAR = 60, 300  # days


class DatedRow(Protocol):
    @property
    def place(self) -> RowRef: ...

    @property
    def date(self) -> str: ...  # in ISO form


def find_stray_dates(games: Sequence[DatedRow]) -> list[str]:
    """Return a warning for each date that is out of sequence, or far from all the others."""
    found = dict(_far_from_all(games))
    for nights in _sequences(games):
        found |= _out_of_sequence(nights)
    return list(found.values())


def _far_from_all(games: Sequence[DatedRow]) -> Iterator[tuple[str, str]]:
    days = sorted(map(date.fromisoformat, {game.date for game in games}))
    if len(days) < 3:
        return
    usual = median((later - day).days for day, later in pairwise(days))
    for stray, nearest in (days[:2], days[:-3:-1]):
        if (gap := abs(stray - nearest).days) > min(max(_NEARLY_A_YEAR, 5 * usual), 3 * 365):
            game = next(game for game in games if game.date == str(stray))
            far = "years" if gap > 2 * 365 else f"{gap // 30} months"
            yield game.date, f"{game.place}: {game.date} is {far} from any other date"


def _sequences(games: Sequence[DatedRow]) -> Iterator[list[DatedRow]]:
    """Yield lists of games that should be in date order, with one game for each date.

    Each tab with several dates gives a list. All the tabs with a single date together give one
    more.
    """
    tabs = []
    for _, on_tab in groupby(games, lambda game: game.place.tab):
        nights = [next(same) for _, same in groupby(on_tab, lambda game: game.date)]
        if len(nights) > 1:
            yield nights
        else:
            tabs += nights
    yield tabs


def _out_of_sequence(nights: list[DatedRow]) -> dict[str, str]:
    """Return a warning, keyed by date, for each lone date that breaks an otherwise sorted list."""
    days = [date.fromisoformat(game.date).toordinal() for game in nights]
    if 2 * sum(later < day for day, later in pairwise(days)) > len(days) - 1:
        days = [-day for day in days]  # the sheet has its latest night first
    back = [index for index in range(1, len(days)) if days[index] < days[index - 1]]
    if len(days) < 3 or len(back) > max(len(days) // 5, 1):
        return {}  # the sheet is not in date order
    found, times = {}, Counter(days)
    for index in back:
        is_dip = index + 1 < len(days) and days[index - 1] <= days[index + 1]
        is_peak = not is_dip and (index < 2 or days[index - 2] <= days[index])
        odd = index - is_peak
        if days[index - 1] - days[index] > _MAX_STEP_BACK and times[days[odd]] == 1:
            game, beside = nights[odd], [*nights[max(odd - 1, 0) : odd], *nights[odd + 1 : odd + 2]]
            where = ("between " if beside[1:] else "beside ") + " and ".join(x.date for x in beside)
            found[game.date] = f"{game.place}: {game.date} is out of sequence, {where}"
    return found
