"""A board as rows of characters: drawn the way that engines do, and read in most such ways."""

import re

from tilewright.errors import MalformedError, located
from tilewright.game.board import Board
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.tiles.alphabet import Alphabet, join
from tilewright.tiles.catalogue import equipment_for
from tilewright.tiles.layout import LONGEST_SIDE, PREMIUMS, Square

_EMPTY = "".join(PREMIUMS) + "_*+·•★□"
_HEADING = re.compile(r"[\s|,;]*+A([\s|,;]*+)B(?:\1[C-Z])*+(?=[\s|,;]|$)", re.IGNORECASE)
_NUMBERED = re.compile(r"[\s|]*+([0-9]{1,2})(?![0-9])[|:]?")
_RACK = re.compile(r"\s*+racks?\s*+[:=]?\s*+(\S*+)", re.IGNORECASE)
_SCORES = re.compile(
    r"\s*+scores?\s*+[:=]?\s*+(-?[0-9]{1,9})\s*+[-/, ]\s*+(-?[0-9]{1,9})", re.IGNORECASE
)
_LONGEST_TEXT = 100_000

Row = tuple[int, str]  # a line's number and its squares, a character or bracketed tile each


def format_text_board(position: Position) -> str:
    layout, tiles = position.rules.board, position.board.tiles
    width = max((len(join([tile])) for tile in tiles.values()), default=1)
    letters = (chr(ord("A") + column).ljust(width) for column in range(layout.width))
    lines = ["   " + " ".join(letters)]
    for row in range(layout.height):
        squares = (Square(row, column) for column in range(layout.width))
        cells = (join([tiles.get(square, layout.mark(square))]).ljust(width) for square in squares)
        lines.append(f"{row + 1:>2} {' '.join(cells)}")
    if position.rack:
        lines.append(f"Rack: {join(position.rack)}")
    if any(position.scores):
        lines.append(f"Score: {'/'.join(map(str, position.scores))}")
    return "\n".join(line.rstrip() for line in lines)


def parse_text_board(text: str, given: Rules | None) -> Position:
    if len(text) > _LONGEST_TEXT:
        raise MalformedError(f"a text board is at most {_LONGEST_TEXT:,} characters long")
    rules, lines = given or Rules(), text.splitlines()
    rack = next((found[1] for found in map(_RACK.match, lines) if found), "")
    scores = next((found.groups() for found in map(_SCORES.match, lines) if found), ("0", "0"))
    rows = _numbered_rows(lines) or _bare_rows(lines, rules)
    letters = rack + "".join(squares for _, squares in rows)
    tiles, layout = equipment_for(None, None, None, letters, len(rows), rules.tiles, rules.board)
    if len(rows) != layout.height:
        raise MalformedError(
            f"this is not a position or a board of {layout.height} rows: found {len(rows)}. "
            "Draw a row as one character a square, with a dot where it is empty"
        )
    placed: dict[Square, str] = {}
    for row, (line, squares) in enumerate(rows):
        with located(line=line):
            cells = _cells(squares, tiles.alphabet, layout.width, row)
        placed |= {
            Square(row, at): cell for at, cell in enumerate(cells) if cell not in set(_EMPTY)
        }
    if placed and all(map(tiles.alphabet.is_blank, placed.values())) and len(placed) > tiles.blanks:
        placed = {square: tiles.alphabet.letter(tile) for square, tile in placed.items()}
    board = Board(rules.changed({"tiles": tiles, "board": layout}), placed)
    return Position(board, scores=tuple(map(int, scores))).with_rack(rack)


def _cells(squares: str, alphabet: Alphabet, width: int, row: int) -> tuple[str, ...]:
    cells = alphabet.split(squares, also=_EMPTY)
    if len(cells) != width:
        raise MalformedError(f"row {row + 1} has {len(cells)} squares, not {width}")
    return cells


def _numbered_rows(lines: list[str]) -> list[Row]:
    """Under a heading of column letters, a space can be a square, and text may stand beside."""
    heading = next(filter(None, map(_HEADING.match, lines)), None)
    columns = [found.start() for found in re.finditer("[A-Za-z]", heading[0])] if heading else []
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        found = _NUMBERED.match(line)
        if not found or int(found[1]) != len(rows) + 1 or len(rows) == LONGEST_SIDE:
            continue
        body = re.sub(r"(?<=\S)[\s|]++[0-9]{1,2}[\s|]*+$", "", line[found.end() :])
        if re.search(r"[,;\t]", body[:4]):
            squares = "".join(_spreadsheet_row(body)[1:][: len(columns) or None])
        else:
            squares = re.sub(r"[\s|]", "", body)
            if columns and len(re.sub(r"\[.*?\]", "x", squares)) != len(columns):
                squares = "".join(line[at : at + 1].strip() or "." for at in columns)
        rows.append((number, squares))
    return rows if len(rows) > 1 else []


def _bare_rows(lines: list[str], rules: Rules) -> list[Row]:
    """The lines that are about as long as most are; the rest are titles and the like."""
    rows = []
    for number, line in enumerate(lines, 1):
        delimited = len(re.findall(r"[,;\t]", line)) >= rules.board.width - 1
        squares = "".join(_spreadsheet_row(line)) if delimited else re.sub(r"[\s|]", "", line)
        is_border = re.fullmatch(r"\+[-+]++|-{5,}+|={5,}+", squares) and line.strip() == squares
        is_dashed_row = set(squares) == {"-"} and len(squares) in (rules.board.width, 21)
        is_other = _HEADING.fullmatch(line.rstrip()) or _RACK.match(line) or _SCORES.match(line)
        if (is_dashed_row or not is_border) and not (is_other and not set(squares[5:]) & set("._")):
            rows.append((number, squares))
    widths = [len(re.sub(r"\[.*?\]", "x", squares)) for _, squares in rows]
    with_gaps = [
        w for w, (_, s) in zip(widths, rows, strict=True) if sum(c in _EMPTY for c in s) > w / 3
    ]
    usual = max(set(with_gaps), key=with_gaps.count, default=0)
    fitting = [at for at, width in enumerate(widths) if width == usual and usual > 1]
    while fitting and not set(rows[fitting[0]][1]) & set(_EMPTY) and len(fitting) > usual:
        fitting.pop(0)
    return [row for row in rows[fitting[0] : fitting[-1] + 1] if row[1]] if fitting else []


def _spreadsheet_row(line: str) -> list[str]:
    cells = (cell.strip() for cell in re.split(r"[,;\t]", line))
    return [
        join([cell]) if cell.isalpha() else cell if len(cell) == 1 or "[" in cell else "."
        for cell in cells
    ]
