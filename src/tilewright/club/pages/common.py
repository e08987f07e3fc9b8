"""The cells and tables that several of a club's pages use."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from tilewright.club import bingos
from tilewright.club.club import Club
from tilewright.club.models import ClubResult, GameStats, date_of_day, day_number
from tilewright.club.statistics import BestResult, Rows
from tilewright.errors import NotFoundError
from tilewright.reports.page import Cell, Row, Section, Table

T = TypeVar("T")
PAGE_ROWS = 250
_MAX_EQUAL_HOLDERS = 3


def format_day(day: int) -> str:
    date = date_of_day(day)
    return f"{date.day} {date:%b %Y}"


def night_link(date: str) -> Cell:
    return Cell(format_day(day_number(date)), f"night-{date}")


def format_scores(game: ClubResult, seat: int) -> str:
    own, other = (game.scores or (0, 0))[:: -1 if seat else 1]
    return f"{own}–{other}" if other >= 0 else f"{own} to {other}"


def format_best(best: BestResult) -> str:
    """Write a record-holding result in the form that suits its kind, such as "512–300, by 212"."""
    words = (x for x in best.result.bingos if x.seat == best.seat and x.mark != "*")
    bingo = max(words, key=lambda bingo: bingo.score, default=None)
    return best.kind.form.format(
        scores=format_scores(best.result, best.seat),
        n=best.figure,
        margin=f"by {best.figure}" if best.figure else "a tie",
        bingo=bingo and bingos.format_bingo(bingo),
    )


def record_holders(club: Club, rows: Rows) -> list[BestResult]:
    """List the result that holds each club record, such as high win, and the first few ties."""
    found = club.stats.best_results(rows, _MAX_EQUAL_HOLDERS)
    return [best for ranked in found for best in ranked if best.figure == ranked[0].figure]


def record_cells(club: Club, best: BestResult) -> Row:
    """Return the table cells for a club record: the score or count, player, opponent and date."""
    players = (club.player_link(best.result.players[seat]) for seat in (best.seat, 1 - best.seat))
    return [format_best(best), *players, night_link(best.result.date)]


def records_table(club: Club, title: str, rows: Rows, *, without: str = "") -> list[Section]:
    """Make a table of club records, such as high win, leaving out the column headed `without`."""
    headings = ["Record", "Figure", "Player", "Against", "~Night"]
    shown = [at for at, heading in enumerate(headings) if heading != without]
    lines = ([x.kind.title, *record_cells(club, x)] for x in record_holders(club, rows))
    return table(title, [headings[at] for at in shown], [[x[at] for at in shown] for x in lines])


def table(title: str, headings: list[str], rows: list[Row], note: str = "") -> list[Section]:
    """Return a list that holds one table, or an empty list if the table would have no rows."""
    return [Table(title, headings, rows, note)] if rows else []


def switcher(label: str, titles: Mapping[str, str], current: str) -> list[Cell]:
    """Make a row of links to other pages. `titles` maps each page's name to its link's text."""
    links = (Cell(x, name, tone="good" if name == current else "") for name, x in titles.items())
    return [Cell(label), *links]


def paginate(name: str, rows: Sequence[T], page: int) -> tuple[Sequence[T], list[list[Cell]]]:
    """Return the rows on one page of a long table, and the links to its other pages."""
    count = max(-(-len(rows) // PAGE_ROWS), 1)
    if not 1 <= page <= count:
        raise NotFoundError("this club has no such page")
    names = [name, *(f"{name}-page-{n}" for n in range(2, count + 1))]
    links = switcher("Page", {x: str(n) for n, x in enumerate(names, 1)}, names[page - 1])
    return rows[(page - 1) * PAGE_ROWS : page * PAGE_ROWS], [links] if count > 1 else []


def format_game_stats(own: GameStats) -> dict[str, str]:
    def each(count: str, of: str, form: str) -> str:
        return format(own[count] / own[of], form) if own[of] else "–"

    def of_all(count: str, others: str) -> str:
        return f"{own[count]} of {own[count] + own[others]}"

    return {
        "Games": str(own["games"]),
        "Score a turn": each("points", "turns", ".1f"),
        "Went first": str(own["firsts"]),
        "Exchanges": str(own["exchanges"]),
        "Bingos a game": each("bingos", "games", ".2f"),
        "Bingos' mean probability order": each("bingo_ranks", "ranked_bingos", ",.0f"),
        "Triple-triples": str(own["triple_triples"]),
        "Nines or longer": str(own["nines"]),
        "Power tiles a game": each("power", "games", ".1f"),
        "Power tiles stuck with": str(own["stuck"]),
        "Phonies": str(own["phonies"]),
        "Phonies challenged off": str(own["caught"]),
        "Challenges won": of_all("challenges_won", "challenges_lost"),
        "Challenged, and stood": of_all("upheld", "caught"),
        "Letter premiums a game": each("letter_premiums", "games", ".1f"),
        "Word premiums a game": each("word_premiums", "games", ".1f"),
        "Mistakes a turn": each("mistakes", "graded_turns", ".2f"),
    }


def game_stats_tables(club: Club, rows: Rows) -> list[Section]:
    facts = sorted(club.game_stats(rows).items(), key=lambda item: -item[1]["games"])[:PAGE_ROWS]
    if not facts:
        return []
    lines: list[Row] = [[club.player_link(id), *format_game_stats(x).values()] for id, x in facts]
    headings = ["Player", *(f">{name}" for name in format_game_stats(Counter()))]
    note = "Power tiles are the blanks, the Ss and those of 8 or more. Mistakes need a review."
    grid = Table("From full game records", headings, lines, note, "grid")
    return [grid, *_notable_games(club, rows)]


def _notable_games(club: Club, rows: Rows) -> list[Section]:
    lines: list[Row] = []
    for row in rows[club.stats.recorded[rows]][::-1].tolist():
        game, seat = club.stats.result(row), row % 2
        own = Counter(game.record.facts[seat] if game.record else {})
        feats = {
            "a triple-triple": own["triple_triples"],
            f"{own['bingos']} bingos": own["bingos"] >= 4,
            "every power tile": own["power"] >= 10,
            "600 or more": club.stats.score[row] >= 600,
        }
        if (why := [name for name, holds in feats.items() if holds]) and len(lines) < 20:
            player, scores = club.player_link(game.players[seat]), format_scores(game, seat)
            lines.append([player, scores, ", ".join(why), night_link(game.date)])
    return table("Notable games", ["Player", ">Score", "For", "~Night"], lines)
