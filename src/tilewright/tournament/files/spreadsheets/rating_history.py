"""Reads the input of a rating list from sheets: the games of many events, and starting ratings."""

import datetime
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tilewright.errors import AmbiguousError
from tilewright.names import name_key, person_key
from tilewright.rating.matching import PersonMatcher, membership_key
from tilewright.rating.people import RatingListing
from tilewright.rating.period import Period, RatedEntrant, RatedGame, RatingRecord
from tilewright.sheets.sections import parse_section
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.sheets.stray_dates import find_stray_dates
from tilewright.tournament import ratings
from tilewright.tournament.files.event_builder import namesake_warning
from tilewright.tournament.files.spreadsheets.results import ResultRow, read_results
from tilewright.tournament.files.spreadsheets.sheet_reader import check_rounds, clashing_rows
from tilewright.tournament.files.spreadsheets.spellings import unify_spellings
from tilewright.tournament.roster import RosterEntry
from tilewright.wording import join_names

_MAX_GAP_DAYS = 240  # after a longer gap, an event of the same name is next year's
_MAX_REST = datetime.timedelta(3)  # between two days of one event
_MAX_NAMESAKE_SHARE = 0.02  # the share of a long list that may have a name twice


def read_periods(file: Spreadsheet, name: str) -> list[Period]:
    """Read a sheet of games as one rating period per division. Unnamed events are called `name`."""
    rows = read_results(file, is_one_event=False)
    file.warning_list.extend(find_stray_dates([row for row in rows if row.date]), "stray dates")
    _fill_in_events(rows)
    _tell_namesakes_apart(file, rows)
    periods = list(_period_rows(rows))
    for _, games in periods:
        unify_spellings(file, games)
        check_rounds(file, games)
        for row, player in clashing_rows(games):
            text = f"{player} plays twice in round {row.round}, and both games are rated"
            file.warn(row.place, text, "players who are in a round twice")
    events = _event_keys(rows)
    return [
        replace(_period(games, name, division), event=events.get(id(games[0]), ""))
        for division, games in periods
    ]


def _record_of(listed: RosterEntry) -> RatingRecord:
    games = ratings.career_games(listed.rating, listed.games)
    rating = listed.rating or None
    return RatingRecord(rating, games, listed.deviation, last_played=listed.last_played)


def to_listings(listed: Iterable[RosterEntry], warnings: list[str]) -> list[RatingListing]:
    """Convert the rows of a rating list into one `RatingListing` per person.

    Rows with the same name are different people only if their membership numbers differ. A long
    list may repeat a few people, as WESPA's does, and then the row with more games is used.
    """
    entries = defaultdict[tuple[str, str], list[RosterEntry]](list)
    for entry in listed:
        entries[person_key(entry.name), membership_key(entry.membership)].append(entry)
    twice = [same for same in entries.values() if len(same) > 1]
    if len(twice) > _MAX_NAMESAKE_SHARE * len(entries):
        first, second = twice[0][:2]
        raise AmbiguousError(f"{second.name} is on line {first.line} too", line=second.line)
    if twice:
        names = join_names([same[0].name for same in twice], 20)
        warnings.append(f"of names that are listed twice, the one with more games is used: {names}")
    chosen = (max(same, key=lambda entry: entry.games or 0) for same in entries.values())
    return [RatingListing(row.name, _record_of(row), row.membership, row.aliases) for row in chosen]


def with_entry_ratings(periods: Sequence[Period], entries: Sequence[RosterEntry]) -> list[Period]:
    """Return the periods with the ratings that players brought to particular events."""
    by_event = defaultdict[str, dict[str, RosterEntry]](dict)
    for entry in entries:
        by_event[name_key(entry.event)][person_key(entry.name)] = entry
    return [_with_ratings(x, list(by_event[name_key(x.name)].values())) for x in periods]


def _with_ratings(period: Period, entries: Sequence[RosterEntry]) -> Period:
    if not entries:
        return period
    matcher = PersonMatcher.of_rows(entries)
    players = period.entrants or [RatedEntrant(0, name) for name in period.players]
    brought = {
        player.name: replace(_record_of(entry := entries[match.person]), games=entry.games or 0)
        for player, match in zip(players, matcher.match(players), strict=True)
        if match.person is not None
    }
    return replace(period, players={**period.players, **brought})


def _event_keys(rows: Sequence[ResultRow]) -> dict[int, str]:
    """Map the `id()` of each row to a key that the rows of one event share.

    A row that names no event or division gets no key, since each tab may be a different event.
    """
    events = defaultdict[str, list[ResultRow]](list)
    for row in rows:
        if row.event or row.division:
            events[name_key(row.event)].append(row)
    years = (year for games in events.values() for year in _by_year(games))
    return {id(row): f"event {number}" for number, year in enumerate(years) for row in year}


def _fill_in_events(rows: Sequence[ResultRow]) -> None:
    """Copy a blank Event cell from the row above, if the two games' dates are close."""
    for above, row in pairwise(rows):
        if above.event and not row.event and above.place.tab == row.place.tab:
            days = [datetime.date.fromisoformat(x.date) for x in (above, row) if x.date]
            if len(days) < 2 or abs(days[1] - days[0]) <= _MAX_REST:
                row.event = above.event


def _period_rows(rows: Sequence[ResultRow]) -> Iterator[tuple[str, list[ResultRow]]]:
    """Group games by event and division, and by tab unless the tabs are rounds."""
    groups = defaultdict[tuple[str, str], list[ResultRow]](list)
    for row in rows:
        groups[name_key(row.event), name_key(_division(row))].append(row)
    for games in (year for group in groups.values() for year in _by_year(group)):
        parts = defaultdict[str, list[ResultRow]](list)
        is_several = len(clashing_rows(games)) > len(games) / 4  # sections that each have a round 1
        for row in games:
            parts[row.part if is_several else ""].append(row)
        yield from ((part or _division(own[0]), own) for part, own in parts.items())


def _by_year(games: list[ResultRow]) -> Iterable[list[ResultRow]]:
    """Split the games of an event that is held each year under the same name."""
    if not games[0].event or not all(row.date for row in games):
        return [games]
    days = sorted({datetime.date.fromisoformat(row.date) for row in games})
    starts = [str(later) for day, later in pairwise(days) if (later - day).days > _MAX_GAP_DAYS]
    years = defaultdict[int, list[ResultRow]](list)
    for row in games:
        years[bisect(starts, row.date)].append(row)
    return years.values()


def _division(row: ResultRow) -> str:
    section = parse_section(row.place.tab)
    is_round = section and section.round
    return row.division or ("" if is_round or (row.event and section) else row.place.tab)


def _tell_namesakes_apart(file: Spreadsheet, rows: Sequence[ResultRow]) -> None:
    """Treat a name that plays in two divisions at once as two people, and add "(2)" to one.

    The higher rated keeps the plain name, or else the one whose division's name comes first.
    """
    at_once = defaultdict[tuple[str, ...], set[str]](set)  # the divisions of a name in a round
    first_seen: dict[tuple[str, str, str], tuple[ResultRow, str]] = {}
    best = Counter[tuple[str, str, str]]()  # each player's highest rating
    for row in rows:
        event, division = name_key(row.event), name_key(_division(row))
        if (row.event and (row.round or row.date)) or (row.division and row.round):
            for name, rating in zip(row.names, row.ratings, strict=True):
                key = event, division, person_key(name)
                at_once[event, key[2], row.date, row.round].add(division)
                first_seen.setdefault(key, (row, name))
                best[key] = max(best[key], rating)
    namesakes = defaultdict[tuple[str, str], set[tuple[str, str, str]]](set)
    for (event, person, *_), divisions in at_once.items():
        if len(divisions) > 1:
            namesakes[event, person].update((event, division, person) for division in divisions)
    names: dict[tuple[str, str, str], str] = {}
    for keys in namesakes.values():
        for number, key in enumerate(sorted(keys, key=lambda entry: (-best[entry], entry))[1:], 2):
            row, name = first_seen[key]
            names[key] = f"{name} ({number})"
            file.warn(row.place, namesake_warning(name, names[key]), "players with the same name")
    for row in rows if names else ():
        where = name_key(row.event), name_key(_division(row))
        row.names = tuple(names.get((*where, person_key(name)), name) for name in row.names)


def _period(rows: list[ResultRow], file: str, division: str) -> Period:
    spellings: dict[str, str] = {}
    players: dict[str, RatingRecord] = {}
    games, byes = list[RatedGame](), Counter[str]()
    for row in rows:
        names = [spellings.setdefault(person_key(name), name) for name in row.names]
        for name, rating in zip(names, row.ratings, strict=True):
            if name not in players or players[name].rating is None:
                players[name] = _record_of(RosterEntry(name, rating))
        round = row.round_number or max((game.round for game in games[-1:]), default=1)
        if row.kind == "game" and row.scores:
            games.append(RatedGame(round, names[0], names[1], row.scores[0], row.scores[1]))
        elif row.kind in ("bye", "drawn"):
            byes[names[0]] += 1
    name = (rows[0].event or file) + (f", division {division}" if division else "")
    rounds = max((game.round for game in games), default=0)
    dates = [datetime.date.fromisoformat(row.date) for row in rows if row.date]
    return Period(name, players, tuple(games), rounds, min(dates, default=None), byes)
