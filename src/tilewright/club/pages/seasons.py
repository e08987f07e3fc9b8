"""A season or all time: its table, its nights and its records."""

import numpy as np

from tilewright.club.models import date_of_day
from tilewright.club.pages.common import (
    Club,
    format_best,
    format_day,
    game_stats_tables,
    night_link,
    paginate,
    records_table,
)
from tilewright.club.statistics import ALL_TIME, DateRange, PlayerTotals
from tilewright.errors import NotFoundError
from tilewright.reports.page import BarChart, Cell, Figures, Page, Row, Section, Table
from tilewright.wording import format_record, pluralize, signed

_MOST_OF_A_RECORD = 10


def rank_players(club: Club, totals: dict[int, PlayerTotals]) -> list[tuple[int, PlayerTotals]]:
    """Those with enough games first; by their share of wins, and then by spread a game."""
    least = club.book.settings.minimum

    def place(item: tuple[int, PlayerTotals]) -> tuple[object, ...]:
        own, is_short = item[1], item[1].games < max(least, 1)
        return (
            is_short,
            not own.games,
            -own.share_of_wins,
            -own.spread / (own.games or 1),
            item[0],
        )

    return sorted(totals.items(), key=place)


def summary(club: Club, span: DateRange) -> dict[str, float]:
    ledger = club.ledger
    (days, players), scores = ledger.attendance(span), ledger.score[ledger.rows(span)]
    nights, sides = len(np.unique(days)), len(ledger.rows(span, counted=False))
    return {
        "Nights": nights,
        "Players": int(np.count_nonzero(np.bincount(players))),
        "Games": sides // 2,
        "Attendance a night": round(len(days) / (nights or 1), 1),
        "Games a visit": round(sides / (len(days) or 1), 1),
        "Average score": round(float(scores.mean()), 1) if len(scores) else 0,
    }


def season_page(club: Club, year: int | None, page: int) -> Page:
    ledger, span, least = club.ledger, _span(club, year), max(club.book.settings.minimum, 1)
    name = "all-time" if year is None else f"season-{year}"
    earlier = ledger.totals(ledger.season(year - 1)) if year is not None else {}
    ratings = club.ratings.after(span.last)
    shown, pages = paginate(name, list(enumerate(rank_players(club, ledger.totals(span)), 1)), page)

    def line(place: int, id: int, own: PlayerTotals) -> dict[str, str | Cell]:
        before = earlier[id].average if id in earlier and earlier[id].games and own.games else None
        return {
            ">#": str(place) * (own.games >= least),
            "Player": club.person(id),
            "~>Games": f"{own.games:,}",
            ">W–L": format_record(own.wins, own.losses),
            ">Won": f"{own.share_of_wins:.0%}",
            ">Spread": signed(own.spread),
            "~>Average": f"{own.average:.1f}",
            "~>On last season": "" if before is None else f"{own.average - before:+.1f}",
            "~>Share of points": f"{own.share_of_points:.1%}",
            "~>High": str(own.high_game or ""),
            "~>Bingos": str(own.bingos or ""),
            "~>Nights": f"{own.visits:,}",
            "~>Games a visit": f"{own.played / own.visits:.1f}",
            "~>Rating": str(ratings.get(id, "")),
        }

    sections: list[Section] = [Figures("", [(x, f"{y:,}") for x, y in summary(club, span).items()])]
    for title, qualifies in (
        ("Table", True),
        (f"With fewer than {pluralize(least, 'game')}", False),
    ):
        lines = [line(n, id, own) for n, (id, own) in shown if (own.games >= least) == qualifies]
        if used := [x for x in (lines[0] if lines else ()) if any(one[x] for one in lines)]:
            sections.append(Table(title, used, [[one[x] for x in used] for one in lines]))
    if page == 1:
        rows = ledger.rows(span)
        sections += [
            *records_table(club, "Records", rows),
            *_beside_others(club, year),
            *game_stats_tables(club, rows),
        ]
    return Page(_title(club, year), sections, [_choices(club, "season", year), *pages])


def nights_page(club: Club, year: int) -> Page:
    ledger, span = club.ledger, _span(club, year)
    days, present = np.unique(ledger.attendance(span)[0], return_counts=True)
    games = (np.searchsorted(ledger.day, days + 1) - np.searchsorted(ledger.day, days)) // 2
    lines: list[Row] = [
        [night_link(str(date_of_day(day))), str(count), str(played)]
        for day, count, played in zip(days.tolist(), present, games, strict=True)
    ]
    chart = BarChart(
        "Attendance",
        [format_day(day)[:-5] for day in days.tolist()],
        [("players", present.tolist())],
    )
    table = Table("", ["Night", ">Players", ">Games"], lines[::-1])
    return Page(
        f"The nights of {ledger.season_name(year)}",
        [chart, table],
        [_choices(club, "nights", year)],
    )


def records_page(club: Club, year: int | None) -> Page:
    sections: list[Section] = []
    rows = club.ledger.rows(_span(club, year))
    for name, feats in club.ledger.feats(rows, _MOST_OF_A_RECORD).items():
        lines: list[Row] = [
            [
                format_best(name, x),
                *(club.person(x.result.players[n]) for n in (x.seat, 1 - x.seat)),
                night_link(x.result.date),
            ]
            for x in feats
        ]
        sections.append(Table(name, ["Figure", "Player", "Against", "Night"], lines))
    return Page(
        f"Records: {_title(club, year).lower()}", sections, [_choices(club, "records", year)]
    )


def _span(club: Club, year: int | None) -> DateRange:
    if year is not None and year not in club.ledger.seasons:
        raise NotFoundError("the club played no such season")
    return ALL_TIME if year is None else club.ledger.season(year)


def _title(club: Club, year: int | None) -> str:
    return "All time" if year is None else f"The season of {club.ledger.season_name(year)}"


def _beside_others(club: Club, year: int | None) -> list[Section]:
    """A season beside the one before it, or all the seasons together."""
    ledger = club.ledger
    years = [x for x in ledger.seasons[::-1] if year is None or year - 1 <= x <= year]
    found = {x: summary(club, ledger.season(x)) for x in years}
    lines: list[Row] = [
        [Cell(ledger.season_name(x), f"season-{x}"), *(f"{n:,}" for n in figures.values())]
        for x, figures in found.items()
    ]
    if len(lines) < 2:
        return []
    headings = ["Season", *(f"{'~' * (' a ' in name)}>{name}" for name in found[years[0]])]
    return [Table("Season by season", headings, lines)]


def _choices(club: Club, kind: str, chosen: int | None) -> list[Cell]:
    ledger = club.ledger
    seasons = [(ledger.season_name(x), f"{kind}-{x}", x == chosen) for x in ledger.seasons[::-1]]
    if kind != "nights":
        seasons.insert(0, ("All time", "all-time" if kind == "season" else kind, chosen is None))
    return [
        Cell("Season"),
        *(Cell(x, link, tone="good" if is_it else "") for x, link, is_it in seasons),
    ]
