"""Reads tile sets and boards in the plain formats that MAGPIE and Quackle use."""

import re

from tilewright.errors import MalformedError, error_source, quoted
from tilewright.files.documents import check_range
from tilewright.tiles.alphabet import BLANK, MAX_LETTERS, Alphabet, capitalise_letters
from tilewright.tiles.layout import MAX_BOARD_SIDE, PLAIN, BoardLayout, Square
from tilewright.tiles.tileset import TileSet


def parse_tile_rows(text: str, name: str) -> TileSet:
    """Parse MAGPIE's CSV tile set, whose rows are like `A,a,9,1,1`. A heading is skipped."""
    from tilewright.files.delimited import read_delimited

    letters: list[str] = []
    forms: list[str] = []
    vowels: set[str] = set()
    counts, points, blanks = [], [], None
    for line, row in read_delimited(text):
        cells = row[next(at for at, cell in enumerate(row) if cell) :]
        numbers = [_whole_number(cell) for cell in cells[2:5]]
        values = [number for number in numbers if number is not None]
        started = letters or blanks is not None
        is_total = cells[0].lower() in ("total", "totals", "sum") and cells[1:2] in ([], [""])
        if cells[0].startswith("#") or is_total or not (started or values):
            continue
        if len(values) != 3 or values[2] > 1:
            raise MalformedError(
                f"{quoted(','.join(cells))} should be a tile, its form as a blank, its count, "
                "its points and 1 for a vowel or 0, as in A,a,9,1,1",
                line=line,
            )
        if cells[0] == BLANK:
            if values[1] or blanks is not None:
                raise MalformedError("list the blank once, worth 0 points", line=line)
            blanks = values[0]
            continue
        same = cells[0] == cells[1]
        with error_source(line=line):
            parsed = Alphabet.of([cells[0].upper()]) if same else Alphabet((cells[0],), (cells[1],))
        if parsed.letters[0] in letters:
            raise MalformedError(f"the tile {quoted(cells[0])} is listed twice", line=line)
        if len(letters) == MAX_LETTERS:
            raise MalformedError(f"a tile set has at most {MAX_LETTERS} letters", line=line)
        letters += parsed.letters
        forms += parsed.blank_forms
        counts.append(values[0])
        points.append(values[1])
        vowels.update(parsed.letters if values[2] else ())
    if not letters:
        raise MalformedError("this is not a tile set: it has no row like A,a,9,1,1")
    alphabet = Alphabet(tuple(letters), tuple(forms))
    return TileSet(name, alphabet, tuple(counts), tuple(points), frozenset(vowels), blanks or 0)


def parse_quackle_alphabet(text: str, name: str) -> TileSet:
    """Parse a Quackle alphabet, whose lines are like `A a 1 9 1` and `blank 0 2`."""
    rows: list[tuple[str, int, int, int]] = []
    blanks = 0
    for line, raw in enumerate(text.split("\n"), 1):
        cells = raw.split()
        if not cells or cells[0].startswith("#"):
            continue
        is_blank = cells[0].lower() == "blank"
        numbers = [_whole_number(cell) for cell in cells[1 if is_blank else 2 :]]
        match is_blank, numbers:
            case True, [0, int(count)]:
                blanks = count
            case False, [int(points), int(count), 0 | 1 as vowel]:
                rows.append((cells[0].strip("|"), count, points, vowel))
            case _:
                raise MalformedError(
                    f"{quoted(raw)} should be a tile, its form as a blank, its points, its count "
                    "and 1 for a vowel or 0, as in A a 1 9 1; or the blank, as in blank 0 2",
                    line=line,
                )
    letters = capitalise_letters(row[0] for row in rows)
    return TileSet(
        name,
        Alphabet.of(letters),
        tuple(row[1] for row in rows),
        tuple(row[2] for row in rows),
        frozenset(letter for letter, row in zip(letters, rows, strict=True) if row[3]),
        blanks,
    )


def parse_layout(text: str, name: str) -> BoardLayout:
    """Parse MAGPIE's board: the starting row and column from 0, then a line for each row."""
    heading = re.search(r"^[ \t]*([0-9]{1,2})[ \t]*[,; \t][ \t]*([0-9]{1,2})[ \t]*$", text, re.M)
    if not heading:
        raise MalformedError("a board starts with its starting row and column, as in 7, 7", line=1)
    rows = text[heading.end() :].strip("\n").split("\n")
    widest = max(map(len, rows))
    solid = [row for row in rows if row.strip() or len(row) == widest]
    rows = solid if len(solid) == widest else rows  # a stray empty line in a square board
    # Editors trim or add spaces at the ends of lines, so a square board is assumed if it fits.
    marked = max(len(row.rstrip()) for row in rows)
    even = len(set(map(len, rows))) == 1 and (marked == len(rows[0]) or marked != len(rows))
    width = len(rows[0]) if even else max(marked, len(rows))
    check_range(len(rows), 2, MAX_BOARD_SIDE, "the number of rows")
    check_range(width, 2, MAX_BOARD_SIDE, "the number of columns")
    squares = tuple(row.rstrip().ljust(width).replace(" ", PLAIN) for row in rows)
    return BoardLayout(name, squares, Square(int(heading[1]), int(heading[2])))


def _whole_number(cell: str) -> int | None:
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return int(number) if 0 <= number < 10_000 and number.is_integer() else None
