"""Reads the POSITION that a command is given, in whatever form."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from tilewright.cli import output
from tilewright.errors import AmbiguousError, InputError, MalformedError, error_source
from tilewright.files.code_pages import OF_BUILT_IN_TILES
from tilewright.files.disk import MEGABYTE, read_bytes
from tilewright.files.text import codec_name, decode_text
from tilewright.game.cgp import MAX_CGP_LENGTH
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.tileset import RACK_SIZE

if TYPE_CHECKING:
    from tilewright.game.game import Game

_KIND = "a game or a position"
_MAX_TEXT = 1_000_000
_GAME = re.compile(r"^[ \t]*+(#player|>\S+:)|\A\s*+\[?\s*+\{", re.MULTILINE | re.IGNORECASE)
_CGP = re.compile(r"\s*+(?:cgp )?[^\s/]++(?:/[^\s/]++)++[ \t]++[^\s/]*+/")


def read_position(
    source: str,
    rules: Rules | None,
    turn: int | None,
    rack: str | None,
    encoding: str | None = None,
    *,
    to_move: bool = False,
) -> Position:
    """Read a position from a CGP string, a file, or `-` for standard input.

    Of a game, take the position before `turn`, or by default the latest. With `to_move`, refuse a
    finished game and warn of a partial rack.
    """
    position = _read(source, rules, turn, encoding, to_move)
    if rack is not None:
        return position.with_rack(rack)
    is_partial = position.bag or len(position.unseen) > RACK_SIZE * (len(position.racks) - 1)
    if to_move and is_partial and 0 < len(position.rack) < RACK_SIZE:
        known = join_tiles(position.rack)
        output.notice(f"Only {known} of the rack is known; --rack gives the rest.")
    return position


def for_each_position(
    reply: Callable[[Position], None],
    source: str,
    rules: Rules | None,
    turn: int | None,
    rack: str | None,
    encoding: str | None,
) -> None:
    """Call `reply` with the position in `source`, or for `-` with each line of standard input."""
    if source == "-":
        for_each_line(reply, rules, rack, encoding)
    else:
        reply(read_position(source, rules, turn, rack, encoding, to_move=True))


def for_each_line(
    reply: Callable[[Position], None], rules: Rules | None, rack: str | None, encoding: str | None
) -> None:
    """Call `reply` with each CGP on standard input. A bad line gets an error in JSON."""
    codec = codec_name(encoding or "utf-8")
    for line in _lines():
        try:
            position = Position.from_cgp(decode_text(line, "a position", codec), rules=rules)
            reply(position if rack is None else position.with_rack(rack))
        except InputError as error:
            output.print_json({"error": str(error)})


def _lines() -> Iterator[bytes]:
    """Yield the lines of standard input. A huge line is truncated, but stays too long to parse."""
    limit = 4 * MAX_CGP_LENGTH + 4
    while line := sys.stdin.buffer.readline(limit):
        rest = line
        while len(rest) == limit and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(limit)
        yield line


def _read(
    source: str, rules: Rules | None, turn: int | None, encoding: str | None, to_move: bool
) -> Position:
    looks_like_file = re.search(r"\.[A-Za-z]\w{1,4}$", source) and not _CGP.match(source)
    if source != "-" and not looks_like_file and not os.path.exists(source):
        return _from_text(decode_text(source.encode(errors="replace"), _KIND, "utf-8"), rules, turn)
    from tilewright.game import game_files
    from tilewright.game.game import Game

    limit = game_files.MAX_GAME_FILE_BYTES
    name, notices = "standard input" if source == "-" else source, list[str]()
    with error_source(name):
        if source != "-":
            content = read_bytes(source, limit, _KIND)
        elif len(content := sys.stdin.buffer.read(limit + 1)) > limit:
            raise MalformedError(f"too large for {_KIND}: the limit is {limit // MEGABYTE} MB")
        has_game_suffix = source.lower().endswith((".gcg", ".json"))
        if not has_game_suffix and not game_files.declares_encoding(content):
            text = decode_text(content, _KIND, encoding, notices, code_pages=OF_BUILT_IN_TILES)
            if not _GAME.search(text):
                for notice in notices:
                    output.notice(f"{name}, {notice}")
                return _from_text(text, rules, turn)
        record = game_files.only_game(game_files.split_game_file(content, encoding))
        return _from_game(name, Game._from_text(record, rules), turn, to_move)


def _from_game(file: str, game: "Game", turn: int | None, to_move: bool) -> Position:
    from tilewright.cli.review_lexicon import with_earlier_answer

    game = with_earlier_answer(game)
    for warning in game.warnings:
        output.notice(f"{file}, {warning}")
    if to_move and game.over and turn is None:
        raise InputError(f"the game is over. Choose a --turn from 1 to {len(game.turns)}")
    position = game.position(turn)
    if turn is None or turn > len(game.turns) or position.bag:
        return position
    from tilewright.reviews.recorded_turns import read_turns

    known = list(read_turns(game))[turn - 1]  # the rest of the record may show the whole rack
    return position if known.partial_rack else known.turn.position


def _from_text(text: str, rules: Rules | None, turn: int | None) -> Position:
    if turn is not None:
        raise InputError("--turn needs a game file")
    text = text.strip("\n")
    if len(text) > _MAX_TEXT:
        raise MalformedError(f"a file with a position has at most {_MAX_TEXT:,} characters")
    lines = text.split("\n")
    found = [number for number, line in enumerate(lines, 1) if _CGP.match(line)]
    if len(found) > 1:
        raise AmbiguousError(f"it holds {len(found)} positions. Send them to `moves -` instead")
    if found and len(lines) > 1:
        with error_source(line=found[0]):
            return Position.from_cgp(lines[found[0] - 1], rules=rules)
    if not text.strip():
        raise MalformedError("the position is empty")
    parse = Position.from_text if len(lines) > 1 else Position.from_cgp
    return parse(text, rules=rules)
