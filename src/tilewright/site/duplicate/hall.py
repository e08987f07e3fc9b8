"""Starts games of duplicate, lists them, and ranks the day's contest."""

import datetime
import time
from functools import partial
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Connection, delete, func, insert, select

from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.expiry import expiry_time
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Id, Label, RequestModel, View, new_id
from tilewright.site.core.tables import people
from tilewright.site.core.uptime import Uptime
from tilewright.site.duplicate import rounds, tasks
from tilewright.site.duplicate.sittings import Sittings, enter
from tilewright.site.duplicate.tables import deals, entrants, sittings
from tilewright.site.duplicate.views import Kind, Phase, Sitting, Standing, standing
from tilewright.site.play.games import Games
from tilewright.site.play.terms import BoardName, Terms

DAILY_SECONDS = 120
_LONGEST_WAIT = 86_400  # seconds, for a room that nobody starts
_MOST_LISTED, _MOST_RANKED, _MEGABYTES = 20, 100, 4096


class NewSitting(RequestModel):
    """The day's contest has settings of its own, and each member has one go at it."""

    kind: Kind = "alone"
    seconds: Annotated[int, Field(ge=10, le=600, description="For each round.")] = 180
    word_list: Label | None = None
    board: BoardName | None = None
    design: Id | None = None


class SittingInList(View):
    id: str
    kind: Kind
    day: str | None
    host: str
    phase: Phase
    round: int
    seconds: int
    total: int | None  # yours


class Leaderboard(View):
    day: str
    finished: int
    yours: Annotated[str | None, Field(description="Your sitting, if you have begun.")]
    standings: Annotated[list[Standing], Field(description="The first hundred, and you.")]


class HallView(View):
    rooms: list[SittingInList]
    yours: list[SittingInList]
    daily: Leaderboard


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


class Hall:
    def __init__(
        self,
        database: Database,
        played: Sittings,
        games: Games,
        pool: EnginePool,
        uptime: Uptime,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self.sittings, self._games = database, played, games
        self._pool, self._uptime, self._limits = pool, uptime, allowed

    def view(self, viewer: Person | None, day: datetime.date | None) -> HallView:
        me = viewer.id if viewer else 0
        own = (entrants.c.sitting == sittings.c.id) & (entrants.c.person == me)
        listed = (
            select(sittings, deals.c.day, people.c.name.label("host"), entrants.c.total)
            .select_from(sittings.join(deals).join(people).outerjoin(entrants, own))
            .order_by(sittings.c.made.desc())
            .limit(_MOST_LISTED)
        )
        waits = (sittings.c.phase == "waiting") & (sittings.c.made > time.time() - _LONGEST_WAIT)
        going = sittings.c.kind == "room", waits | sittings.c.phase.in_(("open", "shown"))
        with self._database.reading() as db:
            rooms, yours = (
                [SittingInList.model_validate(row._asdict()) for row in db.execute(query)]
                for query in (listed.where(*going), listed.where(entrants.c.person == me))
            )
            return HallView(rooms=rooms, yours=yours, daily=_ranked(db, str(day or today()), me))

    def start(self, person: Person, asked: NewSitting) -> Sitting:
        day = str(today()) if asked.kind == "daily" else None
        if day and person.kind != "member":
            raise ForbiddenError("the day's contest needs an account, so that each has one go")
        self._limits.spend(rate_limits.NEW_GAMES, person)
        deal = self._deal(NewSitting() if day else asked, day)
        theirs = select(sittings).filter_by(deal=deal, person=person.id)
        with self._database.writing(f"deal {deal}") as db:
            if (row := db.execute(theirs).first()) is None:
                seconds = DAILY_SECONDS if day else asked.seconds
                new = {"id": new_id(), "deal": deal, "person": person.id, "kind": asked.kind}
                begun = {"round": 0, "phase": "waiting", "revision": 1, "made": time.time()}
                db.execute(insert(sittings).values(**new, **begun, seconds=seconds))
                enter(db, row := db.execute(theirs).one(), person)
                if asked.kind != "room":
                    rounds.open_next(db, row, self.sittings.deal(deal), self._uptime.now())
        return self.sittings.view(person, row.id)

    def forget_unstarted(self) -> None:
        with self._database.writing() as db:
            stale = sittings.c.phase == "waiting", sittings.c.made < expiry_time(db) - _LONGEST_WAIT
            db.execute(delete(deals).where(deals.c.id.in_(select(sittings.c.deal).where(*stale))))

    def _deal(self, asked: NewSitting, day: str | None) -> str:
        known = select(deals.c.id).where(deals.c.day == (day or ""))
        if row := self._database.first(known, {}):
            return str(row.id)
        terms = Terms(**asked.model_dump(include={"word_list", "board", "design"}))
        rules, lexicon = self._games.settle(terms)
        task = partial(tasks.new_deal, rules, lexicon.name, lexicon.digest)
        deal = self._pool.submit(EngineJob(task, Priority.SEARCH, megabytes=_MEGABYTES)).result()
        with self._database.writing(f"deal {day}") as db:
            if not (id := db.scalar(known)):
                top = sum(score for _, _, score, _ in deal["rounds"])
                db.execute(insert(deals).values(id=(id := new_id()), day=day, deal=deal, top=top))
        return str(id)


def _ranked(db: Connection, day: str, me: int) -> Leaderboard:
    """Of those who have finished, and with their totals alone."""
    theirs = (
        select(entrants.c.person, entrants.c.total, sittings.c.id, deals.c.top, people.c.name)
        .select_from(
            deals.join(sittings).join(entrants).join(people, people.c.id == entrants.c.person)
        )
        .where(deals.c.day == day)
    )
    rank = func.rank().over(order_by=entrants.c.total.desc()).label("rank")
    over = theirs.where(sittings.c.phase == "over", ~people.c.closed).add_columns(rank).subquery()
    best = select(over).order_by(over.c.rank, over.c.name)
    rows: list[Any] = list(db.execute(best.limit(_MOST_RANKED)))
    rows += [row for row in db.execute(best.where(over.c.person == me)) if row not in rows]
    own = db.execute(theirs.where(entrants.c.person == me)).first()
    return Leaderboard(
        day=day,
        finished=db.execute(select(func.count()).select_from(over)).scalar_one(),
        yours=own.id if own else None,
        standings=[standing(x.rank, x.name, x.total, x.top, you=x.person == me) for x in rows],
    )
