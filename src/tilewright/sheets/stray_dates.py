"""Finds dates that can be read, but lie so far from the others that they may be slips."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import Protocol

from tilewright.sheets.table_file import Place

_FAR_BACK, _MOST_OF_A_YEAR = 60, 300  # days


class Dated(Protocol):
    @property
    def place(self) -> Place: ...

    @property
    def date(self) -> str: ...  # in ISO form


def stray_dates(games: Sequence[Dated]) -> list[str]:
    """A year that was mistyped leaves a night out of sequence, or far from all the others."""
    found = dict(_far_from_all(games))
    for nights in _sequences(games):
        found |= _out_of_sequence(nights)
    return list(found.values())


def _far_from_all(games: Sequence[Dated]) -> Iterator[tuple[str, str]]:
    days = sorted(set(map(_day, {line.date for line in games})))
    if len(days) < 3:
        return
    usual = median(later - day for day, later in pairwise(days))
    for stray, nearest in (days[:2], days[:-3:-1]):
        if (gap := abs(stray - nearest)) > min(max(_MOST_OF_A_YEAR, 5 * usual), 3 * 365):
            line = next(line for line in games if _day(line.date) == stray)
            far = "years" if gap > 2 * 365 else f"{gap // 30} months"
            yield line.date, f"{line.place}: {line.date} is {far} from any other date"


def _sequences(games: Sequence[Dated]) -> Iterator[list[Dated]]:
    """The first game at each change of date: in each sheet, and across those of one night each."""
    tabs = []
    for _, lines in groupby(games, lambda line: line.place.tab):
        nights = [next(same) for _, same in groupby(lines, lambda line: line.date)]
        if len(nights) > 1:
            yield nights
        else:
            tabs += nights
    yield tabs


def _out_of_sequence(nights: list[Dated]) -> dict[str, str]:
    days = [_day(line.date) for line in nights]
    if 2 * sum(later < day for day, later in pairwise(days)) > len(days) - 1:
        days = [-day for day in days]  # the latest is at the top
    back = [at for at in range(1, len(days)) if days[at] < days[at - 1]]
    if len(days) < 3 or len(back) > max(len(days) // 5, 1):
        return {}  # it is not kept by date
    found, times = {}, Counter(days)
    for at in back:
        is_dip = at + 1 < len(days) and days[at - 1] <= days[at + 1]
        is_peak = not is_dip and (at < 2 or days[at - 2] <= days[at])
        odd = at - is_peak
        if days[at - 1] - days[at] > _FAR_BACK and times[days[odd]] == 1:
            line, beside = nights[odd], [*nights[max(odd - 1, 0) : odd], *nights[odd + 1 : odd + 2]]
            where = ("between " if beside[1:] else "beside ") + " and ".join(x.date for x in beside)
            found[line.date] = f"{line.place}: {line.date} is out of sequence, {where}"
    return found


def _day(date: str) -> int:
    return datetime.date.fromisoformat(date).toordinal()
