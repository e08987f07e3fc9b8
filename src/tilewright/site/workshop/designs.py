"""A board with its tiles, and whether a game can be played with them."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated

from pydantic import Field

from tilewright.errors import IllegalError, MalformedError, quoted
from tilewright.files.documents import format_toml
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core.schemas import Label, RequestModel
from tilewright.tiles.layout import BoardLayout, Square
from tilewright.tiles.tileset import TileSet
from tilewright.wording import pluralize

MOST_TILES, MOST_BLANKS, LEAST_SQUARES = 300, 8, 16


class Kind(RequestModel):
    letter: Label
    count: int
    points: int


class Drawing(RequestModel):
    name: Label
    word_list: Annotated[Label | None, Field(description="Whose letters the tiles have.")] = None
    rows: Annotated[
        list[Label], Field(max_length=100, description="Of marks, as in a board's file.")
    ]
    start: Annotated[tuple[int, int], Field(description="Its row and column, from 0.")]
    tiles: Annotated[list[Kind], Field(max_length=100, description="Letters left out have none.")]
    blanks: int = 2


@dataclass(frozen=True)
class Design:
    """It keeps its word list's alphabet, so that no tables have to be built for it."""

    name: str
    board: BoardLayout
    tiles: TileSet
    word_list: str

    def equip(self, rules: Rules, lexicon: Lexicon) -> Rules:
        if lexicon._tiles.alphabet != self.tiles.alphabet:
            raise IllegalError(f"the {lexicon.name} word list has other letters than this design")
        _check_words(self.tiles, lexicon)
        return replace(rules, board=self.board, tiles=self.tiles)

    def drawing(self) -> Drawing:
        kinds = zip(self.tiles.alphabet.letters, self.tiles.counts, self.tiles.points, strict=True)
        return Drawing(
            name=self.name,
            word_list=self.word_list,
            rows=list(self.board.rows),
            start=self.board.start,
            tiles=[Kind(letter=x, count=count, points=points) for x, count, points in kinds],
            blanks=self.tiles.blanks,
        )

    def rule_set(self) -> str:
        """As a file for `--rules`."""
        return format_toml({"board": self.board.to_dict(), "tiles": self.tiles.to_dict()}) + "\n"

    def notes(self) -> list[str]:
        """What its maker may not have meant."""
        room = len(_within_reach(self.board))
        cut_off = sum(len(row.replace("#", "")) for row in self.board.rows) - room
        vowels = sum(self.tiles.full_bag()[vowel] for vowel in self.tiles.vowels) / self.tiles.size
        told = {
            f"{pluralize(cut_off, 'square')} cannot be reached from the start.": cut_off,
            f"{self.tiles.size} tiles will hardly fit on {room} squares, so expect games to end "
            "in passes.": self.tiles.size > 0.6 * room,
            f"{vowels:.0%} of the tiles are vowels; about 40% is usual.": not 0.25 < vowels < 0.6,
        }
        return [note for note, holds in told.items() if holds]


def design_of(drawing: Drawing, lexicon: Lexicon) -> Design:
    label = f"design {drawing.name}"  # so that no record takes it for a usual board
    board, usual = BoardLayout(label, tuple(drawing.rows), Square(*drawing.start)), lexicon._tiles
    kinds = {usual.alphabet.upper(one.letter): one for one in drawing.tiles}
    if len(kinds) < len(drawing.tiles):
        raise MalformedError("a letter is listed twice")
    if strange := sorted(kinds.keys() - set(usual.alphabet.letters)):
        raise MalformedError(f"{quoted(strange[0])} is not a letter of the list {lexicon.name}")
    listed = [kinds.get(x, Kind(letter=x, count=0, points=0)) for x in usual.alphabet.letters]
    counts, points = (tuple(getattr(one, name) for one in listed) for name in ("count", "points"))
    tiles = TileSet(label, usual.alphabet, counts, points, usual.vowels, drawing.blanks)
    if tiles.size > MOST_TILES:
        raise IllegalError(f"it has {tiles.size} tiles, and a design may have {MOST_TILES}")
    if tiles.blanks > (most := min(max(tiles.size // 10, 2), MOST_BLANKS)):
        raise IllegalError(f"{tiles.size} tiles may include at most {most} blanks")
    if (room := len(_within_reach(board))) == 1:
        raise IllegalError("the starting square is walled in, so no word can be played")
    if room < LEAST_SQUARES:
        raise IllegalError(
            f"only {room} squares can be reached from the start, and a game needs {LEAST_SQUARES}"
        )
    _check_words(tiles, lexicon)
    return Design(drawing.name, board, tiles, lexicon.name)


def _within_reach(board: BoardLayout) -> set[Square]:
    found, edge = {board.start}, [board.start]
    while edge:
        square = edge.pop()
        beside = {square.step(down, way) for down in (False, True) for way in (-1, 1)}
        new = set(filter(board.is_open, beside)) - found
        found |= new
        edge += new
    return found


def _check_words(tiles: TileSet, lexicon: Lexicon) -> None:
    bag = tiles.full_bag()
    letters = [letter for letter in tiles.alphabet.letters if bag[letter]]
    short = (word for length in (2, 3) for word in product(letters, repeat=length))
    if not any(lexicon._has_word(x, tiles.alphabet) and Counter(x) <= bag for x in short):
        raise IllegalError(
            f"these tiles make no word of two or three letters in the {lexicon.name} word list"
        )
