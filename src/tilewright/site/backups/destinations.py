"""Keeps the passwords of published sites out of every backup.

A restored site also publishes nothing until its owner confirms each destination again. Otherwise an
old backup, or a copy on a second computer, would overwrite the public pages with older results.
"""

import sqlite3
from contextlib import closing
from pathlib import Path


def disconnect_destinations(copy: Path) -> None:
    """Take the passwords out of a copy of the database, and mark its destinations unconfirmed."""
    with closing(sqlite3.connect(copy)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'publications'").fetchone():
            return  # The site was last run by a version that did not publish.
        db.execute("UPDATE publications SET password = '', confirmed = 0")
        db.commit()
        if db.execute("SELECT 1 FROM settings WHERE name = 'has_held_passwords'").fetchone():
            db.execute("VACUUM")  # or they would still be in the file's free pages
