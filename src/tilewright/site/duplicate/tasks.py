"""The task with which an engine process deals a game of duplicate."""

from secrets import SystemRandom
from typing import Any

from tilewright.game.board import Board
from tilewright.game.duplicate import deal_duplicate
from tilewright.game.events import Tiles
from tilewright.game.moves import Play
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.site.core.engine_pool.worker import TaskContext

_CANDIDATES = 40  # how many of the highest-scoring plays are compared


def deal_game(rules: Rules, name: str, digest: str, work: TaskContext) -> dict[str, Any]:
    """Draw every rack of a game and find its top play, with the named word list."""

    def position(board: Board, rack: Tiles) -> Position:
        return Position(board, (rack, ()), lexicon=name, _digest=digest)

    def top(board: Board, rack: Tiles) -> Play | None:
        """Return the top-scoring play. A tie goes to fewer blanks, then to the best leave."""
        found = work.engine.moves(position(board, rack), _CANDIDATES, sort="score")
        merits = {
            x.move: (x.score, -sum(map(rules.tiles.alphabet.is_blank, x.move.tiles)), x.equity)
            for x in found
            if isinstance(x.move, Play)
        }
        return max(merits, key=lambda play: merits[play], default=None)

    lexicon = work.engine._lexicon_for(position(Board(rules), ()))
    return deal_duplicate(rules, lexicon, SystemRandom(), top).to_dict()
