"""Gives one spelling to a player whom a sheet of results spells in several ways."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tilewright.names import NameIndex, person_key
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.tournament.files.spreadsheets.results import ResultRow


def unify_spellings(file: Spreadsheet, rows: Sequence[ResultRow]) -> None:
    """Change the names in a division's rows to each player's commonest spelling, and warn.

    Two spellings are kept as two players if they play each other, play in the same round, or have
    different ratings on one day. In a sheet without rounds, they are also kept apart if together
    they would play more games in a day than anybody else.
    """
    names: dict[str, str] = {}
    games = defaultdict[str, list[tuple[ResultRow, int]]](list)
    for row in rows:
        for name, rating in zip(row.names, row.ratings, strict=True):
            names.setdefault(key := person_key(name), name)
            games[key].append((row, rating))
    known, changes = NameIndex[str](), dict[str, str]()
    most = _most_games_a_day(rows)
    for key in sorted(names, key=lambda key: -len(games[key])):
        twins = known.match(names[key])
        if len(twins) != 1 or not _could_be_one_player(games[twins[0]] + games[key], most):
            known.add(key, names[key])
            continue
        changes[key] = names[twins[0]]
        games[twins[0]] += games[key]
        text = f"{names[key]} is read as {changes[key]}"
        file.warn(games[key][0][0].place, text, "names that are spelled in two ways")
    for row in rows if changes else ():
        row.names = tuple(changes.get(person_key(name), name) for name in row.names)


def _most_games_a_day(rows: Sequence[ResultRow]) -> Counter[str]:
    most = Counter[str]()
    for (day, _), count in Counter((x.date, person_key(y)) for x in rows for y in x.names).items():
        most[day] = max(most[day], count)
    return most


def _could_be_one_player(games: list[tuple[ResultRow, int]], most: Counter[str]) -> bool:
    rounds = [(x.date, x.round) for x, _ in games if x.round_number and not x.is_round_guessed]
    ratings = {(row.date, rating) for row, rating in games if rating}
    days = Counter(row.date for row, _ in games)
    return (
        len({id(row) for row, _ in games}) == len(games)
        and len(set(rounds)) == len(rounds)
        and len({day for day, _ in ratings}) == len(ratings)
        and (len(rounds) == len(games) or all(count <= most[day] for day, count in days.items()))
    )
