"""The rules of duplicate, where everyone has the same rack and the top play goes on the board."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple, TypeVar

from tilewright.errors import IllegalError
from tilewright.game.board import Board
from tilewright.game.events import Tiles
from tilewright.game.moves import Play, parse_move, parse_play
from tilewright.game.rules import Rules
from tilewright.game.state import without
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import BLANK, join_tiles
from tilewright.tiles.tileset import RACK_SIZE, TileSet

Who = TypeVar("Who")
SOLO_BONUS, MIN_PLAYERS_FOR_SOLO = 10, 16  # the bonus goes to a round's sole top scorer
_LAST_ROUND_OF_TWO_EACH = 15
_MAX_UNPLAYABLE_RACKS = 30  # this many in a row end the game


class DuplicateRound(NamedTuple):
    rack: Tiles
    top: Play
    score: int
    redrawn: bool  # what was left of the last rack went back in the bag


@dataclass(frozen=True)
class DuplicateDeal:
    """Every rack and top play of a duplicate game. They do not depend on what players submit."""

    rules: Rules
    lexicon: str
    digest: str
    rounds: tuple[DuplicateRound, ...]

    @cached_property
    def boards(self) -> list[Board]:
        """The board before each round, and then the final board."""
        plays = (dealt.top for dealt in self.rounds)
        return list(accumulate(plays, Board.after, initial=Board(self.rules)))

    def top(self, rounds: int | None = None) -> int:
        """Return the total of the top plays in the first `rounds` rounds, or in all of them."""
        return sum(dealt.score for dealt in self.rounds[:rounds])

    def to_dict(self) -> dict[str, Any]:
        rounds = [[join_tiles(x.rack), str(x.top), x.score, x.redrawn] for x in self.rounds]
        named = {"lexicon": self.lexicon, "digest": self.digest}
        return {"rules": self.rules._to_dict(), **named, "rounds": rounds}

    @staticmethod
    def from_dict(table: Mapping[str, Any]) -> "DuplicateDeal":
        rules = Rules()._with_settings(table["rules"])
        alphabet = rules.tiles.alphabet
        rounds = (
            DuplicateRound(alphabet.split_rack(rack), parse_stored_play(top, rules), score, redrawn)
            for rack, top, score, redrawn in table["rounds"]
        )
        return DuplicateDeal(rules, table["lexicon"], table["digest"], tuple(rounds))


class ScoredSubmission(NamedTuple):
    play: Play
    points: int  # the score if there are no phonies
    phonies: list[str]


def deal_duplicate(
    rules: Rules, lexicon: Lexicon, chance: Random, top: Callable[[Board, Tiles], Play | None]
) -> DuplicateDeal:
    """Deal a whole duplicate game. `top` finds the highest-scoring play for a rack."""
    board, kept, rounds, failures = Board(rules), Tiles(), list[DuplicateRound](), 0
    while failures < _MAX_UNPLAYABLE_RACKS:
        drawn = _draw_rack(board, kept, len(rounds) + 1, chance)
        if drawn is None:
            break
        rack, redrawn = drawn
        if play := top(board, rack):
            play = board.place(play)
            rounds.append(DuplicateRound(rack, play, board.score(play), redrawn or failures > 0))
            kept = without(rack, rules.tiles.alphabet.as_rack(play.tiles))
            board, failures = board.after(play), 0
        else:
            kept, failures = (), failures + 1
    if not rounds:
        raise IllegalError("these tiles give no rack with a vowel, a consonant and a play")
    return DuplicateDeal(rules, lexicon.name, lexicon.digest, tuple(rounds))


def is_balanced(tiles: Tiles, least: int, tile_set: TileSet) -> bool:
    """Say whether there are `least` or more of both vowels and consonants. A blank is either."""
    vowels, blanks = sum(tile in tile_set.vowels for tile in tiles), tiles.count(BLANK)
    return max(least - vowels, 0) + max(least - (len(tiles) - vowels - blanks), 0) <= blanks


def score_submission(board: Board, rack: Tiles, typed: str, lexicon: Lexicon) -> ScoredSubmission:
    """Score a typed play and list its phonies. Refuse a play that cannot be placed."""
    alphabet = board.rules.tiles.alphabet
    move = parse_move(typed, alphabet, greedy="[" not in typed)
    if not isinstance(move, Play):
        raise IllegalError("duplicate has no exchanges or passes. Submit a play, or nothing")
    play = board.place(move)
    if missing := without(alphabet.as_rack(play.tiles), rack):
        raise IllegalError(f"the rack {join_tiles(rack)} lacks {join_tiles(missing)}")
    return ScoredSubmission(play, board.score(play), lexicon._phonies(board.words(play), alphabet))


def find_solo_winner(scores: Mapping[Who, int]) -> Who | None:
    """Return who earns the solo bonus: the sole top scorer, if enough players submitted a play."""
    best = [who for who, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 and len(scores) >= MIN_PLAYERS_FOR_SOLO else None


def _draw_rack(board: Board, kept: Tiles, number: int, chance: Random) -> tuple[Tiles, bool] | None:
    """Draw the next rack, and say whether the kept tiles went back. None means the game is over.

    A rack with too few vowels or consonants goes back into the bag whole, and is drawn again.
    """
    tiles = board.rules.tiles
    left = board._unplayed()
    wanted = (2, 1) if number <= _LAST_ROUND_OF_TWO_EACH else (1,)
    least = next((n for n in wanted if is_balanced(left, n, tiles)), None)
    if least is None:
        return None
    size = min(RACK_SIZE, len(left))
    rack, redrawn = (*kept, *chance.sample(without(left, kept), size - len(kept))), False
    while not is_balanced(rack, least, tiles):
        rack, redrawn = tuple(chance.sample(left, size)), bool(kept)
    return tiles.alphabet.in_order(rack), redrawn


def parse_stored_play(text: str, rules: Rules) -> Play:
    coordinate, word = text.split()
    return parse_play(coordinate, word, rules.tiles.alphabet)
