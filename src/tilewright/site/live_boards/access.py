"""The settings of an event's live boards, and the keys in the links that its director hands out.

Only a key opens racks. A role at the desk does not, since staff often play in the event too.
"""

import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, insert, select, update

from tilewright.site.core import word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import new_id
from tilewright.site.live_boards.repository import LiveBoardRepository
from tilewright.site.live_boards.schemas import LiveRole, LiveSettings, LiveSetup
from tilewright.site.live_boards.tables import live_settings
from tilewright.site.play.terms import load_rules
from tilewright.site.tournaments.access_codes import AccessCodes, get_participation

_SETTINGS = select(live_settings).where(live_settings.c.event == bindparam("event"))
_KEYS: dict[LiveRole, str] = {"annotator": "annotator_key", "commentator": "commentator_key"}


def read_settings(db: Connection, event: str) -> LiveSettings:
    row = _settings_row(db, event)
    return LiveSettings(delay=row.delay, rule_set=row.rule_set) if row else LiveSettings()


def role_of(db: Connection, event: str, key: str) -> LiveRole:
    """Return the role that a key gives. Refuse a wrong key, and an event that is put away."""
    get_participation(db, None, event)
    if not key:
        return "viewer"
    row = _settings_row(db, event)
    for role, column in _KEYS.items() if row else ():
        if secrets.compare_digest((getattr(row, column) or "").encode(), key.encode()):
            return role
    raise ForbiddenError("this link is not known, or has been replaced. Ask the director for one")


def require_annotator(db: Connection, event: str, key: str) -> None:
    if role_of(db, event, key) != "annotator":
        raise ForbiddenError("entering moves needs the annotators' link. The director has it")


def forget_keys(db: Connection, event: str) -> None:
    """Close an event's links. New ones are made when a director next asks for them."""
    db.execute(update(live_settings).filter_by(event=event).values(dict.fromkeys(_KEYS.values())))


@dataclass(eq=False)
class LiveAccess:
    """What only a director may do. Each method returns the settings and the keys."""

    _database: Database
    _access: AccessCodes
    _boards: LiveBoardRepository

    def setup(self, person: Person, event: str) -> LiveSetup:
        self._access.require_director(person, event)
        with self._database.writing() as db:
            return _setup(db, event)

    def change(self, person: Person, event: str, settings: LiveSettings) -> LiveSetup:
        self._access.require_director(person, event)
        load_rules(settings.rule_set, None, word_lists.load_by_name(None))
        with self._database.writing() as db:
            _setup(db, event)
            changes = settings.model_dump(exclude_unset=True) | {"event": event}
            db.execute(update(live_settings).filter_by(event=event).values(changes))
            self._boards.apply_delay(db, event)
            setup = _setup(db, event)
        self._boards.announce(event, to_desk=True)
        return setup

    def replace_links(self, person: Person, event: str) -> LiveSetup:
        self._access.require_director(person, event)
        with self._database.writing() as db:
            forget_keys(db, event)
            setup = _setup(db, event)
        self._boards.announce(event, to_desk=True)
        return setup


def _settings_row(db: Connection, event: str) -> Row[Any] | None:
    return db.execute(_SETTINGS, {"event": event}).first()


def _setup(db: Connection, event: str) -> LiveSetup:
    """Return an event's settings and keys, after storing any that it does not have yet."""
    if (row := _settings_row(db, event)) is None:
        db.execute(insert(live_settings).values(event=event, **LiveSettings().model_dump()))
    if row is None or row.annotator_key is None:
        keys = {column: new_id() for column in _KEYS.values()}
        db.execute(update(live_settings).filter_by(event=event).values(keys))
    return LiveSetup.model_validate(db.execute(_SETTINGS, {"event": event}).one()._asdict())
