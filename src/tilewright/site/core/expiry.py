"""The current time for deleting expired rows, which is safe from a clock that is set ahead.

The site notes the date once, and from then on adds only the time for which it has run. So things
are deleted late by as long as the site has been down, and are never deleted early.
"""

import time

from sqlalchemy import Connection, func, select

from tilewright.site.core.settings import read_setting, write_setting
from tilewright.site.core.tables import keys

_ORIGIN = "uptime_origin"


def expiry_time(db: Connection) -> float:
    """Return the clock's time, or the site's start date plus its uptime if that is earlier."""
    return min(time.time(), time_by_uptime(db))


def time_by_uptime(db: Connection) -> float:
    return read_setting(db, _ORIGIN, 0.0) + read_setting(db, "uptime", 0) / 1000


def store_uptime_origin(db: Connection) -> None:
    """Store the date at which uptime began, if it is not stored yet.

    An existing site takes the date from its last sign-in, in case the clock is wrong today.
    """
    if read_setting(db, _ORIGIN, None) is None:
        known = min(time.time(), db.scalar(select(func.max(keys.c.made))) or time.time())
        write_setting(db, _ORIGIN, known - read_setting(db, "uptime", 0) / 1000)
