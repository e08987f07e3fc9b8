"""Formats the results of the searches as JSON, and as lines of text that start with a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from tilewright.cli import output
from tilewright.engine.endgame import Endgame, Variation
from tilewright.engine.inference import Inference
from tilewright.engine.pre_endgame import PreEndgame, PreEndgameMove
from tilewright.engine.simulation import TO_THE_END, SimulatedMove, Simulation
from tilewright.game.moves import Move, Play
from tilewright.game.position import Position
from tilewright.wording import pluralize

_Rated = SimulatedMove | Variation | PreEndgameMove
_ROWS = 10  # of a pre-endgame
_WITH_DRAWS = 3
_DRAWS_NAMED = 14


def simulation_json(found: Simulation) -> dict[str, Any]:
    return {
        "rollouts": found.rollouts,
        "seconds": found.seconds,
        "moves": [_move_json(entry) for entry in found],
        "settled": found.settled,
        "plies": found.plies,
        "seed": found.seed,
        "inference": asdict(found.inference) if found.inference else None,
    }


def endgame_json(found: Endgame) -> dict[str, Any]:
    return {
        "value": found.value,
        "proven": found.proven,
        "line": [str(move) for move in found.line],
        "seconds": found.seconds,
        "moves": [
            _move_json(entry) | {"line": [str(move) for move in entry.line]} for entry in found
        ],
        "depth": found.depth,
        "nodes": found.nodes,
    }


def pre_endgame_json(found: PreEndgame) -> dict[str, Any]:
    moves = [_move_json(entry) | {"draws": [vars(draw) for draw in entry.draws]} for entry in found]
    return {"moves": moves, "seconds": found.seconds, "seed": found.seed}


def simulation_lines(position: Position, found: Simulation) -> list[str]:
    rows = (
        (
            rank,
            _move_label(position, entry),
            entry.score,
            entry.leave,
            f"{entry.win:.1%}",
            _margin(entry.interval),
            f"{entry.equity:.1f}",
            "" if entry.opponent_score is None else f"{entry.opponent_score:.0f}",
            "" if entry.opponent_bingo is None else f"{entry.opponent_bingo:.0%}",
            f"{entry.iterations:,}",
        )
        for rank, entry in enumerate(found, 1)
    )
    headings = ">#", "Move", ">Score", "Leave", ">Win", "", ">Equity", ">Reply", ">Bingo", ">Tries"
    length = (
        "to the end"
        if found.plies == TO_THE_END
        else f"of {found.plies} {'ply' if found.plies == 1 else 'plies'}"
    )
    were_dropped = len({x.iterations for x in found}) > 1
    return [
        *output.table_lines(headings, rows),
        "",
        f"{found.rollouts:,} rollouts {length} in {found.seconds:.1f} s, seed {found.seed}.",
        *(["No other move is still in doubt."] if found.settled else []),
        "Reply and Bingo are the opponent's next turn."
        if found.rollouts
        else "These are static estimates.",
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
    verdict = (
        "The first move is proven best"
        if found.proven
        else f"Not proven: the search looked {pluralize(found.depth, 'move')} ahead"
    )
    return [
        *output.table_lines((">#", "Move", ">Gains", "Result", "", "Then"), rows),
        "",
        f"{verdict}. {found.nodes:,} positions in {found.seconds:.2f} s.",
        *_about_phonies(found),
    ]


def pre_endgame_lines(position: Position, found: PreEndgame) -> list[str]:
    added = found._added
    rows = (
        (
            rank,
            _move_label(position, entry),
            entry.score,
            entry.leave,
            f"{entry.win:.1%}",
            _margin(entry.interval),
            f"{entry.equity:.1f}",
            "proven" if entry.proven else f"estimated ({entry.method})",
        )
        for rank, entry in enumerate(found, 1)
        if rank <= _ROWS or entry.move in added
    )
    lines = output.table_lines((">#", "Move", ">Score", "Leave", ">Win", "", ">Equity", ""), rows)
    for entry in [entry for entry in found if entry.draws][:_WITH_DRAWS]:
        lines += [
            "",
            f"{position.board.describe(entry.move)}, by what is drawn:",
            *_draw_lines(entry),
        ]
    advice = (
        "--json lists every draw."
        if found[0].draws
        else "There was no time to solve the first move's draws: give it more --seconds."
    )
    ending = f"The best of {len(found)} candidates, in {found.seconds:.1f} s. {advice}"
    return [*lines, "", ending, *_about_phonies(found)]


def _move_label(position: Position, entry: _Rated) -> str:
    return position.board.describe(entry.move) + ("*" if entry.phony else "")


def _margin(interval: tuple[float, float]) -> str:
    width = interval[1] - interval[0]
    return f"±{50 * width:.1f}" if 0 < width < 1 else ""


def _about_phonies(moves: Iterable[_Rated]) -> list[str]:
    has_phony = any(x.phony for x in moves)
    return ["* is a phony, valued as if it were not challenged."] if has_phony else []


def _move_json(result: _Rated) -> dict[str, Any]:
    return vars(result) | {"move": str(result.move), "kind": result.move.kind}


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


def _draw_lines(prospect: PreEndgameMove) -> list[str]:
    lines = []
    for result, verb in (("win", "wins"), ("tie", "ties"), ("loss", "loses")):
        chances: dict[str, float] = defaultdict(float)
        for draw in prospect.draws:
            if draw.result == result:
                chances[f"{draw.tiles or '-'}({draw.bag})" if draw.bag else draw.tiles] += (
                    draw.chance
                )
        if chances:
            named = sorted(chances, key=lambda name: -chances[name])
            every = len(chances) == len(prospect.draws) > _DRAWS_NAMED
            lines.append(
                f"  {verb:5} {sum(chances.values()):6.1%}  {'any' if every else _first_few(named)}"
            )
    if any(draw.bag for draw in prospect.draws):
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
