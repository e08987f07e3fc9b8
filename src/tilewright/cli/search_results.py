"""Prints the results of the searches as JSON, or as lines of text that start with a table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import Any

from tilewright.cli import boards, output
from tilewright.cli.search_progress import live_table, stopped_by_ctrl_c
from tilewright.engine.endgame import Endgame, Variation
from tilewright.engine.engine import Engine
from tilewright.engine.inference import Inference
from tilewright.engine.pre_endgame import PreEndgame, PreEndgameMove
from tilewright.engine.simulation import TO_THE_END, SimulatedMove, Simulation
from tilewright.game.moves import Move, Play
from tilewright.game.position import Position
from tilewright.tiles.alphabet import join_tiles
from tilewright.wording import pluralize

_Result = Simulation | Endgame | PreEndgame
_Rated = SimulatedMove | Variation | PreEndgameMove
_HEADINGS = ">#", "Move", ">Score", "Leave", ">Win", "", ">Equity"
_ROWS, _MOVES_WITH_DRAWS = 10, 3  # how many of a pre-endgame's moves are shown
_DRAWS_NAMED = 14


def print_search(
    search: Callable[..., _Result], engine: Engine, position: Position, json: bool, stream: bool
) -> None:
    """Call `search` with `watch` and `stop`, and print its progress and then its result."""
    json = json or stream

    def print_json(found: _Result, done: bool) -> None:
        about = {"lexicon": engine._lexicon_for(position).name}
        output.print_json(result_json(found) | about | ({"done": done} if stream else {}))

    def watch(found: _Result) -> None:
        if stream:
            print_json(found, done=False)
        else:
            update(lambda: _result_lines(position, found))

    with stopped_by_ctrl_c() as stop:
        with live_table(redraw=not json) as update:
            found = search(watch=watch, stop=stop)
        if json:
            print_json(found, done=True)
        else:
            _print_text(found, position, engine._lexicon_for(position).name)


def result_json(found: _Result) -> dict[str, Any]:
    """Return a result's public fields. The JSON of a command has the same names as the API."""
    fields = {name: value for name, value in vars(found).items() if not name.startswith("_")}
    fields["moves"] = list(map(_move_json, found))
    if isinstance(found, Simulation) and found.inference:
        fields["inference"] = asdict(found.inference)
    if isinstance(found, Endgame):
        return {"value": found.value, "line": list(map(str, found.line))} | fields
    return fields


def _move_json(entry: _Rated) -> dict[str, Any]:
    fields = vars(entry) | {"move": str(entry.move), "kind": entry.move.kind}
    if isinstance(entry, Variation):
        fields["line"] = list(map(str, entry.line))
    if isinstance(entry, PreEndgameMove):
        fields["draws"] = list(map(vars, entry.draws))
    return fields


def _print_text(found: _Result, position: Position, lexicon: str) -> None:
    boards.print_position(position)
    unseen = f" Unseen: {join_tiles(position.unseen)}." if len(position.unseen) <= 20 else ""
    score = "Score: {} to {}".format(*position.scores)
    output.say_wrapped(f"Word list: {lexicon}. {score}. In the bag: {position.bag}.{unseen}")
    output.say()
    lines = _result_lines(position, found)
    for at, line in enumerate(lines):
        is_prose = "" in lines[:at] and not line.startswith(" ")
        (output.say_wrapped if is_prose else output.say)(line)


def _result_lines(position: Position, found: _Result) -> list[str]:
    if isinstance(found, Simulation):
        return simulation_lines(position, found)
    if isinstance(found, Endgame):
        return endgame_lines(position, found)
    return pre_endgame_lines(position, found)


def simulation_lines(position: Position, found: Simulation) -> list[str]:
    rows = (
        (
            rank,
            *_move_cells(position, entry),
            "" if entry.opponent_score is None else f"{entry.opponent_score:.0f}",
            "" if entry.opponent_bingo is None else f"{entry.opponent_bingo:.0%}",
            f"{entry.iterations:,}",
        )
        for rank, entry in enumerate(found, 1)
    )
    plies = pluralize(found.plies, "ply", "plies")
    length = "to the end" if found.plies == TO_THE_END else f"of {plies}"
    length += {
        "network": ", valued by the network,",
        "win-model": ", valued by the win model,",
        None: "",
    }[found.evaluator]
    were_dropped = len({x.iterations for x in found}) > 1
    return [
        *output.table_lines((*_HEADINGS, ">Reply", ">Bingo", ">Tries"), rows),
        "",
        f"{found.rollouts:,} rollouts {length} in {found.seconds:.1f} s, seed {found.seed}.",
        *(["No other move is still in doubt."] if found.settled else []),
        "Reply and Bingo are the opponent's next turn."
        if found.rollouts
        else "These are estimates with no look-ahead.",
        *(["Moves with few tries fell clearly behind."] if were_dropped else []),
        *_about_phonies(found),
        *(_inference_lines(found.inference) if found.inference else []),
    ]


def endgame_lines(position: Position, found: Endgame) -> list[str]:
    lead = position.scores[0] - position.scores[1]
    rows = (
        (
            rank,
            _move_label(position, entry),
            f"{entry.value:+}",
            _outcome(lead + entry.value),
            "proven" if entry.proven else "estimated",
            ", ".join(_line(position, entry.line)[1:] + ([] if entry.whole_line else ["..."])),
        )
        for rank, entry in enumerate(found, 1)
    )
    unproven = f"Not proven: the search looked {pluralize(found.depth, 'move')} ahead"
    verdict = "The first move is proven best" if found.proven else unproven
    return [
        *output.table_lines((">#", "Move", ">Gains", "Result", "", "Then"), rows),
        "",
        f"{verdict}. {found.nodes:,} positions in {found.seconds:.2f} s.",
        *_about_phonies(found),
    ]


def pre_endgame_lines(position: Position, found: PreEndgame) -> list[str]:
    rows = []
    for rank, entry in enumerate(found, 1):
        if rank <= _ROWS or entry.move in found._added:
            status = "proven" if entry.proven else f"estimated ({entry.method})"
            rows.append((rank, *_move_cells(position, entry), status))
    lines = output.table_lines((*_HEADINGS, ""), rows)
    for entry in [entry for entry in found if entry.draws][:_MOVES_WITH_DRAWS]:
        lines += ["", f"{position.board.describe(entry.move)}, by what is drawn:"]
        lines += _draw_lines(entry)
    advice = "--json lists every draw."
    if not found[0].draws:
        advice = "There was no time to solve the first move's draws: give it more --seconds."
    ending = f"The best of {len(found)} candidates, in {found.seconds:.1f} s. {advice}"
    return [*lines, "", ending, *_about_phonies(found)]


def _move_label(position: Position, entry: _Rated) -> str:
    return position.board.describe(entry.move) + ("*" if entry.phony else "")


def _move_cells(position: Position, entry: SimulatedMove | PreEndgameMove) -> tuple[object, ...]:
    label, width = _move_label(position, entry), entry.interval[1] - entry.interval[0]
    margin = f"±{50 * width:.1f}" if 0 < width < 1 else ""
    return label, entry.score, entry.leave, f"{entry.win:.1%}", margin, f"{entry.equity:.1f}"


def _about_phonies(moves: Iterable[_Rated]) -> list[str]:
    has_phony = any(x.phony for x in moves)
    return ["* is a phony, valued as if it were not challenged."] if has_phony else []


def _outcome(lead: int) -> str:
    return f"wins by {lead}" if lead > 0 else f"loses by {-lead}" if lead else "ties"


def _line(position: Position, moves: Iterable[Move]) -> list[str]:
    board, steps = position.board, []
    for move in moves:
        steps.append(board.describe(move))
        if isinstance(move, Play):
            steps[-1] += f" {board.score(move)}"
            board = board.after(move)
    return steps


def _draw_lines(entry: PreEndgameMove) -> list[str]:
    lines = []
    for result, verb in (("win", "wins"), ("tie", "ties"), ("loss", "loses")):
        chances: dict[str, float] = defaultdict(float)
        for draw in entry.draws:
            if draw.result == result:
                name = f"{draw.tiles or '-'}({draw.bag})" if draw.bag else draw.tiles
                chances[name] += draw.chance
        if chances:
            named = sorted(chances, key=lambda name: -chances[name])
            every = len(chances) == len(entry.draws) > _DRAWS_NAMED
            listed = "any" if every else _first_few(named)
            lines.append(f"  {verb:5} {sum(chances.values()):6.1%}  {listed}")
    if any(draw.bag for draw in entry.draws):
        lines.append("  The tiles in parentheses stay in the bag.")
    return lines


def _first_few(names: Sequence[str]) -> str:
    room = max(_DRAWS_NAMED * 4 // (len(names[0]) + 1), 1)
    return " ".join(names[:room]) + (f" and {len(names) - room} more" if len(names) > room else "")


def _inference_lines(inference: Inference) -> list[str]:
    lines = [f"The opponent is known to hold {inference.known}."] if inference.known else []
    if inference.leaves:
        leaves = ", ".join(f"{leave} {chance:.1%}" for leave, chance in inference.leaves[:5])
        lines.append(f"Likeliest leaves, by their last move: {leaves}")
    for label, tiles in (("More", inference.tiles), ("Less", inference.tiles[::-1])):
        named = [
            f"{tile} {kept:.0%} (not {usual:.0%})"
            for tile, kept, usual in tiles[:3]
            if abs(kept - usual) > 0.01
        ]
        lines += [f"{label} likely kept than by chance: {', '.join(named)}"] if named else []
    return lines
