"""A club's pages for a season or for all time: the standings, the nights and the club records."""

import numpy as np

from tilewright.club.club import Club
from tilewright.club.models import date_of_day
from tilewright.club.pages import common
from tilewright.club.pages.common import format_day, night_link, paginate, record_cells, switcher
from tilewright.club.statistics import ALL_TIME, DateRange, PlayerTotals
from tilewright.errors import NotFoundError
from tilewright.reports.page import BarChart, Cell, Figures, Page, Row, Section, Table
from tilewright.wording import pluralize, signed

_MAX_PER_RECORD = 10


def rank_players(club: Club, totals: dict[int, PlayerTotals]) -> list[tuple[int, PlayerTotals]]:
    """Rank players by share of wins, then spread per game. Those with too few games come last."""
    least = club.state.settings.minimum

    def place(item: tuple[int, PlayerTotals]) -> tuple[object, ...]:
        own, is_short = item[1], item[1].games < max(least, 1)
        spread = own.spread / (own.games or 1)
        return is_short, not own.games, -own.share_of_wins, -spread, item[0]

    return sorted(totals.items(), key=place)


def _summary(club: Club, span: DateRange) -> dict[str, float]:
    """Return the headline figures for a date range, by their table headings."""
    stats = club.stats
    (days, players), scores = stats.attendance(span), stats.score[stats.rows(span)]
    nights, sides = len(np.unique(days)), len(stats.rows(span, counted=False))
    return {
        ">Nights": nights,
        ">Players": int(np.count_nonzero(np.bincount(players))),
        ">Games": sides // 2,
        "~>Attendance a night": round(len(days) / (nights or 1), 1),
        "~>Games a visit": round(sides / (len(days) or 1), 1),
        ">Average score": round(float(scores.mean()), 1) if len(scores) else 0,
    }


def season_page(club: Club, year: int | None, page: int) -> Page:
    stats, span, least = club.stats, _span(club, year), max(club.state.settings.minimum, 1)
    name = "all-time" if year is None else f"season-{year}"
    earlier = stats.totals(stats.season(year - 1)) if year is not None else {}
    ratings = club.ratings.as_of(span.last)
    shown, pages = paginate(name, list(enumerate(rank_players(club, stats.totals(span)), 1)), page)

    def line(place: int, id: int, own: PlayerTotals) -> dict[str, str | Cell]:
        before = earlier[id].average if id in earlier and earlier[id].games and own.games else None
        return {
            ">#": str(place) if own.games >= least else "",
            "Player": club.player_link(id),
            "~>Games": f"{own.games:,}",
            ">W–L": own.won_lost,
            ">Won": f"{own.share_of_wins:.0%}" if own.games else "",
            ">Spread": signed(own.spread),
            "~>Average": f"{own.average:.1f}" if own.games else "",
            "~>On last season": "" if before is None else f"{own.average - before:+.1f}",
            "~>Share of points": f"{own.share_of_points:.1%}" if own.games else "",
            "~>High": str(own.high_game or ""),
            "~>Bingos": str(own.bingos or ""),
            "~>Nights": f"{own.visits:,}",
            "~>Games a visit": f"{own.played / own.visits:.1f}",
            "~>Rating": str(ratings.get(id, "")),
        }

    figures = [(name.lstrip("~>"), f"{n:,}") for name, n in _summary(club, span).items()]
    sections: list[Section] = [Figures("", figures)]
    for qualifies in (True, False):
        title = "Table" if qualifies else f"With fewer than {pluralize(least, 'game')}"
        lines = [line(n, id, own) for n, (id, own) in shown if (own.games >= least) == qualifies]
        if used := [x for x in (lines[0] if lines else ()) if any(cells[x] for cells in lines)]:
            sections.append(Table(title, used, [[cells[x] for x in used] for cells in lines]))
    if page == 1:
        rows = stats.rows(span)
        sections += common.records_table(club, "Records", rows) + _compare_seasons(club, year)
        sections += common.game_stats_tables(club, rows)
    return Page(_title(club, year), sections, [_choices(club, "season", year), *pages])


def nights_page(club: Club, year: int) -> Page:
    stats, span = club.stats, _span(club, year)
    days, present = np.unique(stats.attendance(span)[0], return_counts=True)
    games = (np.searchsorted(stats.day, days + 1) - np.searchsorted(stats.day, days)) // 2
    lines: list[Row] = [
        [night_link(str(date_of_day(day))), str(count), str(played)]
        for day, count, played in zip(days.tolist(), present, games, strict=True)
    ]
    names = [format_day(day)[:-5] for day in days.tolist()]
    sections: list[Section] = [BarChart("Attendance", names, [("players", present.tolist())])]
    sections.append(Table("", ["Night", ">Players", ">Games"], lines[::-1]))
    title = f"The nights of {stats.season_name(year)}"
    return Page(title, sections, [_choices(club, "nights", year)])


def records_page(club: Club, year: int | None) -> Page:
    rows, headings = club.stats.rows(_span(club, year)), ["Figure", "Player", "Against", "Night"]
    sections: list[Section] = [
        Table(ranked[0].kind.title, headings, [record_cells(club, best) for best in ranked])
        for ranked in club.stats.best_results(rows, _MAX_PER_RECORD)
    ]
    title = f"Records: {_title(club, year).lower()}"
    return Page(title, sections, [_choices(club, "records", year)])


def _span(club: Club, year: int | None) -> DateRange:
    if year is not None and year not in club.stats.seasons:
        raise NotFoundError("the club played no such season")
    return ALL_TIME if year is None else club.stats.season(year)


def _title(club: Club, year: int | None) -> str:
    return "All time" if year is None else f"The season of {club.stats.season_name(year)}"


def _compare_seasons(club: Club, year: int | None) -> list[Section]:
    """Compare a season with the one before it, or all the seasons if `year` is None."""
    stats = club.stats
    years = [x for x in stats.seasons[::-1] if year is None or year - 1 <= x <= year]
    found = {x: _summary(club, stats.season(x)) for x in years}
    lines: list[Row] = [
        [Cell(stats.season_name(x), f"season-{x}"), *(f"{n:,}" for n in figures.values())]
        for x, figures in found.items()
    ]
    return [Table("Season by season", ["Season", *found[years[0]]], lines)] if lines[1:] else []


def _choices(club: Club, kind: str, year: int | None) -> list[Cell]:
    all_time = "all-time" if kind == "season" else kind
    titles = {} if kind == "nights" else {all_time: "All time"}
    titles |= {f"{kind}-{x}": club.stats.season_name(x) for x in club.stats.seasons[::-1]}
    return switcher("Season", titles, all_time if year is None else f"{kind}-{year}")
