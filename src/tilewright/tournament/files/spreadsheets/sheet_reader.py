"""Makes an event from a spreadsheet: its divisions, players and rounds."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from string import ascii_uppercase

from tilewright.errors import AmbiguousError, InputError, quoted
from tilewright.names import name_key, person_key
from tilewright.sheets.layout import column_letter
from tilewright.sheets.spreadsheet import RowRef, Spreadsheet, error_at
from tilewright.tournament.director.registration import enter_players
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.spreadsheets.results import RESULTS, ResultRow, read_results
from tilewright.tournament.files.spreadsheets.spellings import unify_spellings
from tilewright.tournament.models import Division, EventGame, EventPlayer
from tilewright.tournament.roster import PLAYERS, read_roster
from tilewright.wording import join_names, pluralize


def read_spreadsheet(builder: EventBuilder, file: Spreadsheet) -> None:
    """Build the event from a sheet of results, or enter the players of a roster."""
    if _is_roster(file):
        builder.add_division("A")
        action = enter_players(builder.event, read_roster(file))
        builder.draft.remove(*action.removed)
        for entity in action.added:
            builder.draft.add(entity)
        return
    rows = read_results(file)
    events = {name_key(row.event): row.event for row in rows if row.event}
    if len(events) > 1:
        names = join_names(list(events.values()), 2)
        advice = "Save each by itself, or rate them all with `tilewright ratings list`"
        raise AmbiguousError(f"this holds {pluralize(len(events), 'event')}: {names}. {advice}")
    for name in events.values():
        builder.set(name=name)
    if file.first_date:
        builder.set(date=datetime.date.fromisoformat(file.first_date))
    for name, games in _group_by_division(file, rows):
        _add_division(builder, file, builder.add_division(name), games)


def _group_by_division(
    file: Spreadsheet, rows: Sequence[ResultRow]
) -> list[tuple[str, list[ResultRow]]]:
    """Group games by division, or else by the tabs or sections that have their own players."""
    _fill_in_divisions(rows)
    named, parts = defaultdict[str, list[ResultRow]](list), defaultdict[str, list[ResultRow]](list)
    for row in rows:
        (named[name_key(row.division)] if row.division else parts[row.part]).append(row)
    found = [(games[0].division, games) for games in named.values()]
    groups = _overlapping(parts)
    letters = (x for x in ascii_uppercase if name_key(x) not in {*named, *map(name_key, parts)})
    for group in groups:
        games = [row for part in group for row in parts[part]]
        tabs = list(dict.fromkeys(row.place.tab for row in games if row.part))
        if len(tabs) > 1:
            text = f"the tabs {join_names(tabs)} have the same players, so are read as one division"
            file.warning_list.add(text)
        is_division = len(group) == 1 and group[0] and len(groups) + len(named) > 1
        if is_division:
            file.mark_as_section(games[0].place, group[0])
        name = group[0] if is_division else next(letters, "Z") if found or groups[1:] else "A"
        found.append((name, games))
    return found


def check_rounds(file: Spreadsheet, rows: Sequence[ResultRow]) -> None:
    """Refuse a sheet if players appear twice in a round more often than typos would explain."""
    clashes = clashing_rows(rows)
    for row, name in clashes[:20]:
        same = (x for x in rows if (x.date, x.round) == (row.date, row.round) and name in x.names)
        if len(ratings := {x.ratings[x.names.index(name)] for x in same} - {0}) > 1:
            rated = join_names([str(rating) for rating in sorted(ratings, reverse=True)])
            cause = (
                f"{name} plays twice in round {row.round}, rated {rated}. "
                "If these are two people, give them different names"
            )
            raise error_at(row.place, cause, AmbiguousError)
    if len(clashes) < 3:
        return
    games = Counter(person_key(name) for row in rows for name in row.names)
    twice = Counter(person_key(name) for _, name in clashes)
    (key, times), (row, name) = twice.most_common(1)[0], clashes[0]
    if len({row.place for row, _ in clashes}) > len(rows) / 4 and 2 * times < len(clashes):
        cause = (
            f"{name} plays twice in round {row.round}, as many others do. If this holds several "
            "events, read one at a time. If it is one event whose days each have a round 1, leave "
            "the column of rounds unused"
        )
        layout = file.layout_at(row.place)
        error = file.layout_error(layout, cause, "columns", row.place.line)
        error.example = "none=" + "+".join(map(column_letter, layout.columns("round") or [0]))
        raise error
    if times >= 3 and 3 * times > games[key]:
        row, name = next(x for x in clashes if person_key(x[1]) == key)
        cause = f"{name} has two games in most rounds. If they are two people, tell the names apart"
        raise error_at(row.place, cause, AmbiguousError)


def clashing_rows(rows: Sequence[ResultRow]) -> list[tuple[ResultRow, str]]:
    """Return each row in which a player appears in a round for the second time, with their name."""
    seats, found = set(), []
    for row in rows:
        for name in row.names if row.round_number and not row.is_round_guessed else ():
            if (seat := (row.date, row.round, person_key(name))) in seats:
                found.append((row, name))
            seats.add(seat)
    return found


def _is_roster(file: Spreadsheet) -> bool:
    results = [file.guess(RESULTS, sheet) for sheet in file.sheets]
    if any(map(RESULTS.may_match, results)):
        return False
    guesses = (file.guess(PLAYERS, sheet) for sheet in file.sheets)
    rosters = list(filter(PLAYERS.is_enough, guesses))
    headings = " ".join(heading for layout in rosters for heading in layout.headings)
    return bool(rosters) and not re.search("(?i)score|opp|round|spread|against|player ?2", headings)


def _fill_in_divisions(rows: Sequence[ResultRow]) -> None:
    """Fill a blank Division cell from the same players' other games, or else the row above."""
    known = {person_key(name): row.division for row in rows if row.division for name in row.names}
    above = None
    for row in rows if known else ():
        if not row.division:
            theirs = next((known[name] for name in map(person_key, row.names) if name in known), "")
            is_below = above and above.part == row.part and above.place.tab == row.place.tab
            row.division = theirs or (above.division if above and is_below else "")
        above = row


def _shares_players(earlier: set[str], players: set[str]) -> bool:
    return 2 * len(earlier & players) >= min(len(earlier), len(players)) + (len(players) > 1)


def _overlapping(parts: dict[str, list[ResultRow]]) -> list[list[str]]:
    """Group the tabs or sections that have most of their players in common."""
    groups: list[tuple[list[str], set[str]]] = []
    for part, rows in parts.items():
        names, players = [part], {person_key(name) for row in rows for name in row.names}
        for other in [x for x in groups if _shares_players(x[1], players)]:
            groups.remove(other)
            names, players = other[0] + names, other[1] | players
        groups.append((names, players))
    return [names for names, _ in groups]


def _add_division(
    builder: EventBuilder, file: Spreadsheet, division: Division, rows: list[ResultRow]
) -> None:
    unify_spellings(file, rows)
    check_rounds(file, rows)
    ratings: dict[str, int] = {}
    for row in rows:
        for name, rating in zip(row.names, row.ratings, strict=True):
            ratings[person_key(name)] = ratings.get(person_key(name)) or rating
    players: dict[str, EventPlayer] = {}
    for row in rows:
        for name in row.names:
            if (key := person_key(name)) not in players:
                with _errors_at(row.place):
                    made = EventPlayer(0, division.id, name, ratings[key])
                    players[key] = builder.add_player(made, row.place.line)
    builder.fix_numbers(division, sorted(players.values(), key=lambda player: -player.rating))
    ids = {key: player.id for key, player in players.items()}
    builder.scored[division.id] = _add_games(builder, file, rows, ids)


def _add_games(
    builder: EventBuilder, file: Spreadsheet, rows: list[ResultRow], ids: dict[str, int]
) -> int:
    """Give each game a round, and return the last round that has one."""
    last = max((row.round_number or 0 for row in rows), default=0)
    seats: dict[tuple[int, int], ResultRow] = {}

    def put(row: ResultRow, round: int, players: tuple[int, ...]) -> None:
        penalties = row.penalties if any(row.penalties) else ()
        game = EventGame(round, players, row.scores, row.kind, start="unknown", penalties=penalties)
        with _errors_at(row.place):
            builder.add_game(game)
        seats.update({(round, id): row for id in players})

    # Place the rows whose round is certain first, so that the other rows can fill the gaps.
    displaced = []
    for row in rows:
        players, round = tuple(ids[person_key(name)] for name in row.names), row.round_number
        clash = next((seats[round, id] for id in players if round and (round, id) in seats), None)
        if round is not None and not clash:
            put(row, round, players)
        else:
            displaced.append((row, players, clash))
    for row, players, clash in displaced:
        is_named = row.round and not clash  # such as a final, which follows the numbered rounds
        rounds = count(last + 1 if is_named else 1)
        round = next(x for x in rounds if not any((x, id) in seats for id in players))
        clash = None if row.is_round_guessed else clash
        is_same_game = clash and {*map(person_key, clash.names)} == {*map(person_key, row.names)}
        if clash and is_same_game and round > last:
            cause = f"{clash.place} gives this game of round {row.round} another result"
            raise error_at(row.place, f"{cause}. Delete the one that is wrong", AmbiguousError)
        put(row, round, players)
        if clash:
            text = f"{clash.place} has one of these players in round {row.round} too"
            file.warn(row.place, f"{text}, so this game is counted as round {round}", "moved games")
        elif is_named or (last and not row.round):
            which = f"the round {quoted(row.round)}" if row.round else "a game with no round"
            file.warn(row.place, f"{which} is counted as round {round}", "games given a round")
    return max((round for round, _ in seats), default=0)


@contextmanager
def _errors_at(place: RowRef) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error_at(place, error.cause, type(error)) from None
