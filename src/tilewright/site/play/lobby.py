"""Seeks, which anyone may take up from the home page, and invitations, which need their link."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

from anyio.to_thread import run_sync
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from tilewright.engine.levels import check_level
from tilewright.errors import InputError, NotFoundError
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.expiry import expiry_time
from tilewright.site.core.people import Person, PersonKind, get_person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import View, new_id
from tilewright.site.core.tables import people
from tilewright.site.core.uptime import Uptime
from tilewright.site.core.word_lists import WordListService
from tilewright.site.play.game_repository import Tables
from tilewright.site.play.games import MOST_LIVE_GAMES, Games, in_order_of_play
from tilewright.site.play.listings import COLUMNS, Listed, listed, undecided
from tilewright.site.play.ratings import robot_of
from tilewright.site.play.tables import games, joiners, seats, seeks
from tilewright.site.play.terms import Terms, check_may_play
from tilewright.site.workshop.tables import designs

MOST_SEEKS = 10  # of one person
_SEEK_SECONDS = 90  # from when its maker last asked after it
_INVITATION_SECONDS = 7 * 86_400
_MOST_SHOWN = 50
_SEEKS = select(seeks, people.c.name, people.c.kind, people.c.rating).join(people)
_UNEXPIRED = _SEEKS.where(seeks.c.id == bindparam("seek"), seeks.c.expires > bindparam("now"))


class Seek(View):
    id: str
    name: str
    kind: PersonKind
    rating: int | None
    yours: bool
    listed: bool
    terms: Terms
    design: str | None  # its name
    robots: list[str]  # their levels
    joined: list[str]  # those who wait with its maker for more
    you_joined: bool
    game: str | None  # once it has been taken up


class LobbyView(View):
    seeks: list[Seek]
    your_games: list[Listed]
    other_games: list[Listed]


class Lobby:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        played: Games,
        lists: WordListService,
        pubsub: PubSub,
        uptime: Uptime,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._tables, self._games = database, tables, played
        self._lists, self._pubsub, self._uptime, self._limits = lists, pubsub, uptime, allowed

    def view(self, viewer: Person | None) -> LobbyView:
        me = viewer.id if viewer else 0
        joined = seeks.c.id.in_(select(joiners.c.seek).where(joiners.c.person == me))
        visible = _SEEKS.where(_is_open(), seeks.c.listed | (seeks.c.person == me) | joined)
        mine = select(seats.c.game).where(undecided(me))
        live = select(*COLUMNS).where(games.c.live)
        # Of a few, since there may be a hundred thousand.
        some = (
            live.where(games.c.id.not_in(mine), ~games.c.paused)
            .limit(200)
            .add_columns(games.c.turn_began)
            .subquery()
        )
        watchable = select(some).order_by(some.c.turn_began.desc()).limit(12)
        yours = live.where(games.c.id.in_(mine)).order_by(games.c.made.desc())
        with self._database.reading() as db:
            order = seeks.c.person != me, ~joined, seeks.c.id
            found = db.execute(visible.order_by(*order).limit(_MOST_SHOWN)).all()
            own = listed(db, yours.limit(2 * MOST_LIVE_GAMES), viewer, self._uptime.now())
            return LobbyView(
                seeks=[_seek(db, row, viewer) for row in found],
                your_games=sorted(own, key=_urgency),
                other_games=listed(db, watchable, viewer),
            )

    def offer(
        self, person: Person, terms: Terms, robots: Sequence[str] = (), *, is_listed: bool
    ) -> Seek:
        """If robots fill all the other seats, the game starts at once."""
        check_may_play(person, terms)
        if len(robots) >= terms.players:
            raise InputError(f"a game for {terms.players} has no room for so many robots")
        rules, lexicon = self._games.settle(terms)
        self._limits.spend(rate_limits.NEW_GAMES, person)
        prepared = self._lists.prepare(rules, lexicon)
        for level in robots:
            check_level(level)
            self._lists.prepare(rules, lexicon, level)
        # Spelled out, so that whoever takes it up sees just what they will play under.
        clock = () if terms.days else ("minutes", "increment", "overtime_limit")
        stated = terms.model_dump() | {name: getattr(rules, name) for name in ("challenge", *clock)}
        stated |= {"rules": terms.rule_set, "word_list": lexicon.name}
        id, waits = new_id(), _SEEK_SECONDS if is_listed and not terms.days else _INVITATION_SECONDS
        seek = {"id": id, "person": person.id, "terms": stated, "robots": list(robots)}
        with self._database.writing(f"seeks of {person.id}") as db:
            waiting = select(func.count()).where(seeks.c.person == person.id, _is_open())
            if db.execute(waiting).one()[0] >= MOST_SEEKS:
                raise InputError(f"you have {MOST_SEEKS} seeks and invitations. Withdraw one first")
            db.execute(insert(seeks).values(listed=is_listed, expires=time.time() + waits, **seek))
            if len(robots) + 1 < terms.players:
                return _seek(db, _found(db, id), person)
        prepared.result()
        return self._seat(None, id, rules, lexicon).model_copy(update={"yours": True})

    def seek(self, viewer: Person | None, seek: str) -> Seek:
        """Its maker keeps it on the list by asking."""
        with self._database.reading() as db:
            row = _found(db, seek)
            found = _seek(db, row, viewer)
        fading = row.listed and not row.game and row.expires < time.time() + _SEEK_SECONDS - 10
        if fading and viewer and viewer.id == row.person:
            with self._database.writing(None) as db:
                renewed = time.time() + _SEEK_SECONDS
                db.execute(update(seeks).where(seeks.c.id == seek).values(expires=renewed))
        return found

    async def when_taken(self, viewer: Person | None, seek: str, seconds: float) -> Seek:
        with (
            self._limits.holding(rate_limits.OPEN_GAMES, viewer),
            self._pubsub.subscribe(f"seek {seek}") as listener,
        ):
            found = await run_sync(self.seek, viewer, seek)
            if found.game or not seconds:
                return found
            await listener.wait(seconds)
            return await run_sync(self.seek, viewer, seek)

    def withdraw(self, person: Person, seek: str) -> None:
        """Someone who has joined it gives up their seat."""
        with self._database.writing(f"seek {seek}") as db:
            row, own = _found(db, seek), (joiners.c.seek == seek, joiners.c.person == person.id)
            if row.person != person.id and not db.execute(delete(joiners).where(*own)).rowcount:
                raise ForbiddenError("only its maker can withdraw it")
            if row.game:
                raise ConflictError("it has been taken up already")
            db.execute(delete(seeks).where(seeks.c.id == seek, seeks.c.person == person.id))
        self._pubsub.publish(f"seek {seek}")

    async def take_up(self, person: Person, seek: str) -> Seek:
        terms = (await run_sync(self.seek, None, seek)).terms
        check_may_play(person, terms)
        rules, lexicon = await run_sync(self._games.settle, terms)
        self._limits.spend(rate_limits.NEW_GAMES, person)
        await asyncio.shield(asyncio.wrap_future(self._lists.prepare(rules, lexicon)))
        return await run_sync(self._seat, person, seek, rules, lexicon)

    def _seat(self, person: Person | None, seek: str, rules: Rules, lexicon: Lexicon) -> Seek:
        """The game starts when the last seat is taken."""
        with self._database.reading() as db:
            levels = _found(db, seek).robots or []
        robots = []
        if levels:
            with self._database.writing() as db:
                robots = [robot_of(db, level) for level in levels]
        with self._tables.writing(f"seek {seek}") as writing:
            db, row = writing.db, _found(writing.db, seek)
            if person and row.person == person.id:
                raise InputError("this one is your own. Send its link to someone else")
            if row.game:
                if writing.get(row.game).seat_of(person) is not None:
                    return _seek(db, row, person)
                raise ConflictError("someone else has taken it up")
            terms, others = Terms.model_validate(row.terms), _joined(db, seek)
            if person and person.id not in (one.id for one in others):
                others.append(person)
                db.execute(insert(joiners).values(seek=seek, person=person.id, made=time.time()))
            if 1 + len(others) + len(robots) == terms.players:
                players = in_order_of_play(get_person(db, row.person), [*others, *robots], terms)
                table = self._games.start(writing, players, rules, lexicon, terms.rated)
                taken = {"game": table.id, "expires": time.time() + _INVITATION_SECONDS}
                db.execute(update(seeks).where(seeks.c.id == seek).values(taken))
            found = _seek(db, _found(db, seek), person)
        self._pubsub.publish(f"seek {seek}")
        for table in writing.stored:
            self._games.announced(table)
        return found

    def withdraw_for(self, word_list: str) -> None:
        """When a list is removed, nobody can take up the games that were offered with it."""
        offered = seeks.c.terms["word_list"].as_string() == word_list
        with self._database.writing() as db:
            db.execute(delete(seeks).where(offered, seeks.c.game.is_(None)))

    def forget_expired(self) -> None:
        with self._database.writing() as db:
            db.execute(delete(seeks).where(seeks.c.expires < expiry_time(db)))


def _is_open() -> Any:  # noqa: ANN401
    return seeks.c.game.is_(None) & (seeks.c.expires > time.time())


def _found(db: Connection, seek: str) -> Row[Any]:
    row = db.execute(_UNEXPIRED, {"seek": seek, "now": time.time()}).first()
    if row is None:
        raise NotFoundError("this offer of a game has been withdrawn, or has expired")
    return row


def _urgency(game: Listed) -> tuple[bool, float]:
    """Those that await you come first, and of them the one with least time left."""
    awaits = any(side.you and side.on_turn for side in game.players)
    return not awaits, (game.ends_in or 0) * awaits


def _joined(db: Connection, seek: str) -> list[Person]:
    found = select(people).join(joiners).where(joiners.c.seek == seek, ~people.c.closed)
    return [Person.of(row) for row in db.execute(found.order_by(joiners.c.made))]


def _seek(db: Connection, row: Row[Any], viewer: Person | None) -> Seek:
    terms = Terms.model_validate(row.terms)
    joined = _joined(db, row.id) if terms.players > 2 else []
    named = select(designs.c.name).where(designs.c.id == terms.design)
    return Seek(
        id=row.id,
        name=row.name,
        kind=row.kind,
        rating=None if row.kind == "guest" else round(row.rating),
        yours=viewer is not None and viewer.id == row.person,
        listed=row.listed,
        terms=terms,
        design=db.scalar(named) if terms.design else None,
        robots=row.robots or [],
        joined=[one.name for one in joined],
        you_joined=viewer is not None and any(one.id == viewer.id for one in joined),
        game=row.game,
    )
