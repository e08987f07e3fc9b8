"""A checked position with the tables to search it: what every kind of search starts from."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from tilewright.engine.encoding import (
    POINT,
    Candidate,
    EncodedMove,
    decode_move,
    encode_board,
    encode_move,
    encode_rack,
)
from tilewright.engine.leaves import leave_rank
from tilewright.engine.movegen_tables import load_movegen_tables
from tilewright.engine.win_model import WinModel
from tilewright.errors import IllegalError, InputError
from tilewright.game.moves import Exchange, Move, MoveLike, Play, notation, parse_move
from tilewright.game.position import Position
from tilewright.game.state import without
from tilewright.kernel import finder
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import BLANK, Alphabet, join_tiles
from tilewright.tiles.tileset import RACK_SIZE

MAX_ADDED_MOVES = 100
NO_LEAVE_VALUES = memoryview(b"").cast("h")  # as leave values
_MOST_FOR_SPAN_SEARCH = 2000  # beyond this its bounds prune too little to pay


@dataclass(frozen=True)
class SearchContext:
    position: Position
    lexicon: Lexicon
    leaves: memoryview
    load_wins: Callable[[], WinModel]

    @property
    def alphabet(self) -> Alphabet:
        return self.position.rules.tiles.alphabet

    @property
    def kit(self) -> finder.Kit:
        return load_movegen_tables(self.lexicon, self.position.rules, with_spans=True)

    @property
    def lead(self) -> int:
        return self.position.scores[0] - self.position.scores[1]

    @cached_property
    def board(self) -> bytes:
        return encode_board(self.position.board)

    @cached_property
    def rack(self) -> bytes:
        return encode_rack(self.alphabet, self.position.rack)

    @cached_property
    def unseen(self) -> bytes:
        return encode_rack(self.alphabet, self.position.unseen)

    @cached_property
    def known(self) -> bytes:
        """The unseen tiles that are surely on the opponent's rack."""
        position = self.position
        told = Counter(position.racks[1]) | Counter(position._clues.exposed)
        return encode_rack(self.alphabet, (told & Counter(position.unseen)).elements())[:RACK_SIZE]

    def at(self, position: Position) -> "SearchContext":
        return replace(self, position=position)

    def best_moves(
        self, top: int | None, *, by_score: bool = False, most_tiles: int = RACK_SIZE
    ) -> list[EncodedMove]:
        """With fewer than a rack as `most_tiles`, only such plays; with none, only the others."""
        position = self.position
        exhaustive = by_score or top is None or top > _MOST_FOR_SPAN_SEARCH
        found = finder.find(
            load_movegen_tables(self.lexicon, position.rules, with_spans=not exhaustive),
            self.leaves,
            board=self.board,
            rack=self.rack,
            bag=position.bag,
            others_points=0 if position.bag else self._others_points(),
            top=top if top and top < 1_000_000 else 0,
            by_score=by_score,
            exhaustive=exhaustive,
            most_tiles=most_tiles,
        )
        return [EncodedMove(*move) for move in found[:top]]

    def decode(self, coded: EncodedMove) -> Candidate:
        return decode_move(self.position, coded)

    def encode_added_moves(self, moves: Iterable[MoveLike]) -> list[EncodedMove]:
        """The user's own candidates, which must obey the rules but may be phonies."""
        listed = [moves] if isinstance(moves, str) else list(moves)
        if len(listed) > MAX_ADDED_MOVES:
            raise InputError(f"at most {MAX_ADDED_MOVES} moves can be added")
        return list(dict.fromkeys(map(self._checked, listed)))

    def is_phony(self, move: Move) -> bool:
        words = self.position.board.words(move) if isinstance(move, Play) else []
        return bool(self.lexicon._phonies(words, self.alphabet))

    def check_two_players(self, search: str) -> None:
        if len(self.position.racks) != 2:
            raise InputError(f"{search} is for two players. With more, use `moves`")
        if self.position.scoreless_turns >= self.position.rules.scoreless_turns:
            raise InputError(
                f"the game is over, after {self.position.scoreless_turns} scoreless turns"
            )
        if not self.unseen:
            raise InputError("the game is over: the opponent has no tiles")

    def _checked(self, given: MoveLike) -> EncodedMove:
        # As the tables print them, too.
        position, text = (
            self.position,
            re.sub(r"(?i)^\s*(exchange\s|pass\s*$)", "-", notation(given)),
        )
        move = parse_move(text, self.alphabet, greedy=isinstance(given, str) and "[" not in text)
        try:
            if isinstance(move, Play):
                move = position.board.place(move)
            needed = max(position.rules.exchange_minimum, len(move.tiles))
            if isinstance(move, Exchange) and position.bag < needed:
                raise IllegalError(f"it needs {needed} tiles in the bag, which has {position.bag}")
            used = tuple(map(self.alphabet.on_rack, move.tiles))
            if missing := without(used, position.rack):
                hint = " (a lower-case letter is a blank)" * (BLANK in missing)
                raise IllegalError(
                    f"the rack {join_tiles(position.rack)} lacks {join_tiles(missing)}{hint}"
                )
        except IllegalError as error:
            raise IllegalError(f"{move} cannot be played: {error.cause}") from None
        coded = encode_move(position, move)
        leave = encode_rack(self.alphabet, without(position.rack, used))
        return coded._replace(equity=coded.score * POINT + self._worth(leave))

    def _worth(self, leave: bytes) -> int:
        if len(leave) == RACK_SIZE or not self.position.bag or not len(self.leaves):
            return 0
        return self.leaves[leave_rank(self.position.rules.tiles, leave)]

    def _others_points(self) -> int:
        """With an empty bag the others hold all that is unseen, except what a partly known rack
        hides of its own tiles. That cannot be told apart, so it is shared out evenly."""
        position, unseen = self.position, self.position.unseen
        held = min(len(unseen), RACK_SIZE * (len(position.racks) - 1))
        return position.rules.tiles.value(unseen) * held // max(len(unseen), 1)
