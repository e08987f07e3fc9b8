"""What looks like a slip in a sheet, though each of its rows can be read."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from tilewright.club.book import day_of
from tilewright.club.files.games import Line
from tilewright.wording import counted

_FAR_BACK, _MOST_OF_A_YEAR = 60, 300  # days


def stray_dates(games: Sequence[Line]) -> list[str]:
    """A year that was mistyped leaves a night out of sequence, or far from all the others."""
    found = dict(_far_from_all(games))
    for nights in _sequences(games):
        found |= _out_of_sequence(nights)
    return list(found.values())


def repeated_nights(
    new: Iterable[tuple[str, str, Hashable]], had: Iterable[tuple[str, Hashable, bool]]
) -> Iterator[str]:
    """A new game is a place, a date, and its players with their scores. One that the club had is
    a date, the same, and whether the sheet lacks it, as it would if its date had been mended."""
    first: dict[Hashable, tuple[str, bool]] = {}
    for date, game, is_lacking in had:
        if is_lacking or game not in first:
            first[game] = date, is_lacking
    places = defaultdict[tuple[str, str, bool], list[str]](list)
    for place, date, game in new:
        other, is_lacking = first.setdefault(game, (date, False))
        if other != date:
            places[date, other, is_lacking].append(place)
    for (date, other, is_lacking), own in places.items():
        if is_lacking or len(own) > 1:  # over the years, one game alike is only chance
            cure = "undo the earlier import or delete it there" if is_lacking else "take one out"
            yield (
                f"{own[0]}: {date} has {counted(len(own), 'game')} with the same players and "
                f"scores as on {other}. If they are one night, {cure}, or both will count"
            )


def _far_from_all(games: Sequence[Line]) -> Iterator[tuple[str, str]]:
    days = sorted(set(map(day_of, {line.date for line in games})))
    if len(days) < 3:
        return
    usual = median(later - day for day, later in pairwise(days))
    for stray, nearest in (days[:2], days[:-3:-1]):
        if (gap := abs(stray - nearest)) > min(max(_MOST_OF_A_YEAR, 5 * usual), 3 * 365):
            line = next(line for line in games if day_of(line.date) == stray)
            far = "years" if gap > 2 * 365 else f"{gap // 30} months"
            yield line.date, f"{line.place}: {line.date} is {far} from any other night"


def _sequences(games: Sequence[Line]) -> Iterator[list[Line]]:
    """The first game at each change of date: in each sheet, and across those of one night each."""
    tabs = []
    for _, lines in groupby(games, lambda line: line.place.rpartition("row ")[0]):
        nights = [next(same) for _, same in groupby(lines, lambda line: line.date)]
        if len(nights) > 1:
            yield nights
        else:
            tabs += nights
    yield tabs


def _out_of_sequence(nights: list[Line]) -> dict[str, str]:
    days = [day_of(line.date) for line in nights]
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
