"""What the club's pages share."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from tilewright.club import bingos
from tilewright.club.models import ClubResult, ClubState, GameStats, date_of_day, day_number
from tilewright.club.ratings import ClubRatings, RatingBlock
from tilewright.club.statistics import BestResult, ClubStats, Rows
from tilewright.errors import NotFoundError
from tilewright.lexicon.registry import same_name
from tilewright.reports.page import Cell, Row, Section, Table

T = TypeVar("T")
PAGE_ROWS = 250
_MOST_EQUALS = 3


@dataclass(frozen=True)
class Club:
    """A book, and all that is worked out from it."""

    book: ClubState
    known: Mapping[str, RatingBlock] = field(default_factory=dict)
    # For each record that has been reviewed, each seat's mistakes and graded turns.
    mistakes: Mapping[str, Sequence[tuple[int, int]]] = field(default_factory=dict)

    stamp: object = field(default_factory=object, init=False)  # tells this one from every other

    @cached_property
    def ledger(self) -> ClubStats:
        return ClubStats(self.book)

    @cached_property
    def ratings(self) -> ClubRatings:
        return ClubRatings(self.ledger, None, self.known)

    @cached_property
    def ratings_by_list(self) -> dict[int, ClubRatings]:
        """Rate each list's games. Those that name none are games of the club's own list."""
        book, pools = self.book, defaultdict[int, list[int]](list)
        for number, name in enumerate(book.lists if book.settings.rating_by_list else ()):
            if name := name or book.settings.word_list:
                first = (n for n, other in enumerate(book.lists) if same_name(other, name))
                pools[next(first, number)].append(number)
        rated = ((n, ClubRatings(self.ledger, lists, self.known)) for n, lists in pools.items())
        return {n: ratings for n, ratings in rated if ratings.records}

    def person(self, member: int, note: str = "") -> Cell:
        return Cell(self.book.name(member), f"player-{self.book.who(member)}", note)

    def facts(self, rows: Rows) -> dict[int, Counter[str]]:
        """What the records of these sides add up to, by player."""
        found: dict[int, Counter[str]] = {}
        for row in rows[self.ledger.recorded[rows]].tolist():
            if record := self.ledger.result(row).record:
                own = found.setdefault(int(self.ledger.player[row]), Counter())
                own.update(record.facts[row % 2], games=1, firsts=int(self.ledger.started[row]))
                if graded := self.mistakes.get(record.game):
                    errors, turns = graded[row % 2 ^ record.swapped]
                    own.update(mistakes=errors, graded_turns=turns)
        return found


def format_day(day: int) -> str:
    date = date_of_day(day)
    return f"{date.day} {date:%b %Y}"


def night_link(date: str) -> Cell:
    return Cell(format_day(day_number(date)), f"night-{date}")


def format_scores(game: ClubResult, seat: int) -> str:
    own, other = (game.scores or (0, 0))[:: -1 if seat else 1]
    return f"{own}–{other}" if other >= 0 else f"{own} to {other}"


def format_best(name: str, feat: BestResult) -> str:
    if name == "Best bingo":
        own = (x for x in feat.result.bingos if x.seat == feat.seat and x.mark != "*")
        return bingos.format_bingo(max(own, key=lambda one: one.score))
    if name == "Most bingos":
        return str(feat.figure)
    margin = f", by {feat.figure}" if feat.figure else ", a tie"
    more = {
        "Biggest win": margin,
        "Closest game": margin,
        "Highest total": f", {feat.figure} in all",
    }
    return format_scores(feat.result, feat.seat) + more.get(name, "")


def record_holders(club: Club, rows: Rows) -> list[tuple[str, BestResult]]:
    """Of each record, with the first few of any who equal it."""
    found = club.ledger.feats(rows, _MOST_EQUALS).items()
    return [(name, x) for name, best in found for x in best if x.figure == best[0].figure]


def records_table(
    club: Club, title: str, rows: Rows, *, dated: bool = True, own: bool = False
) -> list[Section]:
    lines: list[Row] = []
    for name, feat in record_holders(club, rows):
        players = [club.person(feat.result.players[seat]) for seat in (feat.seat, 1 - feat.seat)]
        lines.append(
            [name, format_best(name, feat), *players[own:], *[night_link(feat.result.date)] * dated]
        )
    headings = [
        "Record",
        "Figure",
        *["Player"] * (not own),
        "Against",
        *["~Night"] * dated,
    ]
    return [Table(title, headings, lines)] if lines else []


def paginate(name: str, rows: Sequence[T], page: int) -> tuple[Sequence[T], list[list[Cell]]]:
    """One page of a long table's rows, and the links to the others."""
    count = max(-(-len(rows) // PAGE_ROWS), 1)
    if not 1 <= page <= count:
        raise NotFoundError("this club has no such page")
    links = [
        Cell(str(n), name + f"-page-{n}" * (n > 1), tone="good" if n == page else "")
        for n in range(1, count + 1)
    ]
    return rows[(page - 1) * PAGE_ROWS : page * PAGE_ROWS], [[Cell("Page"), *links]] * (count > 1)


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
    facts = sorted(club.facts(rows).items(), key=lambda item: -item[1]["games"])[:PAGE_ROWS]
    if not facts:
        return []
    lines: list[Row] = [[club.person(id), *format_game_stats(own).values()] for id, own in facts]
    headings = ["Player", *(f">{name}" for name in format_game_stats(Counter()))]
    note = "Power tiles are the blanks, the Ss and those of 8 or more. Mistakes need a review."
    return [Table("From full game records", headings, lines, note, "grid"), *_notable(club, rows)]


def _notable(club: Club, rows: Rows) -> list[Section]:
    lines: list[Row] = []
    for row in rows[club.ledger.recorded[rows]][::-1].tolist():
        game, seat = club.ledger.result(row), row % 2
        own = Counter(game.record.facts[seat] if game.record else {})
        feats = {
            "a triple-triple": own["triple_triples"],
            f"{own['bingos']} bingos": own["bingos"] >= 4,
            "every power tile": own["power"] >= 10,
            "600 or more": club.ledger.score[row] >= 600,
        }
        if (why := [name for name, holds in feats.items() if holds]) and len(lines) < 20:
            lines.append(
                [
                    club.person(game.players[seat]),
                    format_scores(game, seat),
                    ", ".join(why),
                    night_link(game.date),
                ]
            )
    return [Table("Notable games", ["Player", ">Score", "For", "~Night"], lines)] if lines else []
