"""Reads the POSITION that a command is given, in whatever form."""

import os
import re
import sys
from collections.abc import Callable, Iterator

from tilewright.cli import output
from tilewright.errors import AmbiguousError, InputError, MalformedError, located
from tilewright.files.disk import MEGABYTE, read_bytes
from tilewright.files.text import decode
from tilewright.game.cgp import LONGEST_LINE
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.tiles.alphabet import join
from tilewright.tiles.tileset import RACK_SIZE

_CGP = re.compile(r"\s*+(?:cgp )?[^\s/]++(?:/[^\s/]++)++[ \t]++[^\s/]*+/")


def read_position(
    source: str, rules: Rules | None, turn: int | None, rack: str | None, *, to_move: bool = False
) -> Position:
    """A game with no turn given is taken at its end."""
    position = _read(source, rules, turn, to_move)
    if rack is not None:
        return position.with_rack(rack)
    if to_move and position.bag and 0 < len(position.rack) < RACK_SIZE:
        output.notice(f"Only {join(position.rack)} of the rack is known; --rack gives the rest.")
    return position


def answer_each_line(
    answer: Callable[[Position], object], rules: Rules | None, rack: str | None
) -> None:
    for_each_line(lambda position: output.print_json(answer(position)), rules, rack)


def for_each_line(reply: Callable[[Position], None], rules: Rules | None, rack: str | None) -> None:
    for line in _lines():
        try:
            position = Position.from_cgp(decode(line, "a position", "utf-8"), rules=rules)
            reply(position if rack is None else position.with_rack(rack))
        except InputError as error:
            output.print_json({"error": str(error)})


def _lines() -> Iterator[bytes]:
    """An overlong line is cut, still too long to be accepted, and the rest of it is dropped."""
    limit = 4 * LONGEST_LINE + 4
    while line := sys.stdin.buffer.readline(limit):
        rest = line
        while len(rest) == limit and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(limit)
        yield line


def _read(source: str, rules: Rules | None, turn: int | None, to_move: bool) -> Position:
    looks_like_file = re.search(r"\.[A-Za-z]\w{1,4}$", source) and not _CGP.match(source)
    if source == "-":
        name, content = "standard input", sys.stdin.buffer.read(MEGABYTE)
    elif os.path.exists(source) or looks_like_file:
        name, content = source, read_bytes(source, 4 * MEGABYTE, "a game or a position")
    else:
        name, content = None, source.encode(errors="replace")
    with located(name):
        text = decode(content, "a game or a position")
        is_game = re.search(r"^[ \t]*(#player|>\S+:)|\A\s*\{", text, re.MULTILINE | re.IGNORECASE)
        if name and (is_game or source.lower().endswith(".gcg")):
            return _from_game(name, content, rules, turn, to_move)
        if turn is not None:
            raise InputError("--turn needs a game file")
        return _from_text(text.strip("\n"), rules)


def _from_game(
    file: str, content: bytes, rules: Rules | None, turn: int | None, to_move: bool
) -> Position:
    from tilewright.game.game import Game

    game = Game._parse(content, rules)
    for warning in game.warnings[:20]:
        output.notice(f"{file}, {warning}")
    if to_move and game.over and turn is None:
        raise InputError(f"the game is over. Choose a --turn from 1 to {len(game.turns)}")
    position = game.position(turn)
    if turn is None or turn > len(game.turns) or position.bag:
        return position
    from tilewright.postmortem.record import moments_of

    known = list(moments_of(game))[turn - 1]  # the rest of the record may show the whole rack
    return position if known.partial_rack else known.turn.position


def _from_text(text: str, rules: Rules | None) -> Position:
    lines = text.split("\n")
    found = [number for number, line in enumerate(lines, 1) if _CGP.match(line)]
    if len(found) > 1:
        raise AmbiguousError(f"it holds {len(found)} positions. Send them to `moves -` instead")
    if found and len(lines) > 1:
        with located(line=found[0]):
            return Position.from_cgp(lines[found[0] - 1], rules=rules)
    if not text.strip():
        raise MalformedError("the position is empty")
    return (
        Position.from_text(text, rules=rules)
        if len(lines) > 1
        else Position.from_cgp(text, rules=rules)
    )
