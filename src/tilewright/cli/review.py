"""The command that grades a game, or a folder of them."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.errors import InputError, error_source
from tilewright.files.disk import check_writable, make_folder

if TYPE_CHECKING:
    from tilewright.reviews.grading import Review


def review(
    source: Annotated[
        str, Argument(metavar="FILE|FOLDER", help="A game, a file of several, or a folder of them.")
    ],
    seconds: Annotated[
        float | None, Option(metavar="S", help="A time for each turn, in place of fixed work.")
    ] = None,
    iterations: Annotated[
        int | None, Option(metavar="I", help="The most rollouts for each candidate.")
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
    known_as: options.KnownAs = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Grade every turn of a game, and separate luck from skill.

    If a record names no word list that is installed, you are asked which it was.

    \b
    Examples:
      tilewright review final.gcg --html final.html
      tilewright review nationals/ --lexicon NWL23 --output reviews/
    """
    from tilewright.cli import review_results, search_progress
    from tilewright.cli.review_lexicon import lexicon_resolver
    from tilewright.game.game import Game
    from tilewright.game.game_files import read_games
    from tilewright.lab.folder_review import review_folder
    from tilewright.reviews import grading
    from tilewright.reviews.effort import ReviewEffort
    from tilewright.reviews.summary import summarise_review

    _, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)
    chosen = options.chosen_rules(rules, tiles, board)
    effort = ReviewEffort.checked(seconds, iterations, threads, seed)
    texts = []
    if not os.path.isdir(source):
        with error_source(source):
            texts = read_games(source, encoding)
    if len(texts) != 1:
        if html is not None or write is not None:
            raise InputError("--html and --write are for one game. For several, use --output")
        place = _create_output_folder(folder)
        subject = "were the games that name none"
        with lexicon_resolver(lexicon, known_as, may_ask=not json, subject=subject) as with_list:
            found = review_folder(
                Path(source),
                engine,
                chosen,
                effort,
                output=place,
                scheduler=scheduler,
                resume=not fresh,
                encoding=encoding,
                with_list=with_list,
            )
        if json:
            output.print_json(found)
        else:
            review_results.show_folder(found, place)
        return
    if scheduler is not None:
        raise InputError("--scheduler shares out the games of a folder, and this is one game")
    with error_source(source):
        game = Game._from_text(texts[0], chosen)
    _check_targets(html, write)
    with lexicon_resolver(lexicon, known_as, may_ask=not json) as with_list:
        game = with_list(game)
    place = _create_output_folder(folder)
    with search_progress.stopped_by_ctrl_c() as stop:
        with error_source(source):
            graded = grading.review_with(game, engine, effort, stop)
        written = [] if stop.is_set() else _write(graded, [html, write], place, Path(source).name)
        if json:
            output.print_json(summarise_review(graded))
            return
        review_results.show_game(graded, written)
        for warning in graded.warnings:
            output.notice(f"{source}, {warning}")


def _write(graded: "Review", files: list[str | None], folder: Path | None, name: str) -> list[str]:
    from tilewright.lab.folder_review import write_review

    written = [file for file in files if file is not None]
    for file in written:
        graded.write(file)
    return [*written, str(folder / write_review(graded, folder, name))] if folder else written


def _check_targets(html: str | None, write: str | None) -> None:
    for file, is_page in ((html, True), (write, False)):
        if file is not None:
            if file.lower().endswith((".html", ".htm")) != is_page:
                raise InputError(
                    "--html takes a name that ends in .html, and --write any other", source=file
                )
            check_writable(file)


def _create_output_folder(folder: str | None) -> Path | None:
    if folder is None:
        return None
    if Path(folder).suffix.lower() in (".html", ".htm", ".gcg") and not Path(folder).is_dir():
        raise InputError("--output takes a folder. For one file, use --html or --write")
    return make_folder(folder)
