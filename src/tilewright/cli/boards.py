"""Draws boards, racks and move lists in a terminal."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tilewright.cli import output
from tilewright.game import colours
from tilewright.game.position import Position
from tilewright.tiles.alphabet import BLANK
from tilewright.tiles.layout import Square

if TYPE_CHECKING:
    from rich.text import Text

    from tilewright.engine.encoding import Candidate
    from tilewright.engine.evaluation import Evaluation


def in_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def print_position(position: Position) -> None:
    if not in_colour():
        print(position)
        return
    for line in board_lines(position):
        output.console().print(line, no_wrap=True)
    if position.rack:
        output.console().print(rack_line(position, position.rack))


def board_lines(position: Position, cell: int = 3) -> "list[Text]":
    from rich.text import Text

    layout, plain = position.rules.board, not in_colour()
    columns = "".join(chr(ord("A") + column).center(cell) for column in range(layout.width))
    lines = [Text(f"   {columns}")]
    for row in range(layout.height):
        line = Text(f"{row + 1:>2} ")
        for square in (Square(row, column) for column in range(layout.width)):
            if tile := position.board.tiles.get(square):
                paper = colours.LATEST_TILE if square in position._last_placed else colours.TILE
                line.append(tile[:cell].center(cell), _tile_style(position, tile, paper))
            elif plain:
                line.append(layout.mark(square).center(cell))
            else:
                paper, label, ink = colours.SQUARES[layout.mark(square)]
                label = "*" if square == layout.start else label or "·"
                line.append(label.center(cell), f"{ink} on {paper}")
        lines.append(line)
    return lines


def rack_line(position: Position, rack: Iterable[str]) -> "Text":
    from rich.text import Text

    line = Text("   ")
    for tile in rack:
        points = "" if tile == BLANK else position.rules.tiles.value([tile])
        line.append(f" {tile}", _tile_style(position, tile, colours.TILE))
        line.append(f"{points:<2}", f"{colours.POINTS_INK} on {colours.TILE}")
        line.append(" ")
    return line


def candidate_lines(position: Position, candidates: "Sequence[Candidate]") -> list[str]:
    rows = (
        (rank, position.board.describe(found.move), found.score, found.leave, f"{found.equity:.1f}")
        for rank, found in enumerate(candidates, 1)
    )
    return output.table_lines((">#", "Move", ">Score", "Leave", ">Equity"), rows)


def evaluation_lines(position: Position, found: "Evaluation") -> list[str]:
    rows = (
        (
            rank,
            position.board.describe(x.move),
            x.score,
            x.leave,
            f"{x.equity:.1f}",
            f"{x.value:.1f}",
            f"{x.win:.1%}",
        )
        for rank, x in enumerate(found, 1)
    )
    headings = ">#", "Move", ">Score", "Leave", ">Equity", ">Value", ">Win"
    source = (
        "network" if found.evaluator == "network" else "win model, which does not see the board"
    )
    return [*output.table_lines(headings, rows), "", f"Value and Win are from the {source}."]


def _tile_style(position: Position, tile: str, paper: str) -> str:
    is_blank = position.rules.tiles.alphabet.is_blank(tile)
    return f"bold {colours.BLANK_INK if is_blank else colours.INK} on {paper}"
