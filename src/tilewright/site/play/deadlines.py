"""How a game ends by itself. All times are uptime, in milliseconds."""

from tilewright.game.events import Ended
from tilewright.game.state import DAY_MS
from tilewright.site.play.actions import ran_out, referee, with_clock_run
from tilewright.site.play.live_game import Table

_MINUTE = 60_000
TO_ACCEPT = 2 * _MINUTE  # a play that goes out, for which the clock has stopped
ABSENCE = 5 * _MINUTE  # on one's own turn, while a person waits and the clock runs
IDLENESS = 3 * DAY_MS
_LONGEST_PAUSE = 60 * DAY_MS  # of a game by correspondence


def due(table: Table, seen: int = 0) -> int | None:
    """`seen` is when the player on turn was last at the table."""
    if not table.live or table.robot_to_move:
        return None
    if table.clock_runs:
        flag = table.turn_began + _time_left(table) + 1
        if table.by_correspondence or len(table.people_playing) < 2:
            return flag
        return min(flag, max(seen, table.turn_began) + ABSENCE)
    if table.by_correspondence:
        return table.turn_began + (_LONGEST_PAUSE if table.paused else table.state.allowance)
    return table.turn_began + (TO_ACCEPT if awaits_last_word(table) else IDLENESS)


def awaits_last_word(table: Table) -> bool:
    someone_waits = table.timed or any(seat.offer == "accept" for seat in table.seats)
    return table.state.went_out is not None and someone_waits and not table.paused


def when_overdue(table: Table, now: int, *, ever_came: bool) -> Table:
    """Someone who never came to the table has not seen their tiles, and does not lose."""
    if table.state.went_out is not None:
        return table.after(referee(table).accept(table.state))
    can_go_on = len(table.state.playing) > 2 and len(table.people_playing) > 1
    if table.paused or not (ever_came or can_go_on or table.state.gone):
        return table.after([Ended("agreed", ())], "cancelled")
    later = with_clock_run(table, now)
    if ran_out(table, later):
        return later
    return later.after(referee(later).resign(later.state, later.state.on_turn), "abandoned")


def _time_left(table: Table) -> int:
    state = table.state
    return state.allowance + state.clocks[state.on_turn] + state.rules.overtime_limit * _MINUTE
