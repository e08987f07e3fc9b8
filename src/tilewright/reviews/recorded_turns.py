"""Works out what a record implies about each turn, such as racks that it leaves out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tilewright.game import events as ev
from tilewright.game.game import Game, Turn
from tilewright.game.moves import Play
from tilewright.game.state import without
from tilewright.reviews.models import Phase
from tilewright.tiles.tileset import RACK_SIZE

_OPENING_SHARE = 0.25  # the opening lasts until this share of the tiles is on the board


@dataclass(frozen=True)
class RecordedTurn:
    """A turn, with what the rest of the record shows about its rack and any challenge."""

    turn: Turn
    partial_rack: bool
    last_leave: ev.Tiles | None  # what the player kept on their previous turn, if that is known
    lost_turn: bool
    upheld: bool  # the play was challenged, and stayed

    @property
    def phase(self) -> Phase:
        position = self.turn.position
        if position.bag <= RACK_SIZE:
            return "pre-endgame" if position.bag else "endgame"
        early = len(position.board.tiles) < _OPENING_SHARE * position.rules.tiles.size
        return "opening" if early else "middle"


def read_turns(game: Game) -> Iterator[RecordedTurn]:
    turns, count = game.turns, len(game.players)
    sizes, bag = [RACK_SIZE] * count, game.rules.tiles.size - RACK_SIZE * count
    leaves: list[ev.Tiles | None] = [()] * count
    rulings = _challenge_rulings(game)
    for at, turn in enumerate(turns):
        seat, used = turn.player, _tiles_used(turn)
        rack = turn.position.rack
        if without(used, rack):  # the record's rack is wrong
            rack = used
        # A refereed game lacks racks only if it was redealt for a backup. Its later racks are then
        # new draws, which say nothing about the missing ones.
        if not turn.position.bag and len(rack) < sizes[seat] and not game._state.started.refereed:
            rack = _infer_endgame_rack(game, turns[at:], rack, sizes[seat])
        racks = (game.rules.tiles.alphabet.in_order(rack), *turn.position.racks[1:])
        partial = len(rack) < sizes[seat]
        known = replace(turn, position=replace(turn.position, racks=racks))
        yield RecordedTurn(known, partial, leaves[seat], *rulings[at])
        kept = rack if turn.withdrawn else without(rack, used)
        leaves[seat] = None if partial or turn.move is None else kept
        if isinstance(turn.move, Play) and not turn.withdrawn:
            drawn = min(len(used), bag)
            sizes[seat], bag = sizes[seat] - len(used) + drawn, bag - drawn


def _tiles_used(turn: Turn) -> ev.Tiles:
    return turn.position.rules.tiles.alphabet.as_rack(turn.move.tiles if turn.move else ())


def _infer_endgame_rack(game: Game, later: Sequence[Turn], known: ev.Tiles, size: int) -> ev.Tiles:
    """Complete a partly known rack once the bag is empty.

    The rack is every tile that the player later plays or is left with. If that gives the wrong
    number of tiles, it is every unplayed tile that the opponent is not seen to hold.
    """
    seat, position = later[0].player, later[0].position

    def shown_by(player: int) -> Counter[str]:
        tiles = Counter(game._state.racks[player])
        for turn in later:
            tiles.update(_tiles_used(turn) if turn.player == player and not turn.withdrawn else ())
        return tiles

    guesses = [shown_by(seat) | Counter(known)]
    if len(game.players) == 2:
        off_board = position.rules.tiles.full_bag() - position.board._tiles_played()
        guesses.append(off_board - shown_by(1 - seat))
    fitting = (x for x in guesses if x.total() == size and not Counter(known) - x)
    return tuple(next(fitting, Counter(known)).elements())


def _challenge_rulings(game: Game) -> list[tuple[bool, bool]]:
    """Return, for each turn, whether it was lost to a challenge and whether it survived one."""
    rulings: list[tuple[bool, bool]] = []
    last_play = 0
    for event in game._events:
        lost = isinstance(event, ev.Passed) and event.lost_turn
        if isinstance(event, ev.TurnEvent):
            last_play = len(rulings) if isinstance(event, ev.Played) else last_play
            rulings.append((lost, False))
        paid = isinstance(event, ev.Adjusted) and event.reason.startswith("challenge")
        if rulings and (lost or paid or (isinstance(event, ev.Challenged) and event.acceptable)):
            rulings[last_play] = rulings[last_play][0], True
    return rulings
