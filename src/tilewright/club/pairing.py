"""Pairs whoever is free now."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tilewright.club.models import Attendance, ClubChange, ClubResult, ClubState, day_number
from tilewright.club.statistics import ClubStats, DateRange
from tilewright.errors import InputError
from tilewright.tournament.pairing.field import Entrant
from tilewright.tournament.pairing.matching import min_cost_pairs

ClubPairingMethod = Literal["strength", "record", "variety"]
OddPlayerRule = Literal["sit-out", "two-boards"]
RECENT_NIGHTS = 3
MAX_PRESENT = 500
# What a pairing costs, each far more than the next. A gap of n places costs n squared.
_ANOTHER_DIVISION, _MET_TONIGHT, _MET_LAST_NIGHT, _MET_THIS_YEAR = 10**8, 10**6, 24, 40


@dataclass(frozen=True)
class NightState:
    """A night as it stands. Members who have been merged are one."""

    book: ClubState
    date: str

    @property
    def games(self) -> list[ClubResult]:
        return [one for one in self.book.on(self.date) if not one.state]

    @property
    def visits(self) -> dict[int, Attendance]:
        """Whoever has a game is here, ticked or not."""
        playing = [Attendance(player) for game in self.games for player in game.players]
        visits = (*playing, *self.book.night(self.date).visits)
        return {self.book.who(visit.member): visit for visit in visits}

    @property
    def free(self) -> list[int]:
        busy = {self.book.who(x) for game in self.games if not game.scores for x in game.players}
        return [id for id, visit in self.visits.items() if not visit.left and id not in busy]

    @property
    def sitting_out(self) -> list[int]:
        """Those who were the odd one, and have not played since."""
        visits = self.visits
        return [id for id in self.free if visits[id].waiting >= 0]

    def games_of(self, member: int) -> list[ClubResult]:
        return [one for one in self.games if member in map(self.book.who, one.players)]

    def with_visits(self, *changed: Attendance) -> ClubChange:
        """Two merged members keep a visit each. A changed visit no longer goes with its import."""
        night = self.book.night(self.date)
        visits = {x.member: x for x in night.visits}
        visits |= {x.member: x._replace(batch=0) for x in changed}
        if len(visits) > MAX_PRESENT:
            raise InputError(f"a night has at most {MAX_PRESENT} players")
        return ClubChange(nights=[night._replace(visits=tuple(visits.values()))])


def pair_free(
    ledger: ClubStats,
    date: str,
    ratings: dict[int, int],
    method: ClubPairingMethod,
    odd: OddPlayerRule,
    chosen: int | None = None,
) -> ClubChange:
    """`chosen` is the odd one, if the organiser names them."""
    tonight = NightState(ledger.book, date)
    free, ended = tonight.free, sum(bool(game.scores) for game in tonight.games)
    if len(free) < 2:
        raise InputError("fewer than two players are free. Tick who is here, or enter a result")
    line, sitting = _in_line(ledger, date, free, ratings, method), []
    if len(line) % 2:
        if chosen is not None and chosen not in free:
            raise InputError(f"{ledger.book.member(chosen).name} is not free")
        one = chosen or _odd_one(tonight, line, odd)
        if odd == "two-boards":
            line.insert(line.index(one), one)
        else:
            line.remove(one)
            visit = tonight.visits[one]
            sitting = [visit._replace(sat_out=visit.sat_out + (visit.waiting < 0), waiting=ended)]
    return start_games(ledger, date, _matched(ledger, tonight, line, method), *sitting)


def start_games(
    ledger: ClubStats, date: str, pairs: list[tuple[int, int]], *sitting: Attendance
) -> ClubChange:
    """Whoever has started less often this season goes first."""
    book, tonight = ledger.book, NightState(ledger.book, date)
    visits, ended = tonight.visits, sum(bool(game.scores) for game in tonight.games)
    rows = ledger.rows(ledger.season(ledger.season_of(day_number(date))), counted=False)
    leads = ledger.started[rows].astype(int) - ledger.started[rows ^ 1]
    balance = np.bincount(ledger.player[rows], leads, ledger.size)
    seated = []
    for visit in (visits.get(id, Attendance(id)) for pair in pairs for id in pair):
        # Someone who gets a game before any other has ended did not sit out after all.
        sat_out = visit.sat_out - (visit.waiting == ended)
        seated.append(visit._replace(left=False, sat_out=sat_out, waiting=-1))
    change = tonight.with_visits(*seated, *sitting)
    for id, (one, other) in enumerate(pairs, max(book.results, default=0) + 1):
        if one == other:
            raise InputError("a game needs two players")
        first, second = (other, one) if balance[other] < balance[one] else (one, other)
        balance[[first, second]] += 1, -1
        change.results.append(new_result(book, id, date, (first, second))._replace(starter=0))
    return change


def new_result(book: ClubState, id: int, date: str, players: tuple[int, int]) -> ClubResult:
    one, other = map(book.member, players)
    division = one.division if one.division == other.division else ""
    sheets, word_list = (one.sheet, other.sheet), book.settings.word_list
    return ClubResult(id, date, players, word_list=word_list, division=division, sheets=sheets)


def _in_line(
    ledger: ClubStats,
    date: str,
    free: list[int],
    ratings: dict[int, int],
    method: ClubPairingMethod,
) -> list[int]:
    """By division, and then from the top. Someone with no rating is taken for a beginner."""
    people, totals = (
        ledger.book.people,
        ledger.totals(DateRange(day_number(date), day_number(date))),
    )

    def place(id: int) -> tuple[object, ...]:
        own = totals.get(id) if method == "record" else None
        record = (own.losses - own.wins, -own.spread) if own else (0, 0)
        return people[id].division, record, -(ratings.get(id) or people[id].rating), id

    return sorted(free, key=place)


def _odd_one(tonight: NightState, line: list[int], odd: OddPlayerRule) -> int:
    """From a division that is odd. Sitting out goes round; so do two boards, from the top."""
    book = tonight.book
    sizes = Counter(book.people[id].division for id in line)
    able = [id for id in line if sizes[book.people[id].division] % 2]
    games = Counter(book.who(x) for game in tonight.games for x in game.players)
    if odd == "two-boards":
        return min(able, key=games.__getitem__)
    last_sat = {
        book.who(visit.member): date
        for date, night in sorted(book.nights.items())
        for visit in night.visits
        if visit.sat_out and date <= tonight.date
    }
    visits = tonight.visits

    def turn(id: int) -> tuple[object, ...]:
        return visits[id].sat_out, -games[id], book.people[id].visitor, last_sat.get(id, "")

    return min(reversed(able), key=turn)


def _matched(
    ledger: ClubStats, tonight: NightState, line: list[int], method: ClubPairingMethod
) -> list[tuple[int, int]]:
    book, day, costs = ledger.book, day_number(tonight.date), Counter[tuple[int, int]]()
    for game in tonight.games:
        one, other = map(book.who, game.players)
        costs.update(dict.fromkeys([(one, other), (other, one)], _MET_TONIGHT))
    recent = [earlier for earlier in ledger.days if earlier < day][-RECENT_NIGHTS:][::-1]
    rows = ledger.rows(DateRange(day - 365, day - 1), counted=False)
    rows = rows[np.isin(ledger.player[rows], line) & np.isin(ledger.opponent[rows], line)]
    for one, other, when in np.column_stack((ledger.player, ledger.opponent, ledger.day))[
        rows
    ].tolist():
        lately = _MET_LAST_NIGHT // 2 ** recent.index(when) if when in recent else 0
        costs[one, other] += lately * 10 + _MET_THIS_YEAR if method == "variety" else lately

    def cost(one: Entrant, other: Entrant) -> int | None:
        apart = book.people[one.id].division != book.people[other.id].division
        gap = 0 if method == "variety" else (one.rank - other.rank) ** 2
        return (
            None
            if one.id == other.id
            else apart * _ANOTHER_DIVISION + costs[one.id, other.id] + gap
        )

    found = min_cost_pairs([Entrant(id, rank=rank) for rank, id in enumerate(line)], cost) or []
    return [(one.id, other.id) for one, other in found]
