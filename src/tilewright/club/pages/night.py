"""A night's report, as a page and as plain text for an e-mail."""

from collections import Counter, defaultdict

from tilewright.club import bingos
from tilewright.club.club import Club
from tilewright.club.models import Bingo, ClubResult, date_of_day, day_number
from tilewright.club.pages import common
from tilewright.club.pages.common import format_best, format_day, format_scores, table
from tilewright.club.pairing import NightState
from tilewright.club.statistics import PlayerTotals, one_night
from tilewright.errors import NotFoundError
from tilewright.reports.page import Cell, Figures, Page, Row, Section, Table, Text
from tilewright.wording import signed


def night_standings(club: Club, date: str) -> dict[str, list[tuple[int, PlayerTotals]]]:
    """Rank a night's players by wins and spread, each in the division where they played most."""
    state, played_in = club.state, defaultdict[int, Counter[str]](Counter)
    for game in _games(club, date):
        for player in game.players if game.division else ():
            played_in[state.person_id(player)][game.division] += 1
    totals, divisions = list(club.stats.totals(one_night(date)).items()), defaultdict(list)
    totals.sort(key=lambda x: (not x[1].games, -x[1].wins, -x[1].spread, state.name(x[0])))
    for id, own in totals:
        elsewhere = state.people[id].division if played_in else ""
        division = played_in[id].most_common(1)[0][0] if id in played_in else elsewhere
        divisions[division].append((id, own))
    return dict(sorted(divisions.items()))


def words_of_the_week(club: Club, date: str) -> list[str]:
    """Announce the word and phony of the week: the organiser's choice, or the top-scoring bingo."""
    night, found = club.state.night(date), []
    for title, chosen, is_phony in (("Word", night.word, False), ("Phony", night.phony, True)):
        words = ((who, x) for who, x in _bingos(club, date) if (x.mark == "*") == is_phony)
        best = next((f"{x.text}{x.mark}, by {club.state.name(who)}" for who, x in words), "")
        if chosen or best:
            found.append(f"{title} of the week: {chosen or best}")
    return found


def night_page(club: Club, date: str) -> Page:
    _require_night(club, date)
    day, games, state = day_number(date), _games(club, date), club.state
    rows = club.stats.rows(one_night(date))
    before, after = club.ratings.as_of(day - 1), club.ratings.as_of(day)
    sections: list[Section] = [Figures("", _figures(club, date))]
    if notes := words_of_the_week(club, date) + state.night(date).note.splitlines():
        sections.append(Text("", notes))
    sections += (pairings := _pairings(club, date))
    for division, ranked in night_standings(club, date).items() if games or not pairings else ():
        lines: list[Row] = [
            [
                str(place) if own.games else "",
                club.player_link(id),
                *(own.won_lost, signed(own.spread)),
                f"{own.average:.0f}" if own.games else "",
                _rating(before.get(id), after.get(id)),
            ]
            for place, (id, own) in enumerate(ranked, 1)
        ]
        headings = [">#", "Player", ">W–L", ">Spread", "~>Average", ">Rating"]
        sections.append(Table(f"Division {division}" if division else "Standings", headings, lines))
    sections += common.records_table(club, "Best of the night", rows, without="~Night")
    listed = _bingos(club, date)
    lines = [[x.text + x.mark, str(x.score or ""), club.player_link(who)] for who, x in listed]
    sections += table("Bingos", ["Word", "Score", "Player"], lines, _legend(listed))
    sections += table("Games", ["Player", "Score", "Opponent"], [_game_row(club, x) for x in games])
    sections += common.game_stats_tables(club, rows)
    return Page(_title(date), sections, _neighbours(club, day))


def night_text(club: Club, date: str) -> str:
    """Write a night's report for an e-mail. It has no columns, since mail may use any font."""
    _require_night(club, date)
    name = club.state.name
    figures = ", ".join(f"{title.lower()} {value}" for title, value in _figures(club, date))
    parts = [
        [f"{club.state.settings.name}: {_title(date)}", figures.capitalize()],
        club.state.night(date).note.splitlines(),
    ]
    for division, ranked in night_standings(club, date).items():
        lines = (
            f"{place}. {name(id)} {own.won_lost}, {signed(own.spread)}"
            if own.games
            else f"Also here: {name(id)}"
            for place, (id, own) in enumerate(ranked, 1)
        )
        parts.append([f"Division {division}" if division else "Standings", *lines])
    records = common.record_holders(club, club.stats.rows(one_night(date)))
    bests = [f"{x.kind.title}: {name(x.result.players[x.seat])}, {format_best(x)}" for x in records]
    parts += bests, words_of_the_week(club, date)
    listed, by_player = _bingos(club, date), defaultdict(list)
    for who, bingo in listed:
        by_player[name(who)].append(bingos.format_bingo(bingo))
    if listed:
        lines = (f"{who}: {', '.join(own)}" for who, own in by_player.items())
        parts.append(["Bingos", *lines, *filter(None, [_legend(listed)])])
    if games := _games(club, date):
        parts.append(["Games", *(_game_line(club, game) for game in games)])
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _pairings(club: Club, date: str) -> list[Section]:
    tonight = NightState(club.state, date)
    lines = [_player_cells(club, game, game.starter or 0) for game in tonight.in_progress]
    out = ", ".join(map(club.state.name, tonight.sitting_out))
    return table("Games in progress", ["Starts", "Against"], lines, out and f"Sitting out: {out}")


def _player_cells(club: Club, game: ClubResult, first: int) -> Row:
    notes = ["with a word sheet" if has_sheet else "" for has_sheet in game.sheets]
    return [club.player_link(game.players[seat], notes[seat]) for seat in (first, 1 - first)]


def _game_line(club: Club, game: ClubResult) -> str:
    sides = sorted(zip(game.scores or (), map(club.state.name, game.players), strict=True))
    return ", ".join(f"{name} {score}" for score, name in reversed(sides))


def _rating(before: int | None, after: int | None) -> str:
    return f"{after} ({signed(after - before)})" if before and after else str(after or "")


def _require_night(club: Club, date: str) -> None:
    if not (club.state.results_on(date) or club.state.night(date).visits):
        raise NotFoundError("the club has no night on that date")


def _title(date: str) -> str:
    day = date_of_day(day_number(date))
    return f"{day:%A} {day.day} {day:%B %Y}"


def _games(club: Club, date: str) -> list[ClubResult]:
    return [game for game in club.state.results_on(date) if game.stands]


def _figures(club: Club, date: str) -> list[tuple[str, str]]:
    span = one_night(date)
    scores = club.stats.score[club.stats.rows(span)]
    players, games = len(club.stats.attendance(span)[0]), len(_games(club, date))
    figures = [("Players", str(players)), ("Games", str(games))]
    if paired := NightState(club.state, date).in_progress:
        figures[1:] = [("Games finished", str(games)), ("In progress", str(len(paired)))]
    return figures + ([("Average score", f"{scores.mean():.0f}")] if len(scores) else [])


def _bingos(club: Club, date: str) -> list[tuple[int, Bingo]]:
    found = ((game.players[x.seat], x) for game in _games(club, date) for x in game.bingos)
    return sorted(found, key=lambda pair: -pair[1].score)


def _legend(listed: list[tuple[int, Bingo]]) -> str:
    marks = {bingo.mark for _, bingo in listed}
    meanings = {"*": "* is a phony.", "#": "# is not in every list."}
    return " ".join(text for mark, text in meanings.items() if mark in marks)


def _game_row(club: Club, game: ClubResult) -> Row:
    first, second = game.scores or (0, 0)
    seat = int(second > first)
    word_list = "" if game.word_list == club.state.settings.word_list else game.word_list
    note = ", ".join(filter(None, ["" if game.counts else "not counted", word_list, game.note]))
    winner, loser = _player_cells(club, game, seat)
    return [winner, Cell(format_scores(game, seat), note=note), loser]


def _neighbours(club: Club, day: int) -> list[list[Cell]]:
    before, after = [x for x in club.stats.days if x < day], [x for x in club.stats.days if x > day]
    links = [Cell(f"← {format_day(x)}", f"night-{date_of_day(x)}") for x in before[-1:]]
    links += [Cell(f"{format_day(x)} →", f"night-{date_of_day(x)}") for x in after[:1]]
    return [[Cell("Other nights"), *links]] if links else []
