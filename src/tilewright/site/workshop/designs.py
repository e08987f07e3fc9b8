"""A designed board with its tile set, and the checks that a game can be played with them."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

from tilewright.errors import IllegalError, MalformedError, quoted
from tilewright.files.documents import format_toml
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.workshop.schemas import DesignDraft, DesignTile
from tilewright.tiles.layout import BoardLayout, Square
from tilewright.tiles.tileset import TileSet
from tilewright.wording import pluralize

MAX_TILES, MAX_BLANKS, MIN_SQUARES = 300, 8, 16


@dataclass(frozen=True)
class Design:
    """A playable custom board and tile set. It keeps its word list's alphabet, so the engine can
    reuse that list's lookup tables."""

    name: str
    board: BoardLayout
    tiles: TileSet
    word_list: str

    def apply_to(self, rules: Rules, lexicon: Lexicon) -> Rules:
        """Return the rules with this board and these tiles, if the word list suits them."""
        if lexicon._tiles.alphabet != self.tiles.alphabet:
            raise IllegalError(f"the {lexicon.name} word list has other letters than this design")
        _check_makes_a_word(self.tiles, lexicon)
        return replace(rules, board=self.board, tiles=self.tiles)

    def to_draft(self) -> DesignDraft:
        kinds = zip(self.tiles.alphabet.letters, self.tiles.counts, self.tiles.points, strict=True)
        return DesignDraft(
            name=self.name,
            word_list=self.word_list,
            rows=list(self.board.rows),
            start=self.board.start,
            tiles=[DesignTile(letter=x, count=count, points=points) for x, count, points in kinds],
            blanks=self.tiles.blanks,
        )

    def to_toml(self) -> str:
        """Return the text of a rule set file, as the commands' `--rules` option reads it."""
        return format_toml({"board": self.board.to_dict(), "tiles": self.tiles.to_dict()}) + "\n"

    def list_warnings(self) -> list[str]:
        """Describe anything that is playable but that the designer may not have intended."""
        room, size = _count_reachable(self.board), self.tiles.size
        cut_off = sum(len(row.replace("#", "")) for row in self.board.rows) - room
        vowels = sum(self.tiles.full_bag()[vowel] for vowel in self.tiles.vowels) / size
        warnings = []
        if cut_off:
            warnings.append(f"{pluralize(cut_off, 'square')} cannot be reached from the start.")
        if size > 0.6 * room:
            crowded = f"{size} tiles will hardly fit on {room} squares"
            warnings.append(f"{crowded}, so expect games to end in passes.")
        if not 0.25 < vowels < 0.6:
            warnings.append(f"{vowels:.0%} of the tiles are vowels; about 40% is usual.")
        return warnings


def build_design(draft: DesignDraft, lexicon: Lexicon) -> Design:
    """Turn a draft into a design, or raise an error that says why it cannot be played."""
    label = f"design {draft.name}"  # so that no game record mistakes it for a standard board
    board, usual = BoardLayout(label, tuple(draft.rows), Square(*draft.start)), lexicon._tiles
    given = {usual.alphabet.upper(tile.letter): (tile.count, tile.points) for tile in draft.tiles}
    if len(given) < len(draft.tiles):
        raise MalformedError("a letter is listed twice")
    if unknown := sorted(given.keys() - set(usual.alphabet.letters)):
        raise MalformedError(f"{quoted(unknown[0])} is not a letter of the list {lexicon.name}")
    counts, points = zip(*(given.get(x, (0, 0)) for x in usual.alphabet.letters), strict=True)
    tiles = TileSet(label, usual.alphabet, counts, points, usual.vowels, draft.blanks)
    if tiles.size > MAX_TILES:
        raise IllegalError(f"it has {tiles.size} tiles, and a design may have {MAX_TILES}")
    if tiles.blanks > (max_blanks := min(max(tiles.size // 10, 2), MAX_BLANKS)):
        raise IllegalError(f"{tiles.size} tiles may include at most {max_blanks} blanks")
    if (room := _count_reachable(board)) == 1:
        raise IllegalError("the starting square is walled in, so no word can be played")
    if room < MIN_SQUARES:
        raise IllegalError(
            f"only {room} squares can be reached from the start, and a game needs {MIN_SQUARES}"
        )
    _check_makes_a_word(tiles, lexicon)
    return Design(draft.name, board, tiles, lexicon.name)


def _count_reachable(board: BoardLayout) -> int:
    """Count the squares that can be reached from the start without crossing a wall."""
    found, frontier = {board.start}, [board.start]
    while frontier:
        square = frontier.pop()
        neighbours = {square.step(down, way) for down in (False, True) for way in (-1, 1)}
        new = set(filter(board.is_open, neighbours)) - found
        found |= new
        frontier += new
    return len(found)


def _check_makes_a_word(tiles: TileSet, lexicon: Lexicon) -> None:
    bag = tiles.full_bag()
    letters = [letter for letter in tiles.alphabet.letters if bag[letter]]
    short = (word for length in (2, 3) for word in product(letters, repeat=length))
    if not any(lexicon._has_word(x, tiles.alphabet) and Counter(x) <= bag for x in short):
        raise IllegalError(
            f"these tiles make no word of two or three letters in the {lexicon.name} word list"
        )
