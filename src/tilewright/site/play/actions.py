"""Applies players' and robots' actions to a game. Each function returns a new, unstored game."""

import secrets
from dataclasses import replace
from functools import partial

from tilewright.engine.robot import RobotDecision
from tilewright.errors import IllegalError
from tilewright.game.endings import is_out_of_time
from tilewright.game.events import Ended
from tilewright.game.moves import parse_move
from tilewright.game.referee import Referee, TileSource, check_playing, draw_at_random
from tilewright.site.core.errors import ConflictError
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.schemas import GameActionRequest, PlayerOffer

MAX_SCORE_LINES = 1000  # a game gets this long only if its players keep exchanging tiles
_DRAW = partial(draw_at_random, secrets.SystemRandom())


class TileSources:
    """Supplies each game's draws, from the system's randomness. Tests pass in a subclass."""

    def for_game(self, game: LiveGame) -> TileSource:
        return _DRAW


def referee(game: LiveGame, tile_source: TileSource = _DRAW) -> Referee:
    return Referee(game.lexicon, tile_source)


def apply_action(
    game: LiveGame, seat: int, request: GameActionRequest, now: int, tile_source: TileSource
) -> LiveGame:
    """Apply a player's action at the uptime `now`. A player already out of time loses instead."""
    action = request.action
    if action == "decline":
        return game.without_offers()
    if not game.live:
        raise ConflictError("the game is over")
    check_playing(game.state, seat)
    if action == "resume":
        return replace(game, paused=False, turn_began=now) if game.paused else game
    if action == "pause" and (game.paused or not game.timed):
        raise IllegalError("the clocks are not running")
    if action == "agree" and game.against_robot:
        raise IllegalError("the robot plays on. You may resign")
    if action in ("pause", "agree") and not others_agree(game, seat, action):
        return game.with_offer(seat, action)
    if action in ("move", "challenge", "accept"):
        _check_turn(game, seat, request)
    accepts = action == "accept" or (action, request.move.strip()) == ("move", "-")
    if accepts and _seats_yet_to_accept(game) - {seat}:
        is_first = all(player.offer != "accept" for player in game.seats)
        turn_began = now if is_first else game.turn_began
        return replace(game.with_offer(seat, "accept"), turn_began=turn_began)
    charged = charge_clock(game, now)
    if ran_out_of_time(game, charged):
        return charged
    return _carry_out(charged, seat, request, referee(charged, tile_source))


def apply_robot_turn(
    game: LiveGame, decision: RobotDecision, now: int, tile_source: TileSource
) -> LiveGame:
    """Charge the robot for its thinking time, and then make its move or challenge."""
    judge, seat, move = referee(game, tile_source), game.state.on_turn, decision.move
    if game.timed:
        game = game.after(judge.spend(game.state, round(1000 * decision.seconds)))
    if game.live:
        state = game.state
        game = game.after(judge.move(state, move) if move else judge.challenge(state, seat, ()))
    return replace(game, turn_began=now)


def charge_clock(game: LiveGame, now: int) -> LiveGame:
    """Charge the player on turn for their time up to `now`, which may end the game."""
    spent = max(now - game.turn_began, 0)
    game = game.after(referee(game).spend(game.state, spent)) if game.clock_runs else game
    return replace(game, turn_began=now)


def ran_out_of_time(before: LiveGame, after: LiveGame) -> bool:
    """Return whether the player on turn in the game `before` is out of time in `after`."""
    return before.live and is_out_of_time(after.state, before.state.on_turn)


def end_if_nobody_plays_on(game: LiveGame) -> LiveGame:
    """End a game in which only robots remain, or every remaining person has offered to stop."""
    people = [game.seats[seat] for seat in game.human_seats]
    if not game.live or any(person.offer != "agree" for person in people):
        return game
    if people:
        return _stop_by_agreement(game)
    return game.after(referee(game).end_by_agreement(game.state), "resigned")


def cancel(game: LiveGame) -> LiveGame:
    """End the game with no winner, so that it counts in no rating or record."""
    return game.after([Ended("agreed", ())], "cancelled")


def others_agree(game: LiveGame, seat: int, offer: PlayerOffer) -> bool:
    """Return whether every other player has made the same offer. Robots always agree."""
    voters = range(len(game.seats)) if offer == "rematch" else game.state.playing
    others = (game.seats[number] for number in voters if number != seat)
    return all(other.offer == offer or other.kind == "robot" for other in others)


def _stop_by_agreement(game: LiveGame) -> LiveGame:
    """End the game on its scores. If the board is empty, cancel it, as only racks would count."""
    if not game.state.board.tiles:
        return cancel(game)
    return game.after(referee(game).end_by_agreement(game.state))


def _seats_yet_to_accept(game: LiveGame) -> set[int]:
    """Return the seats that have yet to accept an out-play: none if it is a robot's, since robots
    play no phonies."""
    if game.state.went_out not in game.human_seats:
        return set()
    waiting = {seat for seat in game.human_seats if game.seats[seat].offer != "accept"}
    return waiting - {game.state.went_out}


def _check_turn(game: LiveGame, seat: int, request: GameActionRequest) -> None:
    if request.version not in (None, game.version):
        raise ConflictError("the game has moved on since you last saw it")
    if game.paused:
        raise ConflictError("the game is paused. Resume it first")
    anyone_may = len(game.seats) > 2 and request.action != "move" and seat != game.state.went_out
    if seat != game.state.on_turn and not anyone_may:
        raise ConflictError("it is not your turn")


def _carry_out(game: LiveGame, seat: int, request: GameActionRequest, judge: Referee) -> LiveGame:
    state, alphabet = game.state, game.state.rules.tiles.alphabet
    match request.action:
        case "pause":
            return replace(game.without_offers(), paused=True)
        case "resign":
            return game.after(judge.resign(state, seat))
        case "agree":
            return _stop_by_agreement(game)
        case "accept":
            events = judge.accept(state)
        case "challenge":
            events = judge.challenge(state, seat, request.words)
        case _ if len(state.sheet) >= MAX_SCORE_LINES:
            events = judge.end_by_agreement(state)
        case _:
            move = parse_move(request.move, alphabet, greedy="[" not in request.move)
            events = judge.move(state, move)
    return game.after(events).without_offers(but=seat)
