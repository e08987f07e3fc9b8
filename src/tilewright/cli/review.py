"""The command that grades a game, or a folder of them."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.errors import InputError, located

if TYPE_CHECKING:
    from tilewright.postmortem.model import Review
    from tilewright.postmortem.summary import Table

_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def review(
    source: Annotated[
        str,
        Argument(metavar="FILE|FOLDER", help="A GCG record or saved game, or a folder of GCGs."),
    ],
    seconds: Annotated[
        float | None, Option(metavar="S", help="The most time for a turn; 1 by default.")
    ] = None,
    iterations: Annotated[
        int | None, Option(metavar="I", help="Fixed work instead: the most for each candidate.")
    ] = None,
    html: Annotated[str | None, Option(metavar="OUT.html", help="Write a report.")] = None,
    write: Annotated[str | None, Option(metavar="OUT.gcg", help="Write an annotated GCG.")] = None,
    folder: Annotated[
        str | None,
        Option("--output", "-o", metavar="FOLDER", help="Write both there, for each game."),
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    fresh: options.Fresh = False,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    json: options.Json = False,
) -> None:
    """Grade every turn of a game, and separate luck from skill.

    If a record does not name its word list, --lexicon says which it was.

    \b
    Examples:
      tilewright review final.gcg --html final.html
      tilewright review nationals/ --lexicon NWL23 --output reviews/
    """
    from tilewright.game.game import Game
    from tilewright.lab.reviews import review_folder, write_review
    from tilewright.postmortem import grading
    from tilewright.postmortem.summary import summary_of

    _, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)
    chosen = options.chosen_rules(rules, tiles, board)
    effort = grading.Effort.checked(seconds, iterations, threads, 0)
    if os.path.isdir(source):
        if html is not None or write is not None:
            raise InputError("--html and --write are for one game. For a folder, use --output")
        place = _made(folder)
        found = review_folder(
            Path(source),
            engine,
            chosen,
            effort,
            seed=seed,
            output=place,
            scheduler=scheduler,
            resume=not fresh,
        )
        output.print_json(found) if json else _show_folder(found, place)
        return
    if scheduler is not None:
        raise InputError("--scheduler shares out the games of a folder, and this is one game")
    game = Game.read(source, rules=chosen)
    _check_targets(html, write)
    place = _made(folder)
    with located(source):
        graded = grading.review(
            game, engine=engine, seconds=seconds, iterations=iterations, threads=threads, seed=seed
        )
    written = [file for file in (html, write) if file is not None]
    for file in written:
        graded.write(file)
    if place:
        written.append(str(place / write_review(graded, place, Path(source).name)))
    if json:
        output.print_json(summary_of(graded))
        return
    _show_game(graded)
    _show_totals(summary_of(graded)["players"])
    output.say(
        f"Wrote {', '.join(written)}." if written else "--html FILE writes a report with boards."
    )
    for warning in graded.warnings:
        output.notice(f"{source}, {warning}")


def _check_targets(html: str | None, write: str | None) -> None:
    from tilewright.files.disk import check_writable

    for file, is_page in ((html, True), (write, False)):
        if file is not None:
            if file.lower().endswith((".html", ".htm")) != is_page:
                raise InputError(
                    "--html takes a name that ends in .html, and --write any other", source=file
                )
            check_writable(file)


def _made(folder: str | None) -> Path | None:
    from tilewright.files.disk import check_writable

    if folder is None:
        return None
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"this folder cannot be made: {error.strerror}", source=folder) from None
    check_writable(Path(folder, "index.html"))
    return Path(folder)


def _show_game(graded: "Review") -> None:
    from tilewright.postmortem import wording
    from tilewright.tiles.alphabet import join

    rows = [
        (
            one.number,
            graded.players[one.turn.player][:12],
            join(one.turn.position.rack) + "+" * one.partial_rack,
            f"{wording.played_text(one)} {_MARKS.get(one.grade, '')}",
            one.turn.position.board.describe(one.best.move)
            if one.best and one.grade != "best"
            else "",
            f"{one.played.win:.0%}" if one.played and one.played.win is not None else "",
            f"{one.win_loss:.1%}" if one.win_loss else "",
            f"{one.equity_loss:.1f}" if one.equity_loss else "",
            "" if one.luck is None else f"{round(one.luck):+}",
        )
        for one in graded.turns
    ]
    headings = ">#", "Player", "Rack", "Played", "Best", ">Win", ">Lost", ">Points", ">Luck"
    heading, *lines = output.table_lines(headings, rows)
    output.say(wording.about_word_list(graded))
    output.say()
    output.say(heading)
    for one, line in zip(graded.turns, lines, strict=True):
        output.say(line)
        for remark in wording.remarks(graded, one) + [wording.verdict(one)] * (not one.best):
            output.say(f"      {remark}")
    if any(one.partial_rack for one in graded.turns):
        output.say("+ marks a rack that is known only in part: more may have been lost.")
    output.say()


def _show_folder(found: "Table", place: Path | None) -> None:
    games, errors = found["games"], found["errors"]
    lists = ", ".join(sorted({game["lexicon"] for game in games}))
    output.say(
        f"Games reviewed: {len(games)}. Files that could not be: {len(errors)}. Word list: {lists}."
    )
    if unsure := sum(not game["lexicon_is_the_games"] for game in games):
        output.say(
            f"In {unsure} of them no word is called a phony: the list may not be the game's."
        )
    output.say()
    _show_totals(found["players"])
    output.say(f"Wrote {place / 'index.html'}." if place else "--output FOLDER writes reports.")


def _show_totals(players: "list[Table]") -> None:
    import textwrap

    from tilewright.postmortem import wording

    for headings, rows in (wording.totals_table(players), wording.phases_table(players)):
        if rows:
            output.print_table(headings, rows)
            output.say()
    print(textwrap.fill(wording.LEGEND, 100))
