"""Starts games of duplicate, lists them, and ranks the daily contest."""

import datetime
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.expiry import expiry_time
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import new_id
from tilewright.site.core.tables import people
from tilewright.site.duplicate import rounds, tasks
from tilewright.site.duplicate.schemas import (
    DailyLeaderboard,
    DuplicateLobbyView,
    DuplicateSession,
    DuplicateSessionCreate,
    DuplicateSessionSummary,
)
from tilewright.site.duplicate.sessions import DuplicateSessions, join_session
from tilewright.site.duplicate.tables import deals, entrants, sittings
from tilewright.site.duplicate.views import standing_view
from tilewright.site.play.game_service import GameService
from tilewright.site.play.schemas import GameTerms

DAILY_SECONDS = 120  # for each round
_MAX_WAIT = 86_400  # seconds, after which a room that nobody has started is deleted
_MAX_LISTED, _MAX_RANKED = 20, 100


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


@dataclass
class DuplicateLobby:
    database: Database
    sessions: DuplicateSessions
    games: GameService
    pool: EnginePool
    limiter: rate_limits.RateLimiter

    def view(self, viewer: Person | None, day: datetime.date | None) -> DuplicateLobbyView:
        me = viewer.id if viewer else 0
        own = (entrants.c.sitting == sittings.c.id) & (entrants.c.person == me)
        latest = (
            select(sittings, deals.c.day, people.c.name.label("host"), entrants.c.total)
            .select_from(sittings.join(deals).join(people).outerjoin(entrants, own))
            .order_by(sittings.c.made.desc())
            .limit(_MAX_LISTED)
        )
        waiting = (sittings.c.phase == "waiting") & (sittings.c.made > time.time() - _MAX_WAIT)
        is_open_room = sittings.c.kind == "room", waiting | sittings.c.phase.in_(("open", "shown"))
        with self.database.reading() as db:
            rooms, yours = (
                [DuplicateSessionSummary(**row._asdict()) for row in db.execute(query)]
                for query in (latest.where(*is_open_room), latest.where(entrants.c.person == me))
            )
            daily = _leaderboard(db, str(day or today()), me)
        return DuplicateLobbyView(rooms=rooms, yours=yours, daily=daily)

    def start(self, person: Person, request: DuplicateSessionCreate) -> DuplicateSession:
        """Start a game of duplicate, or resume the daily contest if the person has begun it."""
        day = str(today()) if request.kind == "daily" else None
        if day and person.kind != "member":
            raise ForbiddenError("the day's contest needs an account, since you may play it once")
        self.limiter.spend(rate_limits.NEW_GAMES, person)
        deal = self._get_or_create_deal(DuplicateSessionCreate() if day else request, day)
        theirs = select(sittings).filter_by(deal=deal, person=person.id)
        with self.database.writing(f"deal {deal}") as db:
            if (row := db.execute(theirs).first()) is None:
                seconds = DAILY_SECONDS if day else request.seconds
                new = {"id": new_id(), "deal": deal, "person": person.id, "kind": request.kind}
                state = {"round": 0, "phase": "waiting", "revision": 1, "made": time.time()}
                db.execute(insert(sittings).values(**new, **state, seconds=seconds))
                join_session(db, row := db.execute(theirs).one(), person)
                if request.kind != "room":
                    now = self.sessions.uptime.now()
                    rounds.open_next_round(db, row, self.sessions.load_deal(deal), now)
        return self.sessions.view(person, row.id)

    def delete_unstarted_rooms(self) -> None:
        with self.database.writing() as db:
            stale = sittings.c.phase == "waiting", sittings.c.made < expiry_time(db) - _MAX_WAIT
            db.execute(delete(deals).where(deals.c.id.in_(select(sittings.c.deal).where(*stale))))

    def _get_or_create_deal(self, request: DuplicateSessionCreate, day: str | None) -> str:
        """Have the engine draw a game's racks and return its id. A day's contest is drawn once."""
        known = select(deals.c.id).where(deals.c.day == (day or ""))
        if row := self.database.first(known, {}):
            return str(row.id)
        terms = GameTerms(word_list=request.word_list, board=request.board, design=request.design)
        rules, lexicon = self.games.resolve_terms(terms)
        task = partial(tasks.deal_game, rules, lexicon.name, lexicon.digest)
        deal = self.pool.submit(EngineJob(task, Priority.SEARCH, megabytes=4096)).result()
        with self.database.writing(f"deal {day}") as db:
            if not (id := db.scalar(known)):
                top = sum(score for _, _, score, _ in deal["rounds"])
                db.execute(insert(deals).values(id=(id := new_id()), day=day, deal=deal, top=top))
        return str(id)


def _leaderboard(db: Connection, day: str, me: int) -> DailyLeaderboard:
    """Rank those who have finished a day's contest. Only totals are shown, so no play leaks."""
    players = (
        select(entrants.c.person, entrants.c.total, sittings.c.id, deals.c.top, people.c.name)
        .select_from(deals.join(sittings).join(entrants))
        .join(people, people.c.id == entrants.c.person)
        .where(deals.c.day == day)
    )
    rank = func.rank().over(order_by=entrants.c.total.desc()).label("rank")
    over = players.where(sittings.c.phase == "over", ~people.c.closed).add_columns(rank).subquery()
    best = select(over).order_by(over.c.rank, over.c.name)
    rows: list[Any] = list(db.execute(best.limit(_MAX_RANKED)))
    rows += [row for row in db.execute(best.where(over.c.person == me)) if row not in rows]
    own = db.execute(players.where(entrants.c.person == me)).first()
    return DailyLeaderboard(
        day=day,
        finished=db.execute(select(func.count()).select_from(over)).scalar_one(),
        yours=own.id if own else None,
        standings=[standing_view(row, row.rank, row.top, you=row.person == me) for row in rows],
    )
