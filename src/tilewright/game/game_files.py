"""Finds the games in a file, which may be GCG, Woogles' JSON or a game saved by Tilewright."""

import json
import re
from dataclasses import dataclass

from tilewright.errors import MalformedError, located
from tilewright.files.fields import parse_json
from tilewright.files.text import decode
from tilewright.game.gcg_lines import games_in
from tilewright.game.gcg_reader import read_gcg
from tilewright.game.record import MOST_GAMES
from tilewright.game.record_reader import read_record
from tilewright.game.record_replay import Reading
from tilewright.game.rules import Rules
from tilewright.game.saved import FORMAT, game_of_table
from tilewright.game.woogles import gcg_in, is_woogles_game, read_woogles

# Parsed JSON takes about 80 bytes for each of its lists and objects.
_MOST_JSON_PARTS = 200_000


@dataclass(frozen=True)
class GameText:
    """The part of a file that holds one game."""

    text: str
    is_json: bool
    first_line: int = 1

    def read(self, rules: Rules | None) -> Reading:
        if not self.is_json:
            return read_record(read_gcg(self.text, self.first_line), rules)
        table = parse_json(self.text)
        if isinstance(table, dict) and table.get("format") == FORMAT:
            return Reading(*game_of_table(table), [])
        if gcg := gcg_in(table):
            return read_record(read_gcg(decode(gcg, "a GCG file", "utf-8")), rules)
        if is_woogles_game(table):
            return read_record(read_woogles(table), rules)
        raise MalformedError(
            "this JSON is not a game. It is neither saved by Tilewright, nor a game history or "
            "game document from Woogles, which has a list of players and a list of events"
        )


def games_of_file(content: bytes, encoding: str | None, notices: list[str]) -> list[GameText]:
    return games_of_text(decode_game(content, "a game", encoding, notices))


def games_of_text(text: str) -> list[GameText]:
    if not re.match(r'\s*+(\{|\[\s*+[\[\]{"\d])', text):
        return [GameText(part, False, line) for line, part in games_in(text)]
    if text.count("{") + text.count("[") > _MOST_JSON_PARTS:
        raise MalformedError(f"a game's JSON may have at most {_MOST_JSON_PARTS:,} objects")
    items = parse_json(text) if text.lstrip().startswith("[") else None
    if not isinstance(items, list) or not items or not all(map(is_woogles_game, items)):
        return [GameText(text, True)]
    if len(items) > MOST_GAMES:
        raise MalformedError(f"a file may hold at most {MOST_GAMES:,} games")
    return [GameText(json.dumps(item), True) for item in items]


def only_game(games: list[GameText]) -> GameText:
    if len(games) > 1:
        raise MalformedError(
            f"this file holds {len(games):,} games, and only one can be used here. The library and "
            "`tilewright review` take them all, and `tilewright replay --game N` picks one out"
        )
    return games[0]


def decode_game(content: bytes, kind: str, encoding: str | None, notices: list[str]) -> str:
    """Decode in the encoding that the user gives, or else in the one that the file declares."""
    if encoding:
        return decode(content, kind, encoding, notices)
    if content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n[").startswith(b"{"):
        return decode(content, kind, json.detect_encoding(content))
    declared = re.match(rb"\s*+#character-encoding[ \t]+(\w[\w -]{0,30})", content, re.IGNORECASE)
    with located(line=1 if declared else None):
        return decode(content, kind, declared[1].decode() if declared else None, notices)
