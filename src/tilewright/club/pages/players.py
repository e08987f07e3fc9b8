"""The pages for one player, for the ratings and for the ladder."""

from tilewright.club.bingos import format_bingos
from tilewright.club.club import Club
from tilewright.club.pages import common
from tilewright.club.pages.common import PAGE_ROWS, format_scores, night_link, paginate, table
from tilewright.club.ratings import PROVISIONAL_GAMES
from tilewright.club.statistics import ALL_TIME, PlayerTotals
from tilewright.errors import NotFoundError
from tilewright.rating.systems import SYSTEMS
from tilewright.reports.page import Cell, Figures, LineChart, Page, Row, Section, Table, Text
from tilewright.wording import format_wins, signed

_LATEST_GAMES, _MAX_CHART_POINTS, _ACTIVE_DAYS = 30, 120, 365
_TOTALS = ["~>Games", ">W–L", ">Spread", ">Average", "~>High"]


def player_page(club: Club, id: int) -> Page:
    member, stats = club.state.member(id), club.stats
    rows, seasons = stats.rows(ALL_TIME, member.id), stats.by_season(member.id)
    if not seasons:
        return Page(member.name, [Text("", ["No game yet."])])
    own, history = stats.totals(ALL_TIME)[member.id], club.ratings.history(member.id)
    figures = {
        "Rating": history[-1][1] if history else 0,
        "Best rating": max((rating for _, rating in history), default=0),
        **{
            f"Rating in {club.state.lists[n]}": x.history(member.id)[-1][1]
            for n, x in club.ratings_by_list.items()
            if x.history(member.id)
        },
        "Won": format_wins(own.wins),
        "Lost": format_wins(own.losses),
        "Spread": signed(own.spread),
        "Average": f"{own.average:.1f}",
        "Opponents' average": f"{own.against / (own.games or 1):.1f}",
        "Nights": own.visits,
        "Most wins in a row": stats.longest_win_streak(rows),
        "Went first": own.firsts,
        "Bingos": own.bingos,
    }
    sections: list[Section] = [Figures("", [(name, str(x)) for name, x in figures.items() if x])]
    if len(history) > 1:
        points = history[:: -(len(history) // _MAX_CHART_POINTS + 1)][::-1]
        sections.append(LineChart("Rating", [(common.format_day(day), x) for day, x in points]))
    sections += common.records_table(club, "Personal bests", rows, without="Player")
    lines: list[Row] = [
        [Cell(stats.season_name(year), f"season-{year}"), *_cells(x), str(x.visits)]
        for year, x in reversed(seasons.items())
    ]
    sections.append(Table("By season", ["Season", *_TOTALS, "~>Nights"], lines))
    rivals = sorted(stats.head_to_head(member.id).items(), key=lambda x: (-x[1].games, x[0]))
    lines = [[club.player_link(other), *_cells(x)] for other, x in rivals[:PAGE_ROWS]]
    note = f"These are the {PAGE_ROWS} met most often." if len(rivals) > PAGE_ROWS else ""
    sections += table("Head to head", ["Opponent", *_TOTALS], lines, note)
    if facts := club.game_stats(rows):
        pairs = list(common.format_game_stats(facts[member.id]).items())
        sections.append(Figures("From full game records", pairs))
    return Page(member.name, sections + _latest_games(club, member.id))


def ratings_page(club: Club, word_list: int | None, page: int) -> Page:
    state, name = club.state, "ratings" if word_list is None else f"ratings-{word_list}"
    if word_list is not None and word_list not in club.ratings_by_list:
        raise NotFoundError("the club has no such rating")
    ratings = club.ratings if word_list is None else club.ratings_by_list[word_list]
    now, played = ratings.as_of(ALL_TIME.last), ratings.records
    is_active = {id: _is_active(club, id) for id in now}
    order = sorted(now, key=lambda id: (not is_active[id], -now[id], id))
    shown, pages = paginate(name, list(enumerate(order, 1)), page)
    headings = [">#", "Player", ">Rating", ">Games", "~Last played"]
    note = (
        f"Rated night by night. System: {SYSTEMS[state.settings.system][1]}. "
        f"A rating from fewer than {PROVISIONAL_GAMES} games is provisional."
    )
    sections: list[Section] = []
    for title, active in (("", True), ("Not seen for a year", False)):
        lines: list[Row] = [
            [
                str(n) if active else "",
                club.player_link(id),
                Cell(str(now[id]), note="provisional" if ratings.is_provisional(id) else ""),
                f"{played[id].games:,}",
                night_link(str(played[id].last_played)),
            ]
            for n, id in shown
            if is_active[id] == active
        ]
        sections += table(title, headings, lines, note if active else "")
    lists = {"ratings": "All"} | {f"ratings-{n}": state.lists[n] for n in club.ratings_by_list}
    choices = [common.switcher("Word list", lists, name), *pages] if len(lists) > 1 else pages
    return Page("Ratings", sections or [Text("", ["No game has been rated yet."])], choices)


def ladder_page(club: Club, page: int) -> Page:
    rungs = [id for id in club.ratings.ladder if _is_active(club, id)]
    shown, pages = paginate("ladder", list(enumerate(rungs, 1)), page)
    lines: list[Row] = [
        [str(n), club.player_link(id), night_link(str(club.ratings.records[id].last_played))]
        for n, id in shown
    ]
    note = (
        "Beat someone above you, and you take their rung. Newcomers join at the foot. "
        "Those not seen for a year are hidden."
    )
    return Page("The ladder", [Table("", [">Rung", "Player", "Last played"], lines, note)], pages)


def _is_active(club: Club, player: int) -> bool:
    last = club.ratings.records[player].last_played
    return last is not None and last.toordinal() > club.stats.days[-1] - _ACTIVE_DAYS


def _cells(own: PlayerTotals) -> list[str]:
    spread, average = signed(own.spread), f"{own.average:.1f}"
    return [f"{own.games:,}", own.won_lost, spread, average, str(own.high_game)]


def _latest_games(club: Club, player: int) -> list[Section]:
    stats, lines = club.stats, list[Row]()
    for row in stats.rows(ALL_TIME, player, counted=False)[: -_LATEST_GAMES - 1 : -1].tolist():
        game, seat, lead = stats.result(row), row % 2, int(stats.score[row] - stats.against[row])
        outcome = f"{'Won' if lead > 0 else 'Lost' if lead else 'Tied'} {format_scores(game, seat)}"
        note = "" if stats.counted[row] else "not counted"
        score = Cell(outcome, note=note, tone="good" if lead > 0 else "")
        opponent = club.player_link(game.players[1 - seat])
        lines.append([night_link(game.date), opponent, score, format_bingos(game.bingos, seat)])
    return table("Latest games", ["Night", "Opponent", "Result", "~Bingos"], lines)
