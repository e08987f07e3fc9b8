"""Draws the screen of a terminal game: the board, scores, clocks and unseen tiles."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from rich.text import Text

from tilewright.cli import boards, output
from tilewright.cli.score_sheet import describe_entry
from tilewright.files.text import printable
from tilewright.game.position import Position
from tilewright.game.state import GameState
from tilewright.tiles.alphabet import BLANK, join_tiles

_PANEL = 30


def clock_text(seconds: float) -> str:
    whole = math.ceil(abs(seconds))
    return f"{'-' if seconds < 0 else ''}{whole // 60}:{whole % 60:02}"


def draw(
    state: GameState, rack: Sequence[str], messages: Sequence[str], *, forget: bool = False
) -> None:
    """Redraw the screen, showing only the viewer's `rack`. `forget` clears the scrollback too."""
    console = output.console()
    position = state.position(open_racks=False)
    position = replace(position, racks=(tuple(rack), *position.racks[1:]))
    roomy = console.width >= 3 * position.rules.board.width + 5 + _PANEL
    board = boards.board_lines(position, 3 if roomy else 2)
    panel = [*_players(state), Text(), *_unseen(position, bool(rack) and not state.ended)]
    panel += _latest(state, len(board) - len(panel))
    if console.is_terminal:
        console.clear()
        if forget:
            console.file.write("\x1b[3J")  # the lines that have scrolled off, too
    width = board[0].cell_len
    if console.width >= width + 2 + _PANEL:
        rows, margin = zip_longest(board, panel), Text(" " * width)
        lines = [Text("  ").join([left or margin, right or Text()]) for left, right in rows]
    else:
        lines = [*panel, *board]
    if len(lines) + len(messages) + 3 <= console.height:
        lines.append(Text())
    if rack:
        lines.append(boards.rack_line(position, rack))
    for line in lines:
        console.print(line, no_wrap=True, overflow="crop")
    wrapper = textwrap.TextWrapper(console.width, break_long_words=False, break_on_hyphens=False)
    for message in messages:
        for part in wrapper.wrap(printable(message)):
            console.print(part, soft_wrap=True)
    if console.is_terminal and len(board) + 3 > console.height:
        console.print(f"To see the whole board, make this window {len(board) + 8} lines high.")


def _players(state: GameState) -> list[Text]:
    lines = []
    for seat, score in enumerate(state.scores):
        on_turn = seat == state.on_turn and not state.ended
        clock = clock_text(state.clocks[seat] / 1000) if state.rules.minutes else ""
        name = printable(state.name(seat))[:15]
        clock = "out" if seat in state.gone else clock
        text = f"{'>' if on_turn else ' '} {name:<15} {score:>4} {clock:>7}"
        lines.append(Text(text, "bold" if on_turn else ""))
    return lines


def _unseen(position: Position, shown: bool) -> list[Text]:
    if not shown:
        return []
    unseen = position.unseen
    vowels = sum(tile in position.rules.tiles.vowels for tile in unseen)
    consonants = len(unseen) - vowels - unseen.count(BLANK)
    groups = " ".join(join_tiles(same) for _, same in groupby(unseen))
    return [
        Text(f"Bag {position.bag}, unseen {len(unseen)}", "bold"),
        *map(Text, textwrap.wrap(groups, _PANEL)),
        Text(f"{vowels} vowels, {consonants} consonants", "dim"),
        Text(),
    ]


def _latest(state: GameState, room: int) -> list[Text]:
    lines = []
    for entry in state.sheet[-max(room, 2) :]:
        name = printable(state.name(entry.event.seat))[:6]
        move = printable(describe_entry(entry, open_racks=False))
        move = move if len(move) <= 18 else f"{move[:17]}…"
        lines.append(Text(f"{name:<6} {move:<18}{entry.points:>+5}"))
    return lines
