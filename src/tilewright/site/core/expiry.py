"""The time that decides when old rows are deleted, which a wrong clock cannot bring forward.

The site notes the date once, and from then on adds only the time for which it has run. So things
are deleted late by as long as the site has been down, and are never deleted early.
"""

import time

from sqlalchemy import Connection, func, select

from tilewright.site.core.settings import read_setting, write_setting
from tilewright.site.core.tables import keys

_ORIGIN = "uptime_origin"


def expiry_time(db: Connection) -> float:
    """Return the earlier of the computer's clock and the time by uptime, in seconds since 1970."""
    return min(time.time(), time_by_uptime(db))


def time_by_uptime(db: Connection) -> float:
    return read_setting(db, _ORIGIN, 0.0) + read_setting(db, "uptime", 0) / 1000


def store_uptime_origin(db: Connection) -> None:
    """Store the date at which uptime began, if it is not stored yet.

    A site that has been used counts from its last sign-in, in case the clock is wrong today.
    """
    if read_setting(db, _ORIGIN, None) is None:
        known = min(time.time(), db.scalar(select(func.max(keys.c.made))) or time.time())
        write_setting(db, _ORIGIN, known - read_setting(db, "uptime", 0) / 1000)
