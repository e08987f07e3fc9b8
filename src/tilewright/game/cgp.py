"""Reads and writes CGP, the format that gives a position on one line of text."""

import logging
import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from tilewright.errors import MalformedError, quoted
from tilewright.game.board import Board
from tilewright.game.lexicon_names import published_name, tiles_of_lexicon
from tilewright.game.opponent_clues import OpponentClues, parse_cgp_clues
from tilewright.game.rules import MAX_PLAYERS, Rules, check_variant, has_own_equipment
from tilewright.lexicon.registry import BUNDLED
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.catalogue import layouts, name_in_records
from tilewright.tiles.detection import detect_tiles_and_board
from tilewright.tiles.layout import Square
from tilewright.tiles.tileset import TileSet

MAX_CGP_LENGTH = 20_000
_NUMERIC_SETTINGS = {"bb": "bingo_bonus", "etl": "exchange_minimum", "mcnz": "scoreless_turns"}
_CHALLENGES = {
    "single": "single",
    "double": "double",
    "triple": "triple",
    "void": "void",
    "5pt": "5-once",
    "10pt": "10-once",
}
_KNOWN_OPERATIONS = {*_NUMERIC_SETTINGS, "cr", "bdn", "ld", "lex", "oru", "wordlist"}
_CHALLENGE_CODES = {rule: code for code, rule in _CHALLENGES.items()} | {"5-a-word": "5pt"}
_LAYOUT_NAMES = {"standard": "CrosswordGame", "super": "SuperCrosswordGame"}
_default_rules = cache(Rules)
_log = logging.getLogger("tilewright")


class CgpFields(NamedTuple):
    """What a CGP line says. The racks and scores start with the player on turn."""

    board: Board
    racks: tuple[tuple[str, ...], ...]
    scores: tuple[int, ...]
    scoreless_turns: int
    lexicon: str | None
    operations: tuple[str, ...]  # the operations that are kept as they were written


def parse_cgp(text: str, rules: Rules | None) -> tuple[CgpFields, OpponentClues]:
    if len(text) > MAX_CGP_LENGTH:
        raise MalformedError(f"a position is at most {MAX_CGP_LENGTH:,} characters long")
    fields = text.strip().removeprefix("cgp ").split(None, 4)
    if len(fields) < 4:
        raise MalformedError(
            f"{quoted(text.strip())} is not a CGP position. That has a board, racks, scores and "
            "a count of scoreless turns, as in: 15/15/.../15 AEINRST/ 0/0 0"
        )
    rows, racks, scores = (field.split("/") for field in fields[:3])
    # MAGPIE writes its operations as options: -lex CSW21 -ld english
    rest = re.sub(r"(?:^|\s)-(?=[a-z])", ";", "".join(fields[4:]))
    listed = [part.strip() for part in rest.split(";") if part.strip()]
    operations = {part.split()[0]: " ".join(part.split()[1:]) for part in listed}
    rules = _parse_rules(operations, rules, len(rows), fields[0] + fields[1])
    alphabet = rules.tiles.alphabet
    if not 2 <= len(racks) == len(scores) <= MAX_PLAYERS:
        raise MalformedError(
            f"give a rack and a score for each of 2 to {MAX_PLAYERS} players, as in AEINRST/ 0/0"
        )
    if "oru" in operations:
        racks[1:] = [""] * (len(racks) - 1)
    board = Board(rules, _parse_rows(rows, rules))
    cgp = CgpFields(
        board,
        tuple(alphabet.in_order(alphabet.split_rack(rack)) for rack in racks),
        tuple(_parse_number(score, "a score", "[-+]?") for score in scores),
        _parse_number(fields[3].rstrip(";"), "a count of scoreless turns"),
        _lexicon_name(operations) or None,
        tuple(part for part in listed if part.split()[0] not in _KNOWN_OPERATIONS),
    )
    return cgp, parse_cgp_clues(operations["lm"], board) if "lm" in operations else OpponentClues()


def format_cgp(cgp: CgpFields, *, portable: bool = False) -> str:
    rules, rows = cgp.board.rules, cgp.board.rows(" ")
    names = rules.board.name, rules.tiles.name
    implied = tiles_of_lexicon(cgp.lexicon or "") or _default_rules().tiles
    operations = [*_operations_for(rules, implied, names), *cgp.operations]
    if portable and cgp.lexicon == BUNDLED:  # Macondo refuses a `lex` that it does not have
        operations.append(f"wordlist {BUNDLED}")
    elif cgp.lexicon:
        published = published_name(cgp.lexicon) if portable else None
        operations.append(f"lex {published or cgp.lexicon}")
    fields = [
        re.sub(" +", lambda gap: str(len(gap[0])), "/".join(map(join_tiles, rows))),
        "/".join(map(join_tiles, cgp.racks)),
        "/".join(map(str, cgp.scores)),
        str(cgp.scoreless_turns),
    ]
    cleaned = (" ".join(part.replace(";", " ").split()) for part in operations)
    return " ".join(fields + [f"{part};" for part in sorted(cleaned)])


def cgp_notices(rules: Rules, players: int) -> list[str]:
    """Return any reasons why other programs cannot load a CGP with these rules and players."""
    notices = []
    if players > 2:
        notices.append("MAGPIE and Macondo do not open a position of more than two players.")
    if has_own_equipment(rules):
        notices.append(
            "CGP holds only the names of this position's own tiles and board. Other programs do "
            "not have them, and Tilewright needs the same --rules to read it."
        )
    return notices


@lru_cache(maxsize=64)
def _operations_for(rules: Rules, implied: TileSet, _names: tuple[str, str]) -> list[str]:
    """Return the CGP operations, such as `bb 35`, for each rule that differs from the default.

    `_names` only extends the cache key: `Rules` compare equal even if their board and tiles have
    different names.
    """
    usual = _default_rules()
    operations = [
        f"{code} {getattr(rules, setting)}"
        for code, setting in _NUMERIC_SETTINGS.items()
        if getattr(rules, setting) != getattr(usual, setting)
    ]
    if rules.board != usual.board:
        name = rules.board.name
        is_built_in = rules.board == layouts().get(name)
        operations.append(f"bdn {_LAYOUT_NAMES[name] if is_built_in else name}")
    if rules.challenge != usual.challenge and rules.challenge in _CHALLENGE_CODES:
        operations.append(f"cr {_CHALLENGE_CODES[rules.challenge]}")
    implied, _ = detect_tiles_and_board(implied, rules.board)
    if rules.tiles != usual.tiles or rules.tiles != implied:
        operations.append(f"ld {name_in_records(rules.tiles)}")
    return operations


def _lexicon_name(operations: dict[str, str]) -> str:
    return operations.get("lex") or operations.get("l1") or operations.get("wordlist") or ""


def _parse_rules(
    operations: dict[str, str], given: Rules | None, height: int, letters: str
) -> Rules:
    check_variant(operations.get("var", ""))
    rules, list_name = given or Rules(), _lexicon_name(operations)
    is_unnamed = rules.tiles.assumed and not operations.get("ld")
    list_tiles = tiles_of_lexicon(list_name) if is_unnamed else None
    tiles, layout = detect_tiles_and_board(
        list_tiles or rules.tiles,
        rules.board,
        tiles_name=operations.get("ld"),
        board_name=operations.get("bdn"),
        list_name=list_name,
        letters=letters,
        height=height,
    )
    if is_unnamed and list_name and not list_tiles:
        _log.warning(
            f"The tiles that go with the word list {quoted(list_name)} are not known, so the "
            f"position is scored with the {tiles.name} set. --tiles gives another."
        )
    settings: dict[str, object] = {
        setting: _parse_number(operations[code], f"a value for {code}")
        for code, setting in _NUMERIC_SETTINGS.items()
        if code in operations
    }
    if "cr" in operations:
        if operations["cr"].lower() not in _CHALLENGES:
            raise MalformedError(f"cr must be one of {', '.join(_CHALLENGES)}")
        settings["challenge"] = _CHALLENGES[operations["cr"].lower()]
    return replace(rules._with_settings(settings), tiles=tiles, board=layout)


def _parse_rows(rows: list[str], rules: Rules) -> dict[Square, str]:
    if len(rows) != rules.board.height:
        raise MalformedError(f"the board has {len(rows)} rows, not {rules.board.height}")
    tiles: dict[Square, str] = {}
    for row, text in enumerate(rows):
        squares: list[str] = []
        for gap, letters in re.findall(r"([0-9]+)|([^0-9]+)", text):
            squares += [""] * int(gap[:3]) if gap else rules.tiles.alphabet.split(letters)
        if len(squares) != rules.board.width:
            raise MalformedError(
                f"row {row + 1}, {quoted(text)}, does not have {rules.board.width} squares"
            )
        tiles |= {Square(row, column): tile for column, tile in enumerate(squares) if tile}
    return tiles


def _parse_number(text: str, meaning: str, sign: str = "") -> int:
    if not re.fullmatch(sign + "[0-9]{1,9}", text):
        raise MalformedError(f"{quoted(text)} is not {meaning}")
    return int(text)
