"""The commands that show games and positions."""

import os
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.errors import InputError, NotFoundError, error_source

if TYPE_CHECKING:
    from tilewright.game.game_files import GameText


def replay(
    file: Annotated[
        str, Argument(metavar="FILE", help="A GCG record, a Woogles game or a saved game.")
    ],
    write: Annotated[
        str | None, Option(metavar="OUT.gcg", help="Write it as portable GCG.")
    ] = None,
    as_scored: Annotated[
        bool,
        Option(
            "--as-scored",
            help="Write penalties on their own lines, though some programs misread them.",
        ),
    ] = False,
    number: Annotated[
        int | None, Option("--game", metavar="N", help="Which game, if the file holds several.")
    ] = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Go through a game record, checking every score.

    \b
    Example:
      tilewright replay final.gcg --write tidy.gcg
    """
    from tilewright.cli import boards, score_sheet
    from tilewright.game.events import Played
    from tilewright.game.game import Game

    if as_scored and write is None:
        raise InputError("--as-scored goes with --write")
    chosen = options.chosen_rules(rules, tiles, board)
    with error_source(file):
        game = Game._from_text(_pick_game(file, number, encoding, write), chosen)
    state = game._state
    if write is not None:
        game.write(write, as_scored=as_scored)
    if json:
        seats = zip(state.started.players, game.scores, strict=True)
        result = {
            "players": [{"nickname": p.nickname, "name": p.name, "score": n} for p, n in seats],
            "plays": sum(isinstance(entry.event, Played) for entry in state.sheet),
            "warnings": game.warnings,
            "lexicon": state.started.lexicon or None,
            "finished": game.over,
        }
        output.print_json(result)
        return
    if title := dict(state.started.details).get("title"):
        output.say(title)
    print("\n".join(score_sheet.sheet_lines(state, open_racks=True)), end="\n\n")
    boards.print_position(game.position())
    output.say_apart(score_sheet.describe_result(state))
    if state.started.lexicon:
        output.say(f"Played with the {state.started.lexicon} word list.")
    for warning in game.warnings:
        output.notice(f"{file}, {warning}")


def _pick_game(
    file: str, number: int | None, encoding: str | None, write: str | None
) -> "GameText":
    from tilewright.game.game_files import only_game, read_games

    games = read_games(file, encoding)
    if number is None:
        return only_game(games)
    if not 1 <= number <= len(games):
        raise NotFoundError(f"there is no game {number}: the file holds {len(games)}")
    if len(games) > 1 and write and os.path.exists(write) and os.path.samefile(file, write):
        raise InputError(
            f"it holds {len(games)} games, and writing one of them over it would lose the "
            "rest. Give --write another file"
        )
    return games[number - 1].alone()


def diagram(
    source: options.Source,
    file: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Write a .png, .svg, .txt or .cgp file."),
    ] = None,
    turn: options.TurnNumber = None,
    rack: options.Rack = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Draw a position as text or as a picture.

    With - as the position, it is read from standard input.

    \b
    Examples:
      tilewright diagram final.gcg --turn 12 --output turn12.png
      tilewright diagram board.txt --output board.svg
    """
    from tilewright.cli import boards, positions
    from tilewright.game.position import Position

    def answer(position: Position) -> dict[str, object]:
        return {"cgp": position.to_cgp(), "text": str(position), "file": file}

    chosen = options.chosen_rules(rules, tiles, board)
    if source == "-" and json:
        if file is not None:
            raise InputError("--output takes one position, not a stream of them")
        positions.for_each_line(
            lambda each: output.print_json(answer(each)), chosen, rack, encoding
        )
        return
    position = positions.read_position(source, chosen, turn, rack, encoding)
    if file is not None:
        position.write(file)
    if json:
        output.print_json(answer(position))
    elif file is None:
        boards.print_position(position)
    else:
        output.say(f"Wrote {file}.")
