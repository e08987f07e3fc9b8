"""What each thing that a player can ask for does to a table. Nothing here stores anything."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import xxhash
from pydantic import Field

from tilewright.engine.robot import RobotDecision
from tilewright.errors import IllegalError
from tilewright.game.endings import is_out_of_time
from tilewright.game.events import Ended
from tilewright.game.moves import parse_move
from tilewright.game.referee import Referee, check_playing
from tilewright.game.tile_source import draw_at_random
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.schemas import Label, RequestModel
from tilewright.site.play.live_game import Offer, Table

MOST_LINES = 1000  # of a score sheet. Only exchanging for ever comes near it
_DRAW = partial(draw_at_random, secrets.SystemRandom())


class Action(RequestModel):
    """`pause`, `agree` (to stop and count up) and `rematch` happen once everyone has asked.
    A game that is stopped while the board is empty is cancelled.
    `decline` refuses such an offer or withdraws one's own. `accept` is for a play that goes out.
    Among three or four, anyone may `challenge`, each must `accept`, and whoever resigns leaves the
    rest to play on."""

    action: Literal[
        "move", "challenge", "accept", "resign", "pause", "resume", "agree", "rematch", "decline"
    ]
    move: Annotated[
        str, Field(max_length=400, description="8G CAT across, H7 W.g down, -UVW, or - to pass.")
    ] = ""
    words: Annotated[
        list[Label], Field(max_length=8, description="To challenge; all of them if empty.")
    ] = []  # noqa: RUF012
    version: Annotated[
        int | None, Field(description="The game's, as last seen. A turn is refused if it is stale.")
    ] = None
    request_id: Annotated[
        Label | None, Field(description="With this, sending just the same turn again does nothing.")
    ] = None

    def fingerprint(self) -> str:
        """Of all of it, so that an id which is used again for something else swallows nothing."""
        return xxhash.xxh3_128_hexdigest(self.model_dump_json().encode())


def referee(table: Table) -> Referee:
    return Referee(table.lexicon, _DRAW)


def with_clock_run(table: Table, now: int) -> Table:
    """Charge the player on turn up to now, which may end the game."""
    spent = max(now - table.turn_began, 0)
    table = table.after(referee(table).spend(table.state, spent)) if table.clock_runs else table
    return replace(table, turn_began=now)


def after_action(table: Table, seat: int, action: Action, now: int) -> Table:
    """If the flag has fallen, the game ends and the action is not taken."""
    if action.action == "decline":
        return table.without_offers()
    if not table.live:
        raise ConflictError("the game is over")
    check_playing(table.state, seat)
    if action.action == "resume":
        return replace(table, paused=False, turn_began=now) if table.paused else table
    if action.action == "pause" and (table.paused or not table.timed):
        raise IllegalError("the clocks are not running")
    if action.action == "agree" and table.against_robot:
        raise IllegalError("the robot plays on. You may resign")
    if action.action in ("pause", "agree") and not is_agreed(table, seat, action.action):
        return with_offer(table, seat, action.action)
    if action.action in ("move", "challenge", "accept"):
        _check_turn(table, seat, action)
    accepts = action.action == "accept" or (action.action, action.move.strip()) == ("move", "-")
    if accepts and _yet_to_accept(table) - {seat}:
        is_first = all(one.offer != "accept" for one in table.seats)
        return replace(
            with_offer(table, seat, "accept"), turn_began=now if is_first else table.turn_began
        )
    later = with_clock_run(table, now)
    return later if ran_out(table, later) else _taken(later, seat, action)


def ran_out(before: Table, table: Table) -> bool:
    """Whether the flag of the player who was on turn has fallen."""
    return before.live and is_out_of_time(table.state, before.state.on_turn)


def unless_settled(table: Table) -> Table:
    """After someone has left. Robots do not play on alone, and nobody waits for their word."""
    people = [table.seats[seat] for seat in table.people_playing]
    if not table.live or any(one.offer != "agree" for one in people):
        return table
    if people:
        return _stopped(table)
    return table.after(referee(table).end_by_agreement(table.state), "resigned")


def cancelled(table: Table) -> Table:
    """End the game with no winner, so that it counts in no rating or record."""
    return table.after([Ended("agreed", ())], "cancelled")


def _stopped(table: Table) -> Table:
    """End the game by agreement. On an empty board only the racks would decide it."""
    if not table.state.board.tiles:
        return cancelled(table)
    return table.after(referee(table).end_by_agreement(table.state))


def after_robot(table: Table, decision: RobotDecision, now: int) -> Table:
    seat = table.state.on_turn
    if table.timed:
        table = table.after(referee(table).spend(table.state, round(1000 * decision.seconds)))
    if table.live:
        ruling, state, move = referee(table), table.state, decision.move
        table = table.after(ruling.move(state, move) if move else ruling.challenge(state, seat, ()))
    return replace(table, turn_began=now)


def is_agreed(table: Table, seat: int, offer: Offer) -> bool:
    asked = range(len(table.seats)) if offer == "rematch" else table.state.playing
    others = (table.seats[number] for number in asked if number != seat)
    return all(one.offer == offer or one.kind == "robot" for one in others)


def with_offer(table: Table, seat: int, offer: Offer) -> Table:
    return table.with_seat(seat, replace(table.seats[seat], offer=offer))


def _yet_to_accept(table: Table) -> set[int]:
    """One person cannot accept another's last play for all. A robot's is never a phony."""
    if table.state.went_out not in table.people_playing:
        return set()
    waiting = {seat for seat in table.people_playing if table.seats[seat].offer != "accept"}
    return waiting - {table.state.went_out}


def _check_turn(table: Table, seat: int, action: Action) -> None:
    if action.version not in (None, table.version):
        raise ConflictError("the game has moved on since you last saw it")
    if table.paused:
        raise ConflictError("the game is paused. Resume it first")
    is_for_all = len(table.seats) > 2 and action.action != "move" and seat != table.state.went_out
    if seat != table.state.on_turn and not is_for_all:
        raise ConflictError("it is not your turn")


def _taken(table: Table, seat: int, action: Action) -> Table:
    state, ruling = table.state, referee(table)
    match action.action:
        case "pause":
            return replace(table.without_offers(), paused=True)
        case "resign":
            return table.after(ruling.resign(state, seat))
        case "agree":
            return _stopped(table)
        case "accept":
            events = ruling.accept(state)
        case "challenge":
            events = ruling.challenge(state, seat, action.words)
        case _ if len(state.sheet) >= MOST_LINES:
            events = ruling.end_by_agreement(state)
        case _:
            move = parse_move(
                action.move, state.rules.tiles.alphabet, greedy="[" not in action.move
            )
            events = ruling.move(state, move)
    return table.after(events).without_offers(but=seat)
