"""The public `Position` class: a board, racks and scores, as the player on turn knows them.

Pictures, text boards and exports are imported where they are used, so that commands start sooner.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field, replace

from tilewright.errors import IllegalError, MalformedError, quoted
from tilewright.files.disk import FilePath
from tilewright.game.board import Board
from tilewright.game.cgp import CgpFields, cgp_notices, format_cgp, parse_cgp
from tilewright.game.moves import Exchange, Move, MoveLike, Play, coerce_move, notation
from tilewright.game.opponent_clues import OpponentClues, format_cgp_clues, with_last_move
from tilewright.game.rules import MAX_PLAYERS, Rules, coerce_rules
from tilewright.tiles.alphabet import BLANK, join_tiles
from tilewright.tiles.layout import Square
from tilewright.tiles.tileset import RACK_SIZE


@dataclass(frozen=True)
class Position:
    """A moment in a game. Racks and scores start with the player on turn.

    A rack may be known only in part, and an opponent's is usually empty.
    """

    board: Board
    racks: tuple[tuple[str, ...], ...] = ((), ())
    scores: tuple[int, ...] = (0, 0)
    scoreless_turns: int = 0
    lexicon: str | None = None
    _: KW_ONLY
    _digest: str | None = field(default=None, compare=False, repr=False)
    _operations: tuple[str, ...] = field(default=(), compare=False, repr=False)
    _last_placed: frozenset[Square] = field(default=frozenset(), compare=False, repr=False)
    _clues: OpponentClues = field(default=OpponentClues(), compare=False, repr=False)

    @staticmethod
    def from_cgp(text: str, *, rules: Rules | FilePath | None = None) -> "Position":
        cgp, clues = parse_cgp(text, coerce_rules(rules))
        fields = cgp.board, cgp.racks, cgp.scores, cgp.scoreless_turns, cgp.lexicon
        position = Position(*fields, _operations=cgp.operations, _clues=clues)
        position.check()
        return position

    @staticmethod
    def from_text(
        text: str, *, rack: str | None = None, rules: Rules | FilePath | None = None
    ) -> "Position":
        """Read a board drawn as rows of characters."""
        from tilewright.game.text_board import parse_text_board

        board, written_rack, scores = parse_text_board(text, coerce_rules(rules))
        position = Position(board, ((),) * len(scores), scores).with_rack(written_rack)
        return position if rack is None else position.with_rack(rack)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def rack(self) -> tuple[str, ...]:
        return self.racks[0]

    @property
    def unseen(self) -> tuple[str, ...]:
        """The tiles in the bag and on the other racks."""
        return self.board._unplayed(self.rules.tiles.alphabet.as_rack(self.rack))

    @property
    def bag(self) -> int:
        """The number of tiles in the bag, assuming that racks stay full until it is empty."""
        off_board = self.rules.tiles.size - len(self.board.tiles)
        return max(off_board - RACK_SIZE * len(self.racks), 0)

    @property
    def last_play(self) -> Play | None:
        """The opponent's last move, if it is known and put tiles on the board."""
        return self._clues.play

    @property
    def over(self) -> bool:
        """Whether the opponent has gone out, or there have been too many scoreless turns."""
        return self.scoreless_turns >= self.rules.scoreless_turns or not self.unseen

    def with_rack(self, rack: Iterable[str]) -> "Position":
        """Return a copy in which the player on turn holds `rack`, and other racks are unknown."""
        tiles = self.rules.tiles.alphabet._parse_rack(rack)
        position = replace(self, racks=(tiles, *[()] * (len(self.racks) - 1)))
        position.check()
        return position

    def with_opponent(
        self, tiles: Iterable[str] | None = None, last_move: MoveLike | None = None
    ) -> "Position":
        """Return the position with some of the opponent's `tiles` or their `last_move` known."""
        position = self
        if tiles is not None:
            known = self.rules.tiles.alphabet._parse_rack(tiles)
            position = replace(self, racks=(self.rack, known, *self.racks[2:]))
            position.check()
        if last_move is None:
            return position
        clues = with_last_move(self._clues, self.board, notation(last_move))
        return replace(position, _clues=clues)._with_clues_in_cgp()

    def score(self, move: MoveLike) -> int:
        """Return what a move would score here. The rack and the word list are not checked."""
        placed = self._placed(move)
        return self.board.score(placed) if isinstance(placed, Play) else 0

    def words(self, move: MoveLike) -> list[str]:
        """Return the words that a move would form, the main word first."""
        placed = self._placed(move)
        return list(map(join_tiles, self.board.words(placed))) if isinstance(placed, Play) else []

    def after(self, move: MoveLike) -> "Position":
        """Return the next player's position after a move. The words are not judged.

        The mover keeps only their leave. Once the bag is empty the other rack is filled in, and
        going out is scored. If scoreless turns end the game, each player's known tiles are
        deducted.
        """
        placed, rules = self._placed(move), self.rules
        on_rack, used = Counter(self.rack), Counter(rules.tiles.alphabet.as_rack(placed.tiles))
        if (on_rack | used).total() > RACK_SIZE:
            missing = join_tiles((used - on_rack).elements())
            raise IllegalError(f"the rack {join_tiles(self.rack)} lacks {missing}")
        board, scoreless, clues = self.board, self.scoreless_turns + 1, OpponentClues()
        racks, scores = list(self.racks), list(self.scores)
        racks[0] = tuple((on_rack - used).elements())
        if isinstance(placed, Play):
            board, scoreless, clues = board.after(placed), 0, OpponentClues(placed)
            scores[0] += self.board.score(placed)
        elif isinstance(placed, Exchange):
            if self.bag < (needed := max(rules.exchange_minimum, len(placed.tiles))):
                raise IllegalError(f"an exchange needs {needed} in the bag, which has {self.bag}")
            scoreless = rules._scoreless_after_exchange(self.scoreless_turns)
            clues = OpponentClues(exchanged=len(placed.tiles))
        if len(racks) == 2 and len(self.unseen) <= RACK_SIZE and used <= on_rack:
            racks[1] = self.unseen
            left = 0 if racks[0] else rules.tiles.value(self.unseen)
            scores[0] += left * (2 if rules.going_out == "double" else 1)
            scores[1] -= 0 if rules.going_out == "double" else left
        if self.scoreless_turns < rules.scoreless_turns <= scoreless:
            scores = [x - rules.tiles.value(rack) for x, rack in zip(scores, racks, strict=True)]
        position = Position(
            board,
            (*racks[1:], racks[0]),
            (*scores[1:], scores[0]),
            scoreless,
            self.lexicon,
            _digest=self._digest,
            _last_placed=frozenset(board.tiles.keys() - self.board.tiles.keys()),
            _clues=clues if len(racks) == 2 else OpponentClues(),
        )
        position.check()
        return position

    def check(self) -> None:
        """Refuse a position that the board and the tile set do not allow."""
        tiles = self.rules.tiles
        if not 2 <= len(self.racks) == len(self.scores) <= MAX_PLAYERS:
            raise MalformedError(
                f"a position has a rack and a score for 2 to {MAX_PLAYERS} players"
            )
        for square, tile in self.board.tiles.items():
            if tile == BLANK or tile not in tiles.alphabet.numbers:
                raise MalformedError(f"{quoted(tile)} cannot be on the board")
            if not self.rules.board.is_open(square):
                raise IllegalError(f"no tile can be on {square}")
        seen = self.board._tiles_played()
        for rack in self.racks:
            if len(rack) > RACK_SIZE:
                raise IllegalError(f"a rack holds at most {RACK_SIZE} tiles, not {len(rack)}")
            seen.update(rack)
        full = tiles.full_bag()
        for tile in seen - full:
            kind = "the blank" if tile == BLANK else tile
            raise IllegalError(
                f"the board and racks hold {seen[tile]} of {kind}, "
                f"but the {tiles.name} tile set has {full[tile]}"
            )

    def to_cgp(self, *, portable: bool = False) -> str:
        """Return the position as CGP. `portable` writes the word list's name for other programs."""
        fields = self.board, self.racks, self.scores, self.scoreless_turns, self.lexicon
        return format_cgp(CgpFields(*fields, self._operations), portable=portable)

    def to_svg(self) -> str:
        from tilewright.game.pictures import Diagram, draw_svg

        diagram = Diagram(self.board, self.rack, self.scores, self._last_placed)
        return draw_svg(diagram, self.to_cgp())

    def to_png(self) -> bytes:
        from tilewright.game.pictures import Diagram, draw_png

        return draw_png(Diagram(self.board, self.rack, self.scores, self._last_placed))

    def write(self, file: FilePath) -> None:
        """Save as .svg, .png, .cgp or .txt, by the file's ending."""
        from tilewright.files.exports import write_export

        makers: dict[str, Callable[[], bytes]] = {
            "svg": lambda: self.to_svg().encode(),
            "png": self.to_png,
            "cgp": lambda: f"{self.to_cgp(portable=True)}\n".encode(),
            "txt": lambda: f"{self}\n".encode(),
        }
        ending = str(file).lower().rpartition(".")[2]
        if ending not in makers:
            raise MalformedError("its name must end in .svg, .png, .cgp or .txt", source=str(file))
        write_export(file, makers[ending](), "position")
        for notice in cgp_notices(self.rules, len(self.racks)) if ending == "cgp" else ():
            logging.getLogger("tilewright").warning(f"{file}: {notice}")

    def _placed(self, given: MoveLike) -> Move:
        move = coerce_move(given, self.rules.tiles.alphabet)
        return self.board.place(move) if isinstance(move, Play) else move

    def _with_clues_in_cgp(self) -> "Position":
        """Return the position with the opponent's last move among its CGP operations."""
        last_move = format_cgp_clues(self._clues)
        others = tuple(part for part in self._operations if not part.startswith("lm "))
        return replace(self, _operations=(*others, f"lm {last_move}") if last_move else others)

    def __str__(self) -> str:
        from tilewright.game.text_board import format_text_board

        return format_text_board(self.board, self.rack, self.scores)
