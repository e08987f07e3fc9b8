"""The positions that are analysed: where they come from, and where a move leads."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field
from sqlalchemy import select

from tilewright.errors import IllegalError, InputError, NotFoundError
from tilewright.game.cgp import cgp_notices
from tilewright.game.moves import Exchange, Move, Play
from tilewright.game.opponent_clues import OpponentClues
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.game.state import without
from tilewright.lexicon import registry
from tilewright.reviews.turn_context import turn_contexts
from tilewright.site.analysis.design_lookup import find_design_rules
from tilewright.site.analysis.review_inputs import lexicon_for_game
from tilewright.site.core import word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Id, Label, RequestModel, View
from tilewright.site.duplicate import open_rounds
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import LiveGame, board_key
from tilewright.site.play.schemas import BoardTiles
from tilewright.site.play.summaries import undecided_seats
from tilewright.site.play.tables import games, seats
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.tileset import RACK_SIZE

_CLOSED = "the engine is closed to a game against a person, or a rated one, until it is over"


class PositionRef(RequestModel):
    """A `turn` of a finished `game`, or a `cgp`. With both, the game gives the rules."""

    game: Id | None = None
    turn: Annotated[int | None, Field(ge=1, le=100_000, description="The end if null.")] = None
    cgp: str | None = None
    rack: Annotated[Label | None, Field(description="In place of the mover's own.")] = None
    word_list: Annotated[Label | None, Field(description="In place of the position's own.")] = None


class PositionView(View):
    """The racks and scores start with the player on turn."""

    cgp: str
    portable_cgp: Annotated[str, Field(description="For other programs to load.")]
    cgp_notices: Annotated[list[str], Field(description="What other programs cannot read.")]
    board: BoardTiles
    racks: list[list[str]]
    scores: list[int]
    bag: int
    unseen: list[str]
    latest: Annotated[list[tuple[int, int]], Field(description="The squares of the last play.")]


class PositionLoader:
    def __init__(self, database: Database, tables: GameRepository) -> None:
        self._database, self._tables = database, tables

    def at(self, viewer: Person | None, spot: PositionRef) -> Position:
        return self.with_missing_list(viewer, spot)[0]

    def with_missing_list(self, viewer: Person | None, spot: PositionRef) -> tuple[Position, str]:
        """Return the position, with the exact word list that the engine is to use.

        If that list only stands in for one that the site lacks, also return the other's name.
        """
        table = self._tables.get(spot.game) if spot.game else None
        if table and table.closed_to_engine:
            raise ForbiddenError(_CLOSED)
        chosen = word_lists.load_by_name(spot.word_list) if spot.word_list else None
        if spot.cgp is not None:
            rules = (
                table.state.rules
                if table
                else chosen and Rules()._with_lexicon_tiles(chosen._tiles)
            )
            try:
                position = Position.from_cgp(spot.cgp, rules=rules or None)
            except NotFoundError as refusal:
                rules, *_ = find_design_rules(self._tables, viewer, spot.cgp, refusal)
                position = Position.from_cgp(spot.cgp, rules=rules)
        elif table:
            position = _of_game(viewer, table, spot.turn)
        else:
            raise InputError("give a game or a cgp")
        if spot.rack is not None:
            position = _with_rack(position, spot.rack)
        if chosen is not None:
            named = chosen.name
        elif table:
            named, chosen = table.state.started.lexicon, lexicon_for_game(table.state.started)
        else:
            named = position.lexicon or ""
            chosen = word_lists.load_for_record(named, None, position.rules.tiles)
        missing = "" if registry.same_name(named, chosen.name) else named
        return replace(position, lexicon=chosen.name, _digest=chosen.digest), missing

    def for_engine(self, viewer: Person, spot: PositionRef) -> Position:
        position = self.at(viewer, spot)
        self.check_not_in_play(viewer, [position])
        if not position.rack:
            raise InputError("the rack is not known. Type one in first")
        return position

    def check_not_in_play(self, viewer: Person, positions: Sequence[Position]) -> None:
        """Copying out a live game does not open it to the engine: neither its board, whoever
        asks, nor the asker's own rack on any board."""
        live = select(games.c.id).where(games.c.board_key.is_not(None))
        keys = [board_key(position.board) for position in positions if position.board.tiles]
        racks = {position.rack for position in positions if len(position.rack) > 2}
        with self._database.reading() as db:
            found = db.scalar(live.where(games.c.board_key.in_(keys)).limit(1))
            own = live.add_columns(seats.c.seat).join(seats).where(undecided_seats(viewer.id))
            held = {
                self._tables.read(db, game).state.racks[seat]
                for game, seat in db.execute(own).all()
            }
            dealt = open_rounds.open_round_racks(db, viewer.id) & set(map(join_tiles, racks))
            in_duplicate = dealt or open_rounds.has_open_round(db, keys)
        if found or racks & held or in_duplicate:
            raise ForbiddenError(f"this position is in a game that is being played, and {_CLOSED}")


def list_positions(table: LiveGame) -> list[tuple[int, Position]]:
    """Who was on turn and what they saw, before each turn and after the last."""
    turns = [(moment.turn.player, moment.turn.position) for moment in turn_contexts(table.game)]
    return [*turns, (table.state.on_turn, table.state.position(open_racks=False))]


def position_view(position: Position, missing_list: str = "") -> PositionView:
    """A position's CGP goes on naming its own word list while another stands in."""
    if missing_list:
        position = replace(position, lexicon=missing_list)
    with_clues = position._with_clues_in_cgp()
    return PositionView(
        cgp=with_clues.to_cgp(),
        portable_cgp=with_clues.to_cgp(portable=True),
        cgp_notices=cgp_notices(position.rules, len(position.racks)),
        board=position.board.rows(),
        racks=[list(rack) for rack in position.racks],
        scores=list(position.scores),
        bag=position.bag,
        unseen=list(position.unseen),
        latest=sorted(
            position._last_placed or (position._clues.play.placed() if position._clues.play else ())
        ),
    )


def apply_move(position: Position, move: Move) -> Position:
    """The mover keeps their leave and draws nothing. With no known rack, any tile will do."""
    board, alphabet = position.board, position.rules.tiles.alphabet
    used = tuple(map(alphabet.on_rack, move.tiles))
    if position.rack and (missing := without(used, position.rack)):
        raise IllegalError(f"the rack {join_tiles(position.rack)} lacks {join_tiles(missing)}")
    if isinstance(move, Exchange) and position.bag < max(
        position.rules.exchange_minimum, len(used)
    ):
        raise IllegalError(f"the bag has only {position.bag}, too few for this exchange")
    others, is_play = position.racks[1:], isinstance(move, Play)
    if (
        len(others) == 1
        and not position.bag
        and len(position.unseen) <= RACK_SIZE
        and position.rack
    ):
        others = (position.unseen,)
    run = position.scoreless_turns
    run = position.rules._scoreless_after_exchange(run) if isinstance(move, Exchange) else run + 1
    after = replace(
        position,
        board=board.after(move) if isinstance(move, Play) else board,
        racks=(*others, without(position.rack, used)),
        scores=(*position.scores[1:], position.scores[0] + position.score(str(move))),
        scoreless_turns=0 if is_play else run,
        _last_placed=frozenset(),
        _clues=OpponentClues(move)
        if isinstance(move, Play)
        else OpponentClues(exchanged=len(used)),
    )
    after.check()
    return after


def with_real_reply_rack(position: Position, table: LiveGame, turn: int) -> Position:
    """A variation goes on with the tiles that the opponent really held."""
    following = list_positions(table)[turn : turn + 1]
    if len(position.racks) != 2 or not following or without(following[0][1].rack, position.unseen):
        return position
    return replace(position, racks=(position.rack, following[0][1].rack))


def _of_game(viewer: Person | None, table: LiveGame, turn: int | None) -> Position:
    if table.live:
        if turn is not None or table.seat_of(viewer) != table.state.on_turn:
            raise ForbiddenError("until this game is over, only its player can analyse their turn")
        return table.state.position(open_racks=False)
    positions = list_positions(table)
    if turn is not None and turn > len(positions):
        raise InputError(f"there is no turn {turn}: the game has {len(positions) - 1}")
    return positions[(turn or 0) - 1][1]


def _with_rack(position: Position, rack: str) -> Position:
    """The other racks are kept if they still can be."""
    changed = position.with_rack(rack)
    others = position.racks[1:]
    if without((tile for other in others for tile in other), changed.unseen):
        return changed
    return replace(changed, racks=(changed.rack, *others))
