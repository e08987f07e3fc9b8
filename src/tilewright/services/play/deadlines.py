"""How a game ends by itself. All times are uptime, in milliseconds."""

from tilewright.game.events import Ended
from tilewright.services.play.actions import referee, with_clock_run
from tilewright.services.table import Table

_MINUTE = 60_000
TO_ACCEPT = 2 * _MINUTE  # a play that goes out, for which the clock has stopped
ABSENCE = 5 * _MINUTE  # on one's own turn, while a person waits and the clock runs
IDLENESS = 3 * 24 * 60 * _MINUTE


def due(table: Table, seen: int = 0) -> int | None:
    """`seen` is when the player on turn was last at the table."""
    if not table.live or table.robot_to_move:
        return None
    if table.clock_runs:
        flag = table.turn_began + _time_left(table) + 1
        return flag if table.against_robot else min(flag, max(seen, table.turn_began) + ABSENCE)
    pressing = table.state.went_out is not None and table.timed and not table.paused
    return table.turn_began + (TO_ACCEPT if pressing else IDLENESS)


def when_overdue(table: Table, now: int, *, ever_came: bool) -> Table:
    """Someone who never came to the table has not seen their tiles, and does not lose."""
    if table.state.went_out is not None:
        return table.after(referee(table).accept(table.state))
    if table.paused or not ever_came:
        return table.after([Ended("agreed", ())], "cancelled")
    table = with_clock_run(table, now)
    if not table.live:
        return table
    return table.after(referee(table).resign(table.state, table.state.on_turn), "abandoned")


def _time_left(table: Table) -> int:
    return table.state.clocks[table.state.on_turn] + table.state.rules.overtime_limit * _MINUTE
