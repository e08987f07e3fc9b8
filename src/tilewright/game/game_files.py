"""Finds the games in a file, which may be GCG, Woogles' JSON or a game saved by Tilewright."""

import codecs
import json
import re
from dataclasses import dataclass, replace
from itertools import islice

from tilewright.errors import InputError, MalformedError
from tilewright.files.code_pages import WESTERN, CodePages, for_letters
from tilewright.files.disk import MEGABYTE, FilePath, read_bytes
from tilewright.files.documents import parse_json
from tilewright.files.text import DeclaredEncoding, code_pages_like, decode_text, normalise_text
from tilewright.game.gcg.parser import has_moves, is_stray_heading, split_games
from tilewright.game.gcg.reader import read_gcg
from tilewright.game.records.models import MAX_GAMES_PER_FILE
from tilewright.game.records.reader import read_record
from tilewright.game.records.replay import ReplayedGame
from tilewright.game.records.woogles import is_woogles_game, read_woogles
from tilewright.game.rules import Rules
from tilewright.game.saved_games import FORMAT, game_from_dict
from tilewright.tiles.detection import tile_set_for_lexicon
from tilewright.wording import join_names

MAX_GAME_FILE_BYTES = 4 * MEGABYTE
# Parsed JSON takes about 80 bytes for each of its lists and objects.
_MAX_JSON_CONTAINERS = 200_000
_DECLARATION = re.compile(rb"#character-encoding[ \t]++(\w[\w -]{0,30})", re.IGNORECASE)
_LANGUAGE = re.compile(rb"#(?:lexicon|tile-distribution)[ \t]++([\w-]{1,40})", re.IGNORECASE)


@dataclass(frozen=True)
class GameText:
    """The part of a file that holds one game."""

    text: str
    is_json: bool
    first_line: int = 1
    notices: tuple[str, ...] = ()  # how the file was decoded, and what in it was skipped
    reported: tuple[str, ...] = ()  # notices that an earlier game of the file has covered

    def alone(self) -> "GameText":
        """Return a copy that also has the notices already shown for the file's earlier games."""
        return replace(self, notices=(*self.reported, *self.notices), reported=())

    @property
    def is_empty(self) -> bool:
        return not self.is_json and not has_moves(self.text)

    def read(self, rules: Rules | None) -> ReplayedGame:
        """Parse and replay the game, whichever format it is in."""
        try:
            if not self.is_json:
                return read_record(read_gcg(self.text, self.first_line), rules)
            return _read_json(parse_json(self.text), rules)
        except InputError as error:
            if notices := self.alone().notices:  # a wrong encoding may be the true cause
                error.add_hint(f"Note that {notices[0]}")
            raise


def _read_json(table: object, rules: Rules | None) -> ReplayedGame:
    if isinstance(table, dict) and table.get("format") == FORMAT:
        return ReplayedGame(*game_from_dict(table), [])
    if isinstance(table, dict) and isinstance(gcg := table.get("gcg"), str) and gcg:  # Woogles' API
        text = decode_text(gcg.encode(errors="replace"), "a GCG file", "utf-8")
        return read_record(read_gcg(text), rules)
    if is_woogles_game(table):
        return read_record(read_woogles(table), rules)
    raise MalformedError(
        "this JSON is not a game. It is neither saved by Tilewright, nor a game history or "
        "game document from Woogles, which has a list of players and a list of events"
    )


def read_games(file: FilePath, encoding: str | None) -> list[GameText]:
    return split_game_file(read_bytes(file, MAX_GAME_FILE_BYTES, "a game"), encoding)


def split_game_file(content: bytes, encoding: str | None) -> list[GameText]:
    """Decode a file and split it into games. A given `encoding` overrides declared ones."""
    if not encoding and declares_encoding(content):
        return _report_once(_drop_stray_headings(_decode_each_game(content)))
    notices: list[str] = []
    text = decode_text(content, "a game", encoding, notices, code_pages=_code_pages(content))
    games = [replace(game, notices=tuple(notices)) for game in _split_text(text)]
    return _report_once(_drop_stray_headings(games))


def declares_encoding(content: bytes) -> bool:
    """Say whether the content is GCG with a `#character-encoding` line, and is not JSON."""
    is_json = content.removeprefix(codecs.BOM_UTF8).lstrip().startswith((b"{", b"["))
    return not is_json and _DECLARATION.search(content) is not None


def _split_text(text: str) -> list[GameText]:
    if not re.match(r'\s*+(\{|\[\s*+[\[\]{"\d])', text):
        return [GameText(part, False, line) for line, part in split_games(text)]
    if text.count("{") + text.count("[") > _MAX_JSON_CONTAINERS:
        raise MalformedError(f"a game's JSON may have at most {_MAX_JSON_CONTAINERS:,} objects")
    items = parse_json(text) if text.lstrip().startswith("[") else None
    if not isinstance(items, list) or not items or not all(map(is_woogles_game, items)):
        return [GameText(text, True)]
    if len(items) > MAX_GAMES_PER_FILE:
        raise MalformedError(f"a file may hold at most {MAX_GAMES_PER_FILE:,} games")
    return [GameText(json.dumps(item), True) for item in items]


def only_game(games: list[GameText]) -> GameText:
    if len(games) > 1:
        raise MalformedError(
            f"this file holds {len(games):,} games, and only one can be used here. The library and "
            "`tilewright review` take them all, and `tilewright replay --game N` picks one out"
        )
    return games[0]


def _decode_each_game(content: bytes) -> list[GameText]:
    # An editor that saves as UTF-8 adds a byte-order mark, and leaves the declaration as it was.
    marked = re.compile(codecs.BOM_UTF8 + _DECLARATION.pattern, re.IGNORECASE)
    content = marked.sub(b"#character-encoding UTF-8", content).replace(codecs.BOM_UTF8, b"")
    games, earlier, announced = [], None, set[str]()
    # The lines that separate games are ASCII, so the file can be split before it is decoded.
    for line, part in split_games(normalise_text(content.decode("ascii", "surrogateescape"))):
        own, declared, notices = part.encode("ascii", "surrogateescape"), None, list[str]()
        if found := _DECLARATION.match(own, len(own) - len(own.lstrip())):
            place = line + own.count(b"\n", 0, found.start())
            declared = DeclaredEncoding(found[1].decode().strip(), f"on line {place}")
        code_pages = code_pages_like(earlier, _code_pages(own))
        text = decode_text(own, "a game", declared, notices, code_pages=code_pages, first_line=line)
        if declared and declared.encoding.lower() in announced:
            games.append(GameText(text, False, line, reported=tuple(notices)))
        else:
            games.append(GameText(text, False, line, tuple(notices)))
        if declared and notices:
            announced.add(declared.encoding.lower())
        earlier = declared.encoding if declared else earlier
    return games


def _code_pages(content: bytes) -> CodePages:
    """Return the code pages for the language of a GCG's word list or tiles, else Western ones."""
    implied = (tile_set_for_lexicon(found[1].decode()) for found in _LANGUAGE.finditer(content))
    tiles = next(filter(None, islice(implied, 2)), None)
    return for_letters(tiles.alphabet.letters) if tiles else WESTERN


def _report_once(games: list[GameText]) -> list[GameText]:
    """Mark repeated notices as reported, so that only the first game with each one shows it."""
    seen: set[str] = set()
    for at, game in enumerate(games):
        new = tuple(notice for notice in game.notices if notice not in seen)
        reported = tuple(notice for notice in game.notices if notice in seen)
        games[at] = replace(game, notices=new, reported=(*game.reported, *reported))
        seen.update(new)
    return games


def _drop_stray_headings(parts: list[GameText]) -> list[GameText]:
    """Drop each part of a file that has a lone `#player` line and no moves, with a notice."""
    strays = [part for part in parts if not part.is_json and is_stray_heading(part.text)]
    if not strays or len(strays) == len(parts):
        return parts
    lines = [part.first_line for part in strays]
    places = join_names([str(line) for line in lines])
    notice = f"a heading with one player and no moves was skipped, at line {places}"
    games = (part for part in parts if part.first_line not in lines)
    return [replace(part, notices=(*part.notices, notice)) for part in games]
