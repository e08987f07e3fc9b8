"""When a game times out, and what happens then. All times are uptime, in milliseconds."""

from tilewright.game.state import DAY_MS
from tilewright.site.play.actions import cancel, charge_clock, ran_out_of_time, referee
from tilewright.site.play.live_game import LiveGame

_MINUTE = 60_000
_TIME_TO_ACCEPT = 2 * _MINUTE  # for a play that goes out, while the clock is stopped
_MAX_ABSENCE = 5 * _MINUTE  # of the player on turn, while the clock runs and a person waits
_MAX_IDLE = 3 * DAY_MS
_MAX_PAUSE = 60 * DAY_MS  # of a game by correspondence


def next_deadline(game: LiveGame, seen: int = 0) -> int | None:
    """Return when the game times out. `seen` is when the player on turn last had it open."""
    state = game.state
    if not game.live or game.robot_to_move:
        return None
    if game.clock_runs:
        left = state.allowance + state.clocks[state.on_turn] + state.rules.overtime_limit * _MINUTE
        flag_falls = game.turn_began + left + 1
        if game.by_correspondence or len(game.human_seats) < 2:
            return flag_falls
        return min(flag_falls, max(seen, game.turn_began) + _MAX_ABSENCE)
    if game.by_correspondence:
        return game.turn_began + (_MAX_PAUSE if game.paused else state.allowance)
    return game.turn_began + (_TIME_TO_ACCEPT if is_acceptance_timed(game) else _MAX_IDLE)


def is_acceptance_timed(game: LiveGame) -> bool:
    """Return whether a player has gone out and the others have only a short time to challenge."""
    someone_waits = game.timed or any(seat.offer == "accept" for seat in game.seats)
    return game.state.went_out is not None and someone_waits and not game.paused


def apply_timeout(game: LiveGame, now: int, *, showed_up: bool) -> LiveGame:
    """Accept a pending out-play, or else make the player on turn lose on time or by absence.

    A paused game is cancelled instead. So is a game that the player never opened (`showed_up` is
    false), since they have not seen their tiles, unless others can play on.
    """
    if game.state.went_out is not None:
        return game.after(referee(game).accept(game.state))
    can_go_on = len(game.state.playing) > 2 and len(game.human_seats) > 1
    if game.paused or not (showed_up or can_go_on or game.state.gone):
        return cancel(game)
    later = charge_clock(game, now)
    if ran_out_of_time(game, later):
        return later
    return later.after(referee(later).resign(later.state, later.state.on_turn), "abandoned")
