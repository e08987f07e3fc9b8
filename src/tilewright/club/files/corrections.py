"""Corrects a club's games from a later sheet. What a person has entered by hand is kept."""

from typing import Any

from tilewright.club.bingos import BingoChecker, format_bingos, keep_mark_sources
from tilewright.club.models import TEXT_COLUMNS, ClubResult, ClubState
from tilewright.club.results import describe_result, in_seat_order

# The fields that a sheet can correct besides date, players and scores, with their display names.
_DETAILS = {
    "starter": "who started",
    "counts": "whether it counts",
    "sheets": "the word sheets",
    "bingos": "the bingos",
    **{name: f"the {column.heading.lower()}" for name, column in TEXT_COLUMNS.items()},
}


def apply_row(
    state: ClubState, game: ClubResult, row: ClubResult, checker: BingoChecker, says_counts: bool
) -> ClubResult:
    """Return a game updated from its spreadsheet row. An empty cell keeps the stored value."""
    row = in_seat_order(state, row, game.players)
    given: dict[str, Any] = {name: x for name in _DETAILS if (x := getattr(row, name))}
    given["starter"] = game.starter if row.starter is None else row.starter
    given["counts"] = row.counts if says_counts else game.counts
    after = game._replace(date=row.date, players=row.players, scores=row.scores, **given)
    if not after.bingos:
        return after
    seats = {bingo.seat for bingo in row.bingos}
    unlisted = [bingo for bingo in game.bingos if bingo.seat not in seats]
    marked = checker.marked(keep_mark_sources(row.bingos, game.bingos) + unlisted, after.word_list)
    is_same = all(format_bingos(marked, n) == format_bingos(game.bingos, n) for n in (0, 1))
    return after._replace(bingos=game.bingos if is_same else marked)


def correct_from_sheet(game: ClubResult, wanted: ClubResult, batch: int) -> ClubResult:
    """Apply a sheet's correction, except where that would override what a person entered."""
    is_corrected = game.original not in (None, game.entry)
    if is_corrected or game.state or not game.batch:
        return game
    if game.is_edited:
        if game.record or set(wanted.players) != set(game.players):
            return game  # an attached record or typed bingos may not fit the corrected game
        wanted = game._replace(date=wanted.date, scores=wanted.scores)
    if wanted == game:
        return game
    return wanted._replace(
        original=None,
        version=game.version + 1,
        imported_versions=game.imported_versions + 1,
        replaced=(*game.replaced, (batch, game._replace(replaced=()))),
    )


def revert_corrections(state: ClubState, game: ClubResult, latest: int) -> ClubResult:
    """Return a game without the corrections made by imports numbered higher than `latest`."""
    later = [earlier for batch, earlier in game.replaced if batch > latest]
    if not later or len(state.people_in(later[0])) < 2:
        return game
    return later[0]._replace(
        state=game.state,
        double_of=game.double_of,
        version=game.version + 1,
        imported_versions=game.imported_versions + 1,
        replaced=game.replaced[: -len(later)],
    )


def describe_change(state: ClubState, game: ClubResult, wanted: ClubResult) -> tuple[str, str]:
    """Return two phrases: the game as the club has it, and what the sheet has instead."""
    parts = [describe_result(state, wanted)] if game.entry[1:] != wanted.entry[1:] else []
    parts += [f"the date {wanted.date}"] if game.date != wanted.date else []
    details = [text for x, text in _DETAILS.items() if getattr(game, x) != getattr(wanted, x)]
    parts += [f"a change to {' and '.join(details)}"] if details else []
    return f"{describe_result(state, game)} on {game.date}", ", with ".join(parts)
