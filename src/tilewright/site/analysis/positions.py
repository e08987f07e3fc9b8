"""Loads the positions that users analyse, and keeps live games away from the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select

from tilewright.errors import IllegalError, InputError, NotFoundError
from tilewright.game.cgp import cgp_notices
from tilewright.game.moves import Exchange, Move, Play
from tilewright.game.opponent_clues import OpponentClues
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.game.state import without
from tilewright.lexicon import registry
from tilewright.reviews.recorded_turns import read_turns
from tilewright.site.analysis.design_lookup import find_design_rules
from tilewright.site.analysis.review_inputs import lexicon_for_game, lexicon_for_record
from tilewright.site.analysis.schemas import PositionRef, PositionView
from tilewright.site.core import word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.duplicate import open_rounds
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import LiveGame, board_key
from tilewright.site.play.summaries import undecided_seats
from tilewright.site.play.tables import games, seats
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.tileset import RACK_SIZE

_ENGINE_CLOSED = "the engine is closed to a game against a person, or a rated one, until it is over"


@dataclass
class PositionLoader:
    """Turns a `PositionRef` into a `Position`, after checking that the user may see it."""

    database: Database
    repository: GameRepository

    def load(self, viewer: Person | None, ref: PositionRef) -> tuple[Position, str]:
        """Return the position that `ref` names, set to the word list that the engine will use.

        Also return the name of the position's own list if another is used instead, or else "".
        """
        stored = self.repository.get(ref.game) if ref.game else None
        if stored and stored.closed_to_engine:
            raise ForbiddenError(_ENGINE_CLOSED)
        chosen = word_lists.load_by_name(ref.word_list) if ref.word_list else None
        if ref.cgp is not None:
            rules = Rules()._with_lexicon_tiles(chosen._tiles) if chosen else None
            try:
                position = Position.from_cgp(ref.cgp, rules=stored.state.rules if stored else rules)
            except NotFoundError as refusal:
                rules, *_ = find_design_rules(self.repository, viewer, ref.cgp, refusal)
                position = Position.from_cgp(ref.cgp, rules=rules)
        elif stored:
            position = _position_at(viewer, stored, ref.turn)
        else:
            raise InputError("give a game or a cgp")
        if ref.rack is not None:
            position = _with_rack(position, ref.rack)
        if chosen is not None:
            named = chosen.name
        elif stored:
            named, chosen = stored.state.started.lexicon, lexicon_for_game(stored.state.started)
        else:
            named = position.lexicon or ""
            chosen = lexicon_for_record(named, None, position.rules.tiles)
        missing = "" if registry.same_name(named, chosen.name) else named
        return replace(position, lexicon=chosen.name, _digest=chosen.digest), missing

    def load_for_engine(self, viewer: Person | None, ref: PositionRef) -> Position:
        """Load a position to search. Refuse it if its rack is unknown or it is in a live game."""
        position, _ = self.load(viewer, ref)
        self.check_not_in_play(viewer, [position])
        if not position.rack:
            raise InputError("the rack is not known. Type one in first")
        return position

    def is_from_live_game(self, ref: PositionRef) -> bool:
        return ref.game is not None and self.repository.get(ref.game).live

    def with_real_reply_rack(self, position: Position, ref: PositionRef) -> Position:
        """Give the opponent the rack that they really had next, so that a variation can use it."""
        if not (ref.game and ref.turn) or ref.cgp is not None or len(position.racks) != 2:
            return position
        later = list_positions(self.repository.get(ref.game))[ref.turn :]
        if not later or without(later[0][1].rack, position.unseen):
            return position
        return replace(position, racks=(position.rack, later[0][1].rack))

    def check_not_in_play(self, viewer: Person | None, positions: Sequence[Position]) -> None:
        """Refuse positions that were copied from a live game, so that nobody gets engine help.

        A position is refused if it has a live game's board, or the viewer's own current rack.
        """
        live = select(games.c.id).where(games.c.board_key.is_not(None))
        keys = [board_key(position.board) for position in positions if position.board.tiles]
        racks = {position.rack for position in positions if len(position.rack) > 2}
        with self.database.reading() as db:
            on_live_board = db.scalar(live.where(games.c.board_key.in_(keys)).limit(1))
            in_duplicate, own_racks = open_rounds.has_open_round(db, keys), set()
            if viewer:
                own = live.add_columns(seats.c.seat).join(seats).where(undecided_seats(viewer.id))
                playing = db.execute(own).all()
                own_racks = {self.repository.read(db, id).state.racks[seat] for id, seat in playing}
                dealt = open_rounds.open_round_racks(db, viewer.id)
                in_duplicate |= not dealt.isdisjoint(map(join_tiles, racks))
        if on_live_board or racks & own_racks or in_duplicate:
            raise ForbiddenError(
                f"this position is in a game that is being played, and {_ENGINE_CLOSED}"
            )


def list_positions(stored: LiveGame) -> list[tuple[int, Position]]:
    """Return the seat on turn and the position, before each turn of a game and after the last."""
    turns = [(context.turn.player, context.turn.position) for context in read_turns(stored.game)]
    return [*turns, (stored.state.on_turn, stored.state.position(open_racks=False))]


def position_view(position: Position, missing_list: str = "") -> PositionView:
    """Build a position's view. If `missing_list` is given, the CGP names it as the word list."""
    if missing_list:
        position = replace(position, lexicon=missing_list)
    with_clues, last_play = position._with_clues_in_cgp(), position._clues.play
    return PositionView(
        cgp=with_clues.to_cgp(),
        portable_cgp=with_clues.to_cgp(portable=True),
        cgp_notices=cgp_notices(position.rules, len(position.racks)),
        board=position.board.rows(),
        racks=[list(rack) for rack in position.racks],
        scores=list(position.scores),
        bag=position.bag,
        unseen=list(position.unseen),
        latest=sorted(position._last_placed or (last_play.placed() if last_play else ())),
    )


def apply_move(position: Position, move: Move) -> Position:
    """Return the position after a move, in which the mover keeps their leave and draws nothing.

    If the mover's rack is unknown, the move may use any tiles.
    """
    board, alphabet = position.board, position.rules.tiles.alphabet
    used = tuple(map(alphabet.on_rack, move.tiles))
    if position.rack and (missing := without(used, position.rack)):
        raise IllegalError(f"the rack {join_tiles(position.rack)} lacks {join_tiles(missing)}")
    needed = max(position.rules.exchange_minimum, len(used))
    if isinstance(move, Exchange) and position.bag < needed:
        raise IllegalError(f"the bag has only {position.bag}, too few for this exchange")
    others = position.racks[1:]
    is_endgame = not position.bag and len(position.unseen) <= RACK_SIZE
    if is_endgame and len(others) == 1 and position.rack:
        others = (position.unseen,)
    scoreless, clues = position.scoreless_turns + 1, OpponentClues(exchanged=len(used))
    if isinstance(move, Play):
        board, scoreless, clues = board.after(move), 0, OpponentClues(move)
    elif isinstance(move, Exchange):
        scoreless = position.rules._scoreless_after_exchange(position.scoreless_turns)
    after = replace(
        position,
        board=board,
        racks=(*others, without(position.rack, used)),
        scores=(*position.scores[1:], position.scores[0] + position.score(str(move))),
        scoreless_turns=scoreless,
        _last_placed=frozenset(),
        _clues=clues,
    )
    after.check()
    return after


def _position_at(viewer: Person | None, stored: LiveGame, turn: int | None) -> Position:
    if stored.live:
        if turn is not None or stored.seat_of(viewer) != stored.state.on_turn:
            raise ForbiddenError("until this game is over, only its player can analyse their turn")
        return stored.state.position(open_racks=False)
    positions = list_positions(stored)
    if turn is not None and turn > len(positions):
        raise InputError(f"there is no turn {turn}: the game has {len(positions) - 1}")
    return positions[(turn or 0) - 1][1]


def _with_rack(position: Position, rack: str) -> Position:
    """Replace the rack of the player on turn. Keep the other racks if enough tiles remain."""
    changed = position.with_rack(rack)
    others = position.racks[1:]
    if without((tile for other in others for tile in other), changed.unseen):
        return changed
    return replace(changed, racks=(changed.rack, *others))
