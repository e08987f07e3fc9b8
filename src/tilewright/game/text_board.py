"""Writes a board as rows of characters, and reads the many ways in which people draw one."""

import csv
import re
from contextlib import suppress
from dataclasses import replace

from tilewright.errors import MalformedError, error_source, quoted
from tilewright.game.board import Board
from tilewright.game.rules import MAX_PLAYERS, Rules
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.detection import detect_tiles_and_board
from tilewright.tiles.layout import MAX_BOARD_SIDE, PREMIUMS, Square

_EMPTY = "".join(PREMIUMS) + "_*+·•★□"
_BORDERS = str.maketrans(dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬", "\0"))
_HEADING = re.compile(r'[\s|,;"]*+A([\s|,;"]*+)B(?:\1[C-Z])*+(?=[\s|,;"]|$)', re.IGNORECASE)
_NUMBERED = re.compile(r'[\s|"]*+([0-9]{1,2})(?![0-9])[":]?')
_LABELLED = re.compile(r"\s*+(rack|score)s?\b\s*+[:=]?(.*)", re.IGNORECASE)
_SQUARE = re.compile(r"\[.*?\]|\S")
_MAX_TEXT_LENGTH = 100_000

_NumberedRows = list[tuple[int, list[str]]]  # each line's number and its squares


def format_text_board(board: Board, rack: tuple[str, ...], scores: tuple[int, ...]) -> str:
    layout, tiles = board.rules.board, board.tiles
    width = max((len(join_tiles([tile])) for tile in tiles.values()), default=1)
    letters = (chr(ord("A") + column).ljust(width) for column in range(layout.width))
    lines = ["   " + " ".join(letters)]
    for row in range(layout.height):
        squares = (Square(row, column) for column in range(layout.width))
        marks = (tiles.get(square, layout.mark(square)) for square in squares)
        cells = (join_tiles([mark]).ljust(width) for mark in marks)
        lines.append(f"{row + 1:>2} {' '.join(cells)}")
    if rack:
        lines.append(f"Rack: {board.rules.tiles.alphabet._format_rack(rack)}")
    if any(scores):
        lines.append(f"Score: {'/'.join(map(str, scores))}")
    return "\n".join(line.rstrip() for line in lines)


def parse_text_board(text: str, given: Rules | None) -> tuple[Board, str, tuple[int, ...]]:
    """Return the board that the text draws, with any rack and scores written beside it."""
    if len(text) > _MAX_TEXT_LENGTH:
        raise MalformedError(f"a text board is at most {_MAX_TEXT_LENGTH:,} characters long")
    rules, lines = given or Rules(), [line[:1000] for line in text.translate(_BORDERS).split("\n")]
    labelled = {found[1].lower(): found[2] for found in map(_LABELLED.match, lines) if found}
    rack, scores = _parse_rack(labelled.get("rack", "")), _parse_scores(labelled.get("score", ""))
    rows = _numbered_rows(lines) or _bare_rows(lines, rules.board.width)
    letters = rack + "".join(square for _, squares in rows for square in squares)
    tiles, layout = detect_tiles_and_board(
        rules.tiles, rules.board, letters=letters, height=len(rows)
    )
    if len(rows) != layout.height:
        raise MalformedError(
            f"this is not a position or a board of {layout.height} rows: found {len(rows)}. "
            "Draw a row as one character a square, with a dot where it is empty"
        )
    alphabet, placed = tiles.alphabet, {}
    for row, (line, squares) in enumerate(rows):
        with error_source(line=line):
            if len(squares) != layout.width:
                cause = f"row {row + 1} has {len(squares)} squares, not {layout.width}"
                raise MalformedError(cause)
            for column, square in enumerate(squares):
                if square not in _EMPTY:
                    placed[Square(row, column)] = alphabet.split(square)[0]
    if all(map(alphabet.is_blank, placed.values())) and len(placed) > tiles.blanks:
        placed = {square: alphabet.letter(tile) for square, tile in placed.items()}
    return Board(replace(rules, tiles=tiles, board=layout), placed), rack, scores


def _parse_rack(text: str) -> str:
    words = re.sub(r"\(.*?\)|[,;]", " ", text).split()
    spaced = all(_SQUARE.fullmatch(word) for word in words)
    return " ".join(words) if spaced else words[0]


def _parse_scores(text: str) -> tuple[int, ...]:
    scores = tuple(map(int, re.findall(r"(?<![\w])-?[0-9]{1,9}\b", text)))
    if text.strip() and not 2 <= len(scores) <= MAX_PLAYERS:
        raise MalformedError(f"{quoted(text.strip())} is not a score. Write it like Score: 110/95")
    return scores or (0, 0)


def _numbered_rows(lines: list[str]) -> _NumberedRows:
    """Find rows that start with their numbers.

    Under a heading of column letters, a space can be an empty square, and other text may stand to
    the right of the board.
    """
    heading = next(filter(None, map(_HEADING.match, lines)), None)
    columns = [found.start() for found in re.finditer("[A-Za-z]", heading[0])] if heading else []
    bodies: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        found = _NUMBERED.match(line)
        if found and int(found[1]) == len(bodies) + 1 <= MAX_BOARD_SIDE:
            bodies.append((number, " " * found.end() + line[found.end() :]))
    dotted = not columns or any("." in body[: columns[-1] + 1] for _, body in bodies)
    rows = []
    for number, body in bodies if len(bodies) > 1 else []:
        with error_source(line=number):
            rows.append((number, _numbered_row(body, columns, dotted)))
    return rows


def _numbered_row(body: str, columns: list[int], dotted: bool) -> list[str]:
    if body.count("|") > max(len(columns) - 1, 3):
        return [_parse_cell(cell) for cell in body.split("|")[1:-1]]
    if re.match(r"[,;\t]", body.lstrip(" ")):
        cells = _spreadsheet_row(body)[1:]
        return [_parse_cell(cell) for cell in cells[: len(columns) or None]]
    body = re.sub(r"^(\s*)\|", r"\1 ", body).partition("|")[0]
    if columns:
        beside = re.compile(r"\s\s").search(body, columns[-1])
        body = body[: beside.start()] if beside else body
    body = re.sub(r"\s[0-9]{1,2}\s*$", "", body)
    if dotted:
        return _SQUARE.findall(body)
    if any(not mark.isspace() and at not in columns for at, mark in enumerate(body)):
        raise MalformedError("this row's squares are not under the column letters")
    return [body[at : at + 1].strip() or "." for at in columns]


def _bare_rows(lines: list[str], width: int) -> _NumberedRows:
    """Find a board's unnumbered rows: the lines of the commonest length, and any between them."""
    rows = []
    for number, line in enumerate(lines, 1):
        is_border = re.fullmatch(r"\s*+\+[-+=]++\s*+|[\s|:-]*\|:?--[\s|:-]*|\s*+\0.*", line)
        is_heading = _HEADING.fullmatch(line.rstrip(' |"'))
        if is_border or is_heading or _LABELLED.match(line):
            continue
        cells = line.strip().split("|")[1:-1] if line.count("|") > 2 else _spreadsheet_row(line)
        with error_source(line=number):
            squares = [_parse_cell(cell) for cell in cells] if len(cells) >= width > 2 else None
        rows.append((number, squares or _SQUARE.findall(line.replace("|", ""))))
    gappy = [len(row) for _, row in rows if sum(x in _EMPTY for x in row) > len(row) / 3]
    usual = max(set(gappy), key=gappy.count, default=0)
    fitting = [at for at, (_, row) in enumerate(rows) if len(row) == usual > 1]
    while len(fitting) > usual and not set(rows[fitting[0]][1]) & set(_EMPTY):
        fitting.pop(0)
    return [row for row in rows[fitting[0] : fitting[-1] + 1] if row[1]] if fitting else []


def _spreadsheet_row(line: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line.strip(" ")], delimiter=max(",;\t", key=line.count)), [])
    return []


def _parse_cell(cell: str) -> str:
    """Parse a table cell, which may hold a premium's name, or a tile and its points."""
    cell = cell.strip()
    if cell in _EMPTY or re.fullmatch("[DTQ2-4][LW]S?", cell):
        return "."
    if found := re.fullmatch(r"(\(?)\[?([^\d\s()\[\]]{1,8})\]?\)?[0-9]{0,3}", cell):
        return join_tiles([found[2].lower() if found[1] else found[2]])
    raise MalformedError(f"{quoted(cell)} is neither a tile nor an empty square")
