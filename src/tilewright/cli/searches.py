"""The commands that look ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from typer import Option

from tilewright.cli import options, output
from tilewright.engine.search_pool import DEFAULT_MEGABYTES

if TYPE_CHECKING:
    from tilewright.engine.endgame import Endgame
    from tilewright.engine.engine import Engine
    from tilewright.engine.pre_endgame import PreEndgame
    from tilewright.engine.simulation import Simulation
    from tilewright.game.position import Position
    from tilewright.game.rules import Rules

T = TypeVar("T")
Watch = Callable[[T], None]
Added = Annotated[
    list[str] | None,
    Option(
        "--add", metavar="MOVE", help='A move to look into as well, such as "8G CAT". Repeatable.'
    ),
]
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
    plies: Annotated[
        int | None,
        Option(
            metavar="P", help="Moves after the candidate; by default 4, or to the end when near."
        ),
    ] = None,
    iterations: Annotated[
        int | None, Option(metavar="I", help="The most iterations for each candidate.")
    ] = None,
    no_prune: Annotated[bool, Option("--no-prune", help="Drop no candidate early.")] = False,
    add: Added = None,
    known: Known = None,
    last: Annotated[
        str | None,
        Option(
            metavar="MOVE", help='The opponent\'s last move, such as "H7 W.g" or -3, to infer from.'
        ),
    ] = None,
    no_infer: Annotated[
        bool, Option("--no-infer", help="Infer nothing from the last move.")
    ] = False,
    turn: options.TurnNumber = None,
    rack: options.Rack = None,
    seed: options.Seed = None,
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
    """Rank moves by their chance of winning, by playing each forward many times.

    Ctrl-C stops it and shows the results so far. With - as the position, each line of standard
    input is a CGP and gets a line of JSON.

    \b
    Examples:
      tilewright sim final.gcg --turn 12
      tilewright sim final.gcg --turn 12 --seconds 30 --plies 4 --add "-UVW" --known QS
    """
    from tilewright.cli import search_results as results

    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)

    def search(position: "Position", watch: "Watch[Simulation]", stop: Event) -> "Simulation":
        if not position.bag and position.rules.aim == "win":
            output.notice("The bag is empty, so `tilewright endgame` can give the exact answer.")
        return engine.simulate(
            position.with_opponent(known, last),
            seconds=seconds,
            iterations=iterations,
            candidates=candidates,
            plies=plies,
            add=add or (),
            prune=not no_prune,
            infer=not no_infer,
            threads=threads,
            seed=seed,
            watch=watch,
            stop=stop,
        )

    command = _Command(engine, search, results.simulation_json, results.simulation_lines)
    command.run(source, chosen, turn, rack, encoding, json=json, stream=stream)


def endgame(
    source: options.Source,
    seconds: SolvingSeconds = 15,
    top: Annotated[
        int | None,
        Option(metavar="N", help="How many moves to value; 3, or 1 with - as the position."),
    ] = None,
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
    from tilewright.cli import search_results as results

    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)

    def search(position: "Position", watch: "Watch[Endgame]", stop: Event) -> "Endgame":
        if position.rules.aim != "win":
            output.notice("This solves for spread. `tilewright sim` ranks by your own points.")
        return engine.endgame(
            position,
            seconds=seconds,
            top=top if top is not None else 1 if source == "-" else 3,
            add=add or (),
            megabytes=memory,
            threads=threads,
            watch=watch,
            stop=stop,
        )

    command = _Command(engine, search, results.endgame_json, results.endgame_lines)
    command.run(source, chosen, turn, rack, encoding, json=json, stream=stream)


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
    from tilewright.cli import search_results as results

    chosen, engine = options.rules_and_engine(rules, tiles, board, lexicon, leaves)

    def search(position: "Position", watch: "Watch[PreEndgame]", stop: Event) -> "PreEndgame":
        return engine.pre_endgame(
            position.with_opponent(known),
            seconds=seconds,
            candidates=candidates,
            add=add or (),
            megabytes=memory,
            threads=threads,
            seed=seed,
            watch=watch,
            stop=stop,
        )

    command = _Command(engine, search, results.pre_endgame_json, results.pre_endgame_lines)
    command.run(source, chosen, turn, rack, encoding, json=json, stream=stream)


@dataclass(frozen=True)
class _Command(Generic[T]):
    """Runs a search on a command's position, and prints its progress and its result."""

    engine: "Engine"
    search: "Callable[[Position, Watch[T], Event], T]"
    as_json: Callable[[T], dict[str, Any]]
    as_lines: "Callable[[Position, T], list[str]]"

    def run(
        self,
        source: str,
        rules: "Rules | None",
        turn: int | None,
        rack: str | None,
        encoding: str | None,
        *,
        json: bool,
        stream: bool,
    ) -> None:
        from tilewright.cli import positions

        if source == "-":
            positions.for_each_line(
                lambda position: self._answer(position, stream), rules, rack, encoding
            )
            return
        position = positions.read_position(source, rules, turn, rack, encoding, to_move=True)
        if json or stream:
            self._answer(position, stream)
        else:
            self._show(position)

    def _answer(self, position: "Position", stream: bool) -> None:
        from tilewright.cli import search_progress

        def print_result(found: T, done: bool) -> None:
            about = {"lexicon": self.engine._lexicon_for(position).name}
            output.print_json(self.as_json(found) | about | ({"done": done} if stream else {}))

        with (
            search_progress.stopped_by_ctrl_c() as stop,
            search_progress.live_table(redraw=False) as update,
        ):

            def watch(found: T) -> None:
                if stream:
                    print_result(found, False)
                else:
                    update(lambda: self.as_lines(position, found))

            print_result(self.search(position, watch, stop), True)

    def _show(self, position: "Position") -> None:
        from tilewright.cli import boards, search_progress
        from tilewright.tiles.alphabet import join_tiles

        with search_progress.stopped_by_ctrl_c() as stop:
            with search_progress.live_table(redraw=True) as update:
                found = self.search(
                    position, lambda x: update(lambda: self.as_lines(position, x)), stop
                )
            boards.print_position(position)
            name, scores = self.engine._lexicon_for(position).name, position.scores
            unseen = (
                f" Unseen: {join_tiles(position.unseen)}." if len(position.unseen) <= 20 else ""
            )
            facts = f"Score: {scores[0]} to {scores[1]}. In the bag: {position.bag}.{unseen}"
            output.say_wrapped(f"Word list: {name}. {facts}")
            output.say()
            lines = self.as_lines(position, found)
            for at, line in enumerate(lines):
                is_prose = "" in lines[:at] and not line.startswith(" ")
                (output.say_wrapped if is_prose else output.say)(line)
