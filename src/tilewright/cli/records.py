"""The commands that show games and positions."""

from typing import Annotated

from typer import Argument, Option

from tilewright.cli import options, output


def replay(
    file: Annotated[str, Argument(metavar="FILE", help="A GCG record or a saved game.")],
    write: Annotated[
        str | None, Option(metavar="OUT.gcg", help="Write it as portable GCG.")
    ] = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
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

    game = Game.read(file, rules=options.chosen_rules(rules, tiles, board))
    state = game._state
    if write is not None:
        game.write(write)
    if json:
        players = zip(state.started.players, game.scores, strict=True)
        output.print_json(
            {
                "players": [
                    {"nickname": p.nickname, "name": p.name, "score": n} for p, n in players
                ],
                "plays": sum(isinstance(entry.event, Played) for entry in state.sheet),
                "warnings": game.warnings,
                "lexicon": state.started.lexicon or None,
                "finished": game.over,
            }
        )
        return
    if title := dict(state.started.details).get("title"):
        output.say(title)
    print("\n".join(score_sheet.sheet_lines(state, open_racks=True)), end="\n\n")
    boards.print_position(game.position())
    output.say()
    output.say(score_sheet.result(state))
    if state.started.lexicon:
        output.say(f"Played with the {state.started.lexicon} word list.")
    for warning in game.warnings:
        output.notice(f"{file}, {warning}")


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
    from tilewright.errors import InputError
    from tilewright.game.position import Position

    def answer(position: Position) -> dict[str, object]:
        return {"cgp": position.to_cgp(), "text": str(position), "file": file}

    chosen = options.chosen_rules(rules, tiles, board)
    if source == "-" and json:
        if file is not None:
            raise InputError("--output takes one position, not a stream of them")
        positions.answer_each_line(answer, chosen, rack)
        return
    position = positions.read_position(source, chosen, turn, rack)
    if file is not None:
        position.write(file)
    if json:
        output.print_json(answer(position))
    elif file is None:
        boards.print_position(position)
    else:
        output.say(f"Wrote {file}.")
