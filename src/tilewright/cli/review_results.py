"""A review as tables for a terminal."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tilewright.cli import output
from tilewright.cli.review_lexicon import how_to_get_grades
from tilewright.reviews import wording
from tilewright.reviews.grading import Review
from tilewright.reviews.models import ReviewedTurn
from tilewright.reviews.summary import ReviewSummary, summarise_review
from tilewright.tiles.alphabet import join_tiles

_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_FILES_NAMED = 5


def show_game(graded: Review, written: Sequence[str]) -> None:
    best = "Best in this list" if graded.doubt else "Best"
    headings = ">#", "Player", "Rack", "Played", best, ">Win", ">Lost", ">Points", ">Luck"
    heading, *lines = output.table_lines(headings, (_row(graded, one) for one in graded.turns))
    output.say_wrapped(wording.word_list_note(graded))
    output.say()
    output.say(heading)
    why_not = ""
    for one, line in zip(graded.turns, lines, strict=True):
        output.say(line)
        ungraded = [wording.verdict(one)] if one.why_not not in ("", why_not) else []
        for remark in wording.remarks(graded, one) + ungraded:
            output.say_wrapped(remark, indent=6)
        why_not = one.why_not
    if graded.doubt:
        output.say(f"~ marks a loss that holds only if the game used the {graded.lexicon} list.")
    elif any(map(_is_unsure, graded.turns)):
        output.say("~ marks a loss that is not sure. --seconds 5 narrows the margin of error.")
    if any(one.partial_rack for one in graded.turns):
        output.say("+ marks a rack that is known only in part, and so stays out of the totals.")
    output.say()
    _show_totals(summarise_review(graded)["players"])
    if graded.doubt:
        output.say_wrapped(how_to_get_grades(graded._state.started.lexicon, graded.lexicon))
    output.say(
        f"Wrote {', '.join(written)}." if written else "--html FILE writes a report with boards."
    )


def show_folder(found: ReviewSummary, place: Path | None) -> None:
    games, errors = found["games"], found["errors"]
    output.say(f"Games reviewed: {len(games)}. Files that could not be: {len(errors)}.")
    output.say_wrapped(wording.word_lists_note(games))
    output.say()
    _show_totals(found["players"])
    _show_doubts(games)
    output.say(f"Wrote {place / 'index.html'}." if place else "--output FOLDER writes reports.")


def _show_doubts(games: Sequence[ReviewSummary]) -> None:
    """Say which games of a folder are not graded, and why."""
    files = defaultdict(list)
    for game in games:
        if not game["lexicon_is_the_games"]:
            files[game["doubt"]].append(game["file"])
    for doubt, names in files.items():
        more = f" and {len(names) - _FILES_NAMED:,} more" if len(names) > _FILES_NAMED else ""
        output.say_wrapped(f"Not graded: {', '.join(names[:_FILES_NAMED])}{more}. {doubt}.")
    if files:
        output.say_wrapped(
            "For grades, install each game's list with `tilewright lexicon add FILE`. "
            "--lexicon NAME gives the list of the records that name none, and with "
            "--known-as OTHER also of those that call it OTHER."
        )


def _row(graded: Review, one: ReviewedTurn) -> Sequence[object]:
    position, unsure = one.turn.position, "~" if _is_unsure(one) else ""
    return (
        one.number,
        graded.players[one.turn.player][:10],
        join_tiles(position.rack) + ("+" if one.partial_rack else ""),
        f"{wording.played_text(one)} {_MARKS.get(one.grade, '')}",
        position.board.describe(one.best.move) if one.best and one.best != one.played else "",
        f"{one.played.win:.0%}" if one.played and one.played.win is not None else "",
        f"{unsure}{one.win_loss:.1%}" if one.win_loss else "",
        f"{unsure}{one.equity_loss:.1f}" if one.equity_loss else "",
        "" if one.luck is None else f"{round(one.luck):+}",
    )


def _is_unsure(one: ReviewedTurn) -> bool:
    in_doubt = one.grade == "unsettled" or (one.search == "endgame" and not one.proven)
    return bool(one.win_loss or one.equity_loss) and (in_doubt or one.too_close_to_call)


def _show_totals(players: list[ReviewSummary]) -> None:
    for headings, rows in (wording.totals_table(players), wording.phases_table(players)):
        if rows:
            output.print_table(headings, rows)
            output.say()
    output.say_wrapped(wording.LEGEND)
