"""Reads the rows of a sheet of results as tournament games, byes and forfeits."""

from dataclasses import dataclass

from tilewright.errors import MalformedError
from tilewright.files.documents import check_range
from tilewright.files.text import tidy
from tilewright.sheets import limits
from tilewright.sheets.cells import is_blank, parse_int, try_parse_int
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.players.rows import parse_rating
from tilewright.sheets.results.layout import results_kind
from tilewright.sheets.results.reader import read_games
from tilewright.sheets.results.rows import GameRow, no_opponent
from tilewright.sheets.sections import division_label, round_label
from tilewright.sheets.spreadsheet import RowRef, Spreadsheet
from tilewright.tournament.models import EventSettings, GameKind, kind_by_spread
from tilewright.tournament.validation import MAX_PLAYER_ROUNDS, MAX_PLAYERS

RESULTS = results_kind(
    "date", "division", "event", "rating", "their rating", "penalty", "their penalty"
)
NO_OPPONENT_KINDS: dict[str, GameKind | None] = {
    "bye": None,  # None means that the sign of the score decides
    "forfeit": None,
    "tied bye": "drawn",
    "not played": "unplayed",
}


@dataclass(slots=True)
class ResultRow:
    place: RowRef
    round: str  # a number, a name such as Final, or nothing
    names: tuple[str, ...]  # only one for a bye
    scores: tuple[int, ...]
    kind: GameKind
    by_forfeit: bool
    ratings: tuple[int, ...]
    penalties: tuple[int, ...]
    division: str
    event: str
    date: str  # in ISO form, if dates were asked for
    part: str  # the name of its tab or section
    is_round_guessed: bool

    @property
    def round_number(self) -> int | None:
        return try_parse_int(self.round)


def read_results(
    file: Spreadsheet, *, is_one_event: bool = True, bye_spread: int = EventSettings().bye_spread
) -> list[ResultRow]:
    """Read all of a file's results, or refuse it. Dates are read only for a history of events."""
    layouts = file.accept_layouts(RESULTS, file.guess_layouts(RESULTS))
    if is_one_event:
        _check_size(layouts)
    rows = []
    for game in read_games(file, layouts, dated=not is_one_event):
        try:
            rows.append(_result(file, game, bye_spread))
        except MalformedError as error:
            file.add_row_error(game.place, error.cause)
    file.raise_row_errors()
    for row in rows if is_one_event else ():
        row.date = ""
    _deduct_penalties(layouts, rows)
    return rows


def _deduct_penalties(layouts: list[SheetLayout], rows: list[ResultRow]) -> None:
    """Negate a sheet's penalties, unless some are already negative or the sheet is our export."""
    is_export = all(
        layout.headings[-2:] == ["Penalty 1", "Penalty 2"] and "Board" in layout.headings
        for layout in layouts
    )
    if not is_export and all(points >= 0 for row in rows for points in row.penalties):
        for row in (row for row in rows if any(row.penalties)):
            row.penalties = tuple(-points for points in row.penalties)


def _check_size(layouts: list[SheetLayout]) -> None:
    """Refuse too large an event from its names and rounds alone, before its games are read."""
    if sum(len(layout.sheet.rows) for layout in layouts) < MAX_PLAYERS // 2:
        return
    names = {name for name in limits.player_keys(layouts) if not no_opponent(name)}
    limits.check_player_count(names, MAX_PLAYERS)
    labels = limits.distinct_cells(layouts, ("round",))
    rounds = max((try_parse_int(round_label(cell)) or 0 for cell in labels), default=0)
    if len(labels) >= rounds:  # otherwise one round is mistyped, which is reported later
        check_range(len(names) * rounds, 0, MAX_PLAYER_ROUNDS, "players times rounds")


def _result(file: Spreadsheet, game: GameRow, bye_spread: int) -> ResultRow:
    kind: GameKind = "game"
    scores, names = game.scores, game.names
    if game.no_opponent:
        scores = (_spread_alone(game, bye_spread),)
        kind = NO_OPPONENT_KINDS[game.no_opponent] or kind_by_spread(scores[0])
    elif scores == (0, 0):
        scores = ()
        text = "0 to 0 is taken for a game that is not yet played"
        file.warn(game.place, text, "games of 0 to 0")
    ratings = (
        0 if is_blank(cell) else parse_rating(cell, name)
        for name, cell in zip(names, game.of_each_side("rating"), strict=False)
    )
    penalties = (
        0 if is_blank(cell) else parse_int(cell, f"the penalty of {name}")
        for name, cell in zip(names, game.of_each_side("penalty"), strict=False)
    )
    return ResultRow(
        place=game.place,
        round=game.round,
        names=names,
        scores=scores,
        kind=kind,
        by_forfeit=game.no_opponent == "forfeit",
        ratings=tuple(ratings),
        penalties=tuple(penalties),
        division=division_label(game.details.get("division", "")),
        event=tidy(game.details.get("event", "")),
        date=game.date,
        part=game.part,
        is_round_guessed=game.is_round_guessed,
    )


def _spread_alone(game: GameRow, bye_spread: int) -> int:
    score, against = game.details["score"], game.details["against"]
    deducted = 0 if is_blank(against) else parse_int(against, "the bye's score")
    if game.no_opponent == "bye" and is_blank(score) and bye_spread:
        return bye_spread - deducted
    return parse_int(score, f"the score of {game.names[0]}") - deducted
