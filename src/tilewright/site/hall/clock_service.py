"""Stores each event's round clock, and carries out its director's commands."""

import time
from dataclasses import asdict, dataclass, fields

from sqlalchemy import Connection, delete, insert, select

from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.hall.round_clock import RoundClock
from tilewright.site.hall.schemas import ClockCommand, RoundClockView
from tilewright.site.hall.tables import round_clocks
from tilewright.site.tournaments.access_codes import AccessCodes, get_participation
from tilewright.site.tournaments.record_models import build_view
from tilewright.site.tournaments.store import TournamentStore, bump_revision

_CLOCKS = select(*(round_clocks.c[field.name] for field in fields(RoundClock)))


@dataclass(eq=False)
class RoundClockService:
    _database: Database
    _store: TournamentStore
    _access: AccessCodes
    _limits: rate_limits.RateLimiter

    def view(self, viewer: Person | None, event: str) -> RoundClockView:
        with self._database.reading() as db:
            get_participation(db, viewer, event)
            return _view(_load(db, event))

    def run(self, person: Person, event: str, command: ClockCommand) -> RoundClockView:
        self._access.require_director(person, event)
        self._limits.spend(rate_limits.DESK_ACTIONS, person)
        with self._database.writing() as db:
            before = _load(db, event)
            if (clock := _apply(command, before, time.time())) != before:
                db.execute(delete(round_clocks).filter_by(event=event))
                db.execute(insert(round_clocks), {"event": event, **asdict(clock)})
                bump_revision(db, event)
        self._store.announce(event)
        return _view(clock)


def _load(db: Connection, event: str) -> RoundClock:
    row = db.execute(_CLOCKS.where(round_clocks.c.event == event)).first()
    return RoundClock(*row) if row else RoundClock()


def _apply(command: ClockCommand, clock: RoundClock, now: float) -> RoundClock:
    match command.action:
        case "start":
            return clock.start(now)
        case "pause":
            return clock.pause(now)
        case "reset":
            return clock.reset()
        case "hide":
            return clock.hide()
        case "set":
            return RoundClock(minutes=command.minutes).reset()
        case "adjust":
            return clock.adjust(command.seconds, now)
        case "count-down":
            return clock.count_down(command.seconds, command.message, now)


def _view(clock: RoundClock) -> RoundClockView:
    left = clock.seconds_left(time.time())
    return build_view(RoundClockView, clock, running=clock.ends is not None, seconds_left=left)
