"""Notices when word lists, leave values or win models are installed, replaced or removed."""

import os
import time


def installed_now(data_folder: str) -> tuple[object, ...]:
    """Return a value that changes whenever what is installed does. It takes some microseconds.

    The date is part of it, because an edition of a list may come into force on any day.
    """
    files = []
    for folder in ("lexicons", "leaves"):
        try:
            with os.scandir(os.path.join(data_folder, folder)) as entries:
                files += [(one.name, one.inode(), one.stat().st_mtime_ns) for one in entries]
        except OSError:  # there is no such folder yet, or a file was renamed just now
            continue
    return time.localtime()[:3], files
