"""A night's report, as a page and as plain text for an e-mail."""

from collections import Counter, defaultdict

from tilewright.club import bingos
from tilewright.club.models import Bingo, ClubResult, date_of_day, day_number
from tilewright.club.pages.common import (
    Club,
    format_best,
    format_day,
    format_scores,
    game_stats_tables,
    record_holders,
    records_table,
)
from tilewright.club.pairing import NightState
from tilewright.club.statistics import DateRange, PlayerTotals
from tilewright.errors import NotFoundError
from tilewright.reports.page import Cell, Figures, Page, Row, Section, Table, Text
from tilewright.wording import format_record, signed


def night_standings(club: Club, date: str) -> dict[str, list[tuple[int, PlayerTotals]]]:
    """By the division in which each played most; by wins, and then by spread."""
    book, day = club.book, day_number(date)
    played_in = defaultdict[int, Counter[str]](Counter)
    for game in _games(club, date):
        for player in game.players if game.division else ():
            played_in[book.who(player)][game.division] += 1
    totals = club.ledger.totals(DateRange(day, day)).items()
    order = sorted(
        totals, key=lambda x: (not x[1].games, -x[1].wins, -x[1].spread, book.name(x[0]))
    )
    divisions = defaultdict(list)
    for id, own in order:
        elsewhere = book.people[id].division if played_in else ""
        division = played_in[id].most_common(1)[0][0] if id in played_in else elsewhere
        divisions[division].append((id, own))
    return dict(sorted(divisions.items()))


def words_of_the_week(club: Club, date: str) -> list[tuple[str, str]]:
    """The organiser's choices; or else the highest-scoring bingo that is a word, and phony."""
    night, found = club.book.night(date), []
    for title, chosen, is_phony in (("Word", night.word, False), ("Phony", night.phony, True)):
        able = ((who, x) for who, x in _bingos(club, date) if (x.mark == "*") == is_phony)
        best = next((f"{x.text}{x.mark}, by {club.book.name(who)}" for who, x in able), "")
        found.append((f"{title} of the week", chosen or best))
    return [(title, text) for title, text in found if text]


def night_page(club: Club, date: str) -> Page:
    day, games, book = _day(club, date), _games(club, date), club.book
    rows = club.ledger.rows(DateRange(day, day))
    before, after = club.ratings.after(day - 1), club.ratings.after(day)
    sections: list[Section] = [Figures("", _figures(club, date))]
    told = [f"{title}: {text}" for title, text in words_of_the_week(club, date)]
    told += book.night(date).note.splitlines()
    sections += [Text("", told)] * bool(told)
    sections += (pairings := _pairings(club, date))
    for division, ranked in night_standings(club, date).items() if games or not pairings else ():
        lines: list[Row] = [
            [
                str(place) if own.games else "",
                club.person(id),
                *(format_record(own.wins, own.losses), signed(own.spread)),
                f"{own.average:.0f}" if own.games else "",
                _rating(before.get(id), after.get(id)),
            ]
            for place, (id, own) in enumerate(ranked, 1)
        ]
        headings = [">#", "Player", ">W–L", ">Spread", "~>Average", ">Rating"]
        sections.append(Table(f"Division {division}" if division else "Standings", headings, lines))
    sections += records_table(club, "Best of the night", rows, dated=False)
    if listed := _bingos(club, date):
        lines = [[x.text + x.mark, str(x.score or ""), club.person(who)] for who, x in listed]
        sections.append(Table("Bingos", ["Word", "Score", "Player"], lines, _key(listed)))
    if games:
        sections.append(
            Table("Games", ["Player", "Score", "Opponent"], [_game_row(club, x) for x in games])
        )
    return Page(_title(date), [*sections, *game_stats_tables(club, rows)], _neighbours(club, day))


def night_text(club: Club, date: str) -> str:
    """It has no columns, since an e-mail's letters are not all one width."""
    day, name = _day(club, date), club.book.name
    figures = ", ".join(f"{title.lower()} {value}" for title, value in _figures(club, date))
    parts = [
        [f"{club.book.settings.name}: {_title(date)}", figures.capitalize()],
        club.book.night(date).note.splitlines(),
    ]
    for division, ranked in night_standings(club, date).items():
        lines = (
            f"{place}. {name(id)} {format_record(own.wins, own.losses)}, {signed(own.spread)}"
            if own.games
            else f"Also here: {name(id)}"
            for place, (id, own) in enumerate(ranked, 1)
        )
        parts.append([f"Division {division}" if division else "Standings", *lines])
    feats = record_holders(club, club.ledger.rows(DateRange(day, day)))
    parts.append([f"{x}: {name(y.result.players[y.seat])}, {format_best(x, y)}" for x, y in feats])
    parts.append([f"{title}: {text}" for title, text in words_of_the_week(club, date)])
    listed, by_player = _bingos(club, date), defaultdict(list)
    for who, bingo in listed:
        by_player[name(who)].append(bingos.format_bingo(bingo))
    if listed:
        parts.append(
            [
                "Bingos",
                *(f"{who}: {', '.join(own)}" for who, own in by_player.items()),
                *filter(None, [_key(listed)]),
            ]
        )
    if games := _games(club, date):
        parts.append(["Games", *(_game_line(club, game) for game in games)])
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _paired(club: Club, date: str) -> list[ClubResult]:
    return [game for game in NightState(club.book, date).games if not game.scores]


def _pairings(club: Club, date: str) -> list[Section]:
    lines: list[Row] = [
        [
            club.person(game.players[seat], "with a word sheet" * game.sheets[seat])
            for seat in ((1, 0) if game.starter else (0, 1))
        ]
        for game in _paired(club, date)
    ]
    out = ", ".join(map(club.book.name, NightState(club.book, date).sitting_out))
    note = f"Sitting out: {out}" * bool(out)
    return [Table("Games in progress", ["Starts", "Against"], lines, note)] * bool(lines)


def _game_line(club: Club, game: ClubResult) -> str:
    sides = sorted(zip(game.scores or (), map(club.book.name, game.players), strict=True))
    return ", ".join(f"{name} {score}" for score, name in reversed(sides))


def _rating(before: int | None, after: int | None) -> str:
    return f"{after} ({signed(after - before)})" if before and after else str(after or "")


def _day(club: Club, date: str) -> int:
    if not (club.book.on(date) or club.book.night(date).visits):
        raise NotFoundError("the club has no night on that date")
    return day_number(date)


def _title(date: str) -> str:
    day = date_of_day(day_number(date))
    return f"{day:%A} {day.day} {day:%B %Y}"


def _games(club: Club, date: str) -> list[ClubResult]:
    return [game for game in club.book.on(date) if game.stands]


def _figures(club: Club, date: str) -> list[tuple[str, str]]:
    span = DateRange(day_number(date), day_number(date))
    scores = club.ledger.score[club.ledger.rows(span)]
    figures = [
        ("Players", str(len(club.ledger.attendance(span)[0]))),
        ("Games", str(len(_games(club, date)))),
    ]
    if paired := _paired(club, date):
        figures[1:] = [("Games finished", figures[1][1]), ("In progress", str(len(paired)))]
    return figures + ([("Average score", f"{scores.mean():.0f}")] if len(scores) else [])


def _bingos(club: Club, date: str) -> list[tuple[int, Bingo]]:
    found = ((game.players[one.seat], one) for game in _games(club, date) for one in game.bingos)
    return sorted(found, key=lambda pair: -pair[1].score)


def _key(listed: list[tuple[int, Bingo]]) -> str:
    marks = {bingo.mark for _, bingo in listed}
    told = {"*": "* is a phony.", "#": "# is not in every list."}
    return " ".join(text for mark, text in told.items() if mark in marks)


def _game_row(club: Club, game: ClubResult) -> Row:
    first, second = game.scores or (0, 0)
    seat, usual = int(second > first), ("", club.book.settings.word_list)
    notes = [
        "not counted" * (not game.counts),
        game.word_list * (game.word_list not in usual),
        game.note,
    ]
    one, other = (
        club.person(game.players[x], "with a word sheet" * game.sheets[x]) for x in (seat, 1 - seat)
    )
    return [one, Cell(format_scores(game, seat), note=", ".join(filter(None, notes))), other]


def _neighbours(club: Club, day: int) -> list[list[Cell]]:
    days = club.ledger.days
    near = {"← {}": [x for x in days if x < day][-1:], "{} →": [x for x in days if x > day][:1]}
    links = [
        Cell(name.format(format_day(x)), f"night-{date_of_day(x)}")
        for name, found in near.items()
        for x in found
    ]
    return [[Cell("Other nights"), *links]] * bool(links)
