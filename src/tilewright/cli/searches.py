"""The commands that look ahead."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from tilewright.cli import options, output
from tilewright.engine.search_pool import DEFAULT_MEGABYTES

if TYPE_CHECKING:
    from tilewright.game.position import Position

_ADD_HELP = 'A move to look into as well, such as "8G CAT". Repeatable.'
_PLIES_HELP = "Moves after the candidate; by default 2 or 4, or to the end when near."
_EVALUATOR_HELP = (
    "What values the end of a rollout; by default the network, unless --plies is given."
)
_LAST_HELP = 'The opponent\'s last move, such as "H7 W.g" or -3, to infer from.'
_TOP_HELP = "How many moves to value; 3, or 1 with - as the position."
Added = Annotated[list[str] | None, Option("--add", metavar="MOVE", help=_ADD_HELP)]
Known = Annotated[
    str | None, Option("--known", metavar="TILES", help="Tiles that the opponent is known to hold.")
]
Candidates = Annotated[int, Option(metavar="N", help="How many moves to look into.")]
Memory = Annotated[int, Option("--memory", metavar="MB", help="The solver's memory limit.")]
SolvingSeconds = Annotated[float, Option("--seconds", metavar="S", help="The most time to take.")]
Stream = Annotated[
    bool, Option("--stream", help='Print results as they come, as JSON lines; the last is "done".')
]


def sim(
    source: options.Source,
    seconds: Annotated[
        float | None, Option(metavar="S", help="The most time; 5 unless --iterations is given.")
    ] = None,
    candidates: Candidates = 20,
    plies: Annotated[int | None, Option(metavar="P", help=_PLIES_HELP)] = None,
    iterations: Annotated[
        int | None, Option(metavar="I", help="The most iterations for each candidate.")
    ] = None,
    no_prune: Annotated[bool, Option("--no-prune", help="Drop no candidate early.")] = False,
    add: Added = None,
    known: Known = None,
    last: Annotated[str | None, Option(metavar="MOVE", help=_LAST_HELP)] = None,
    no_infer: Annotated[
        bool, Option("--no-infer", help="Infer nothing from the last move.")
    ] = False,
    evaluator: Annotated[
        Literal["network", "win-model"] | None, Option(help=_EVALUATOR_HELP)
    ] = None,
    turn: options.TurnNumber = None,
    rack: options.Rack = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    network: options.NetworkFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    stream: Stream = False,
    json: options.Json = False,
) -> None:
    """Rank moves by their chance of winning, by playing each forward many times.

    Ctrl-C stops it and shows the results so far. With - as the position, each line of standard
    input is a CGP and gets a line of JSON.

    \b
    Examples:
      tilewright sim final.gcg --turn 12
      tilewright sim final.gcg --turn 12 --seconds 30 --plies 4 --add "-UVW" --known QS
    """
    from tilewright.cli import positions, search_results

    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves, network)

    def reply(position: "Position") -> None:
        if not position.bag and position.rules.aim == "win":
            output.notice("The bag is empty, so `tilewright endgame` can give the exact answer.")
        search = partial(
            engine.simulate,
            position.with_opponent(known, last),
            seconds=seconds,
            iterations=iterations,
            candidates=candidates,
            plies=plies,
            add=add or (),
            prune=not no_prune,
            infer=not no_infer,
            evaluator=evaluator,
            threads=threads,
            seed=seed,
        )
        search_results.print_search(search, engine, position, json or source == "-", stream)

    positions.for_each_position(reply, source, chosen, turn, rack, encoding)


def endgame(
    source: options.Source,
    seconds: SolvingSeconds = 15,
    top: Annotated[int | None, Option(metavar="N", help=_TOP_HELP)] = None,
    add: Added = None,
    memory: Memory = DEFAULT_MEGABYTES,
    turn: options.TurnNumber = None,
    rack: options.Rack = None,
    seed: Annotated[int | None, Option(hidden=True)] = None,
    threads: options.Threads = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    stream: Stream = False,
    json: options.Json = False,
) -> None:
    """Solve a position with an empty bag.

    The value is the spread that the player on turn gains from here to the end. Ctrl-C stops it and
    shows the best so far. With - as the position, each line of standard input is a CGP and gets a
    line of JSON.

    \b
    Examples:
      tilewright endgame final.gcg --turn 24
      tilewright endgame final.gcg --turn 24 --top 10 --add "15A QAT" --seconds 60
    """
    from tilewright.cli import positions, search_results

    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)

    def reply(position: "Position") -> None:
        if position.rules.aim != "win":
            output.notice("This solves for spread. `tilewright sim` ranks by your own points.")
        search = partial(
            engine.endgame,
            position,
            seconds=seconds,
            top=top if top is not None else 1 if source == "-" else 3,
            add=add or (),
            megabytes=memory,
            threads=threads,
        )
        search_results.print_search(search, engine, position, json or source == "-", stream)

    positions.for_each_position(reply, source, chosen, turn, rack, encoding)


def pre_endgame(
    source: options.Source,
    seconds: SolvingSeconds = 15,
    candidates: Candidates = 60,
    add: Added = None,
    known: Known = None,
    memory: Memory = DEFAULT_MEGABYTES,
    turn: options.TurnNumber = None,
    rack: options.Rack = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    network: options.NetworkFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    encoding: options.Encoding = None,
    stream: Stream = False,
    json: options.Json = False,
) -> None:
    """With one to seven tiles in the bag, show which draws win, tie and lose.

    Ctrl-C stops it and shows the best so far. With - as the position, each line of standard input
    is a CGP and gets a line of JSON.

    \b
    Example:
      tilewright pre-endgame final.gcg --turn 22 --seconds 60
    """
    from tilewright.cli import positions, search_results

    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves, network)

    def reply(position: "Position") -> None:
        search = partial(
            engine.pre_endgame,
            position.with_opponent(known),
            seconds=seconds,
            candidates=candidates,
            add=add or (),
            megabytes=memory,
            threads=threads,
            seed=seed,
        )
        search_results.print_search(search, engine, position, json or source == "-", stream)

    positions.for_each_position(reply, source, chosen, turn, rack, encoding)
