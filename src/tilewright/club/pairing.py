"""Pairs the players who are free at a club night."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tilewright.club.models import Attendance, ClubChange, ClubResult, ClubState, day_number
from tilewright.club.statistics import ClubStats, DateRange, one_night
from tilewright.errors import InputError
from tilewright.tournament.pairing.field import Entrant
from tilewright.tournament.pairing.matching import min_cost_pairs

ClubPairingMethod = Literal["strength", "record", "variety"]
OddPlayerRule = Literal["sit-out", "two-boards"]
RECENT_NIGHTS = 3
MAX_PRESENT = 500
# The penalties that pairing minimises. For scale, a gap of n places in rank costs n squared.
_ANOTHER_DIVISION, _MET_TONIGHT, _MET_LAST_NIGHT, _MET_THIS_YEAR = 10**8, 10**6, 24, 40


@dataclass(frozen=True)
class NightState:
    """Who is present, free and playing at one night. Merged members count as one person."""

    state: ClubState
    date: str

    @property
    def games(self) -> list[ClubResult]:
        return [game for game in self.state.results_on(self.date) if not game.state]

    @property
    def in_progress(self) -> list[ClubResult]:
        return [game for game in self.games if not game.scores]

    @property
    def finished_count(self) -> int:
        return sum(bool(game.scores) for game in self.games)

    @property
    def visits(self) -> dict[int, Attendance]:
        """Map each person's id to their attendance. Anyone with a game counts as present."""
        playing = [Attendance(player) for game in self.games for player in game.players]
        visits = (*playing, *self.state.night(self.date).visits)
        return {self.state.person_id(visit.member): visit for visit in visits}

    @property
    def free(self) -> list[int]:
        busy = {id for game in self.in_progress for id in self.state.people_in(game)}
        return [id for id, visit in self.visits.items() if not visit.left and id not in busy]

    @property
    def sitting_out(self) -> list[int]:
        """List those who were left out of the last pairing and have not played since."""
        visits = self.visits
        return [id for id in self.free if visits[id].waiting >= 0]

    def games_of(self, member: int) -> list[ClubResult]:
        return [game for game in self.games if member in self.state.people_in(game)]

    def with_visits(self, *changed: Attendance) -> ClubChange:
        """Return a change storing attendance as entered by hand, so undoing an import keeps it."""
        night = self.state.night(self.date)
        visits = {x.member: x for x in night.visits}
        visits |= {x.member: x._replace(batch=0) for x in changed}
        if len(visits) > MAX_PRESENT:
            raise InputError(f"a night has at most {MAX_PRESENT} players")
        return ClubChange(nights=[night._replace(visits=tuple(visits.values()))])


def pair_free(
    stats: ClubStats,
    date: str,
    ratings: dict[int, int],
    method: ClubPairingMethod,
    odd: OddPlayerRule,
    chosen: int | None = None,
) -> ClubChange:
    """Pair everyone who is free. With an odd number, `chosen` may sit out or play two boards."""
    tonight = NightState(stats.state, date)
    free, ended = tonight.free, tonight.finished_count
    if len(free) < 2:
        raise InputError("fewer than two players are free. Tick who is here, or enter a result")
    line, sitting = _rank_free_players(stats, date, free, ratings, method), []
    if len(line) % 2:
        if chosen is not None and chosen not in free:
            raise InputError(f"{stats.state.member(chosen).name} is not free")
        odd_player = chosen or _choose_odd_player(tonight, line, odd)
        if odd == "two-boards":
            line.insert(line.index(odd_player), odd_player)
        else:
            line.remove(odd_player)
            visit = tonight.visits[odd_player]
            sitting = [visit._replace(sat_out=visit.sat_out + (visit.waiting < 0), waiting=ended)]
    return start_games(stats, date, _cheapest_pairs(stats, tonight, line, method), *sitting)


def start_games(
    stats: ClubStats, date: str, pairs: list[tuple[int, int]], *sitting: Attendance
) -> ClubChange:
    """Start a game for each pair. Whoever has started less often this season goes first."""
    state, tonight = stats.state, NightState(stats.state, date)
    visits, ended = tonight.visits, tonight.finished_count
    rows = stats.rows(stats.season(stats.season_of(day_number(date))), counted=False)
    leads = stats.started[rows].astype(int) - stats.started[rows ^ 1]
    balance = np.bincount(stats.player[rows], leads, stats.size)
    seated = []
    for visit in (visits.get(id, Attendance(id)) for pair in pairs for id in pair):
        # Someone who gets a game before any other has ended did not sit out after all.
        sat_out = visit.sat_out - (visit.waiting == ended)
        seated.append(visit._replace(left=False, sat_out=sat_out, waiting=-1))
    change = tonight.with_visits(*seated, *sitting)
    for id, (one, other) in enumerate(pairs, state.next_result_id()):
        if one == other:
            raise InputError("a game needs two players")
        first, second = (other, one) if balance[other] < balance[one] else (one, other)
        balance[[first, second]] += 1, -1
        change.results.append(new_result(state, id, date, (first, second))._replace(starter=0))
    return change


def new_result(state: ClubState, id: int, date: str, players: tuple[int, int]) -> ClubResult:
    """Make a pairing, with the players' division and word sheets and the club's word list."""
    one, other = map(state.member, players)
    division = one.division if one.division == other.division else ""
    sheets, word_list = (one.sheet, other.sheet), state.settings.word_list
    return ClubResult(id, date, players, word_list=word_list, division=division, sheets=sheets)


def _rank_free_players(
    stats: ClubStats, date: str, free: list[int], ratings: dict[int, int], method: ClubPairingMethod
) -> list[int]:
    """Sort players by division and then strongest first. An unrated player counts as a beginner."""
    people, totals = stats.state.people, stats.totals(one_night(date))

    def place(id: int) -> tuple[object, ...]:
        own = totals.get(id) if method == "record" else None
        record = (own.losses - own.wins, -own.spread) if own else (0, 0)
        return people[id].division, record, -(ratings.get(id) or people[id].rating), id

    return sorted(free, key=place)


def _choose_odd_player(tonight: NightState, line: list[int], odd: OddPlayerRule) -> int:
    """Choose who sits out or plays two games at once, from a division with an odd number free.

    Players take turns to sit out. The strongest of those with the fewest games plays two boards.
    """
    state = tonight.state
    sizes = Counter(state.people[id].division for id in line)
    candidates = [id for id in line if sizes[state.people[id].division] % 2]
    games = Counter(state.person_id(x) for game in tonight.games for x in game.players)
    if odd == "two-boards":
        return min(candidates, key=games.__getitem__)
    last_sat = {
        state.person_id(visit.member): date
        for date, night in sorted(state.nights.items())
        for visit in night.visits
        if visit.sat_out and date <= tonight.date
    }
    visits = tonight.visits

    def turn(id: int) -> tuple[object, ...]:
        return visits[id].sat_out, -games[id], state.people[id].visitor, last_sat.get(id, "")

    return min(reversed(candidates), key=turn)


def _cheapest_pairs(
    stats: ClubStats, tonight: NightState, line: list[int], method: ClubPairingMethod
) -> list[tuple[int, int]]:
    """Pair players to avoid mixed divisions, then rematches tonight, then other costs.

    Rematches from earlier nights are weighed against gaps in rank.
    """
    state, day, costs = stats.state, day_number(tonight.date), Counter[tuple[int, int]]()
    for game in tonight.games:
        one, other = map(state.person_id, game.players)
        costs.update(dict.fromkeys([(one, other), (other, one)], _MET_TONIGHT))
    recent = [earlier for earlier in stats.days if earlier < day][-RECENT_NIGHTS:][::-1]
    rows = stats.rows(DateRange(day - 365, day - 1), counted=False)
    rows = rows[np.isin(stats.player[rows], line) & np.isin(stats.opponent[rows], line)]
    meetings = np.column_stack((stats.player[rows], stats.opponent[rows], stats.day[rows]))
    for one, other, when in meetings.tolist():
        lately = _MET_LAST_NIGHT // 2 ** recent.index(when) if when in recent else 0
        costs[one, other] += lately * 10 + _MET_THIS_YEAR if method == "variety" else lately

    def cost(one: Entrant, other: Entrant) -> int | None:
        apart = state.people[one.id].division != state.people[other.id].division
        gap = 0 if method == "variety" else (one.rank - other.rank) ** 2
        total = (_ANOTHER_DIVISION if apart else 0) + costs[one.id, other.id] + gap
        return None if one.id == other.id else total

    found = min_cost_pairs([Entrant(id, rank=rank) for rank, id in enumerate(line)], cost) or []
    return [(one.id, other.id) for one, other in found]
