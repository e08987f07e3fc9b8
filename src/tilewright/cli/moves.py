"""The commands that find moves."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tilewright.cli import options, output
from tilewright.errors import InputError

if TYPE_CHECKING:
    from tilewright.engine.encoding import Candidate
    from tilewright.game.position import Position


class MoveOrder(StrEnum):
    EQUITY = "equity"
    SCORE = "score"


def moves(
    source: options.Source,
    top: Annotated[int | None, Option(min=1, metavar="N", help="How many; 10 by default.")] = None,
    every: Annotated[bool, Option("--all", help="List every move.")] = False,
    sort: Annotated[MoveOrder, Option(help="What makes a move better.")] = MoveOrder.EQUITY,
    turn: options.TurnNumber = None,
    rack: options.Rack = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """List the best moves of a position.

    With - as the position, each line of standard input is a CGP and gets a line of JSON.

    \b
    Examples:
      tilewright moves "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 ?DEGOUW/ 0/10 0"
      tilewright moves final.gcg --turn 12 --top 5
      tilewright moves board.txt --rack AEINRST --all --sort score
    """
    from tilewright.cli import positions

    if every and top is not None:
        raise InputError("give --top or --all, not both")
    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)

    def find(position: "Position") -> "list[Candidate]":
        count = None if every else top or 10
        return engine.moves(position, count, sort="score" if sort == MoveOrder.SCORE else "equity")

    def answer(position: "Position") -> dict[str, object]:
        found = [_as_json(candidate) for candidate in find(position)]
        return {"moves": found, "lexicon": engine._lexicon_for(position).name}

    if source == "-":
        positions.answer_each_line(answer, chosen, rack, encoding)
        return
    position = positions.read_position(source, chosen, turn, rack, encoding, to_move=True)
    if json:
        output.print_json(answer(position))
        return
    from tilewright.cli import boards

    candidates = find(position)
    boards.print_position(position)
    output.say(f"Word list: {engine._lexicon_for(position).name}. In the bag: {position.bag}.")
    output.say()
    print("\n".join(boards.candidate_lines(position, candidates)))


def best(
    source: options.Source,
    level: Annotated[
        str, Option("--level", metavar="LEVEL", help=f"{options.LEVEL_NAMES}.")
    ] = "static",
    seconds: options.Seconds = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    turn: options.TurnNumber = None,
    rack: options.Rack = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Show the move that a robot would make.

    With - as the position, each line of standard input is a CGP and gets a line of JSON.

    \b
    Example:
      tilewright best final.gcg --turn 12 --level champion
    """
    from tilewright.cli import positions, search_progress
    from tilewright.engine.levels import check_level

    check_level(level)
    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)

    def reply(position: "Position") -> None:
        with search_progress.stopped_by_ctrl_c() as stop:
            found = engine.best(
                position, level, seconds=seconds, threads=threads, seed=seed, stop=stop
            )
            name = engine._lexicon_for(position).name
            if json or source == "-":
                output.print_json(_as_json(found) | {"lexicon": name})
            else:
                output.say(
                    f"{found.move}  scores {found.score}, equity {found.equity:.1f} ({name})"
                )

    if source == "-":
        positions.for_each_line(reply, chosen, rack, encoding)
    else:
        reply(positions.read_position(source, chosen, turn, rack, encoding, to_move=True))


def _as_json(candidate: "Candidate") -> dict[str, object]:
    return {
        "move": str(candidate.move),
        "kind": candidate.move.kind,
        "score": candidate.score,
        "leave": candidate.leave,
        "equity": candidate.equity,
    }
