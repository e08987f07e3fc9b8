"""Seeks, which anyone may take up from the home page, and invitations, which need their link."""

import asyncio
import time
from typing import Any

from anyio.to_thread import run_sync
from sqlalchemy import Connection, Row, delete, func, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.services import limits
from tilewright.services.accounts.people import Kind, Person, by_id
from tilewright.services.hub import Hub
from tilewright.services.listings import COLUMNS, Listed, listed
from tilewright.services.play.games import MOST_LIVE_GAMES, Games, in_order_of_play
from tilewright.services.play.terms import Terms, check_may_play, settle
from tilewright.services.refusals import ConflictError, ForbiddenError
from tilewright.services.shapes import View, new_id
from tilewright.services.tables import Tables
from tilewright.services.word_lists import WordLists
from tilewright.store.database import Database
from tilewright.store.tables import games, people, seats, seeks

MOST_SEEKS = 10  # of one person
_SEEK_SECONDS = 90  # from when its maker last asked after it
_INVITATION_SECONDS = 7 * 86_400
_MOST_SHOWN = 50
_SEEKS = select(seeks, people.c.name, people.c.kind, people.c.rating).join(people)


class Seek(View):
    id: str
    name: str
    kind: Kind
    rating: int | None
    yours: bool
    listed: bool
    terms: Terms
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
        lists: WordLists,
        hub: Hub,
        allowed: limits.Limits,
    ) -> None:
        self._database, self._tables, self._games = database, tables, played
        self._lists, self._hub, self._limits = lists, hub, allowed

    def view(self, viewer: Person | None) -> LobbyView:
        me = viewer.id if viewer else 0
        mine = select(seats.c.seat).where(seats.c.game == games.c.id, seats.c.person == me).exists()
        live = select(*COLUMNS).where(games.c.live)
        visible = _SEEKS.where(_is_open(), seeks.c.listed | (seeks.c.person == me))
        watchable = live.where(~mine, ~games.c.paused).order_by(games.c.turn_began.desc())
        with self._database.reading() as db:
            found = db.execute(
                visible.order_by(seeks.c.person != me, seeks.c.id).limit(_MOST_SHOWN)
            )
            yours = live.where(mine).order_by(games.c.made.desc()).limit(2 * MOST_LIVE_GAMES)
            return LobbyView(
                seeks=[_seek(row, viewer) for row in found],
                your_games=listed(db, yours, viewer),
                other_games=listed(db, watchable.limit(12), viewer),
            )

    def offer(self, person: Person, terms: Terms, *, is_listed: bool) -> Seek:
        check_may_play(person, terms)
        rules, lexicon = settle(terms)
        self._limits.spend(limits.NEW_GAMES, person)
        self._lists.prepare(rules, lexicon)
        # Spelled out, so that whoever takes it up sees just what they will play under.
        settings = ("challenge", "minutes", "increment", "overtime_limit")
        stated = terms.model_dump() | {name: getattr(rules, name) for name in settings}
        seek = {"id": new_id(), "person": person.id, "terms": stated | {"word_list": lexicon.name}}
        expires = time.time() + (_SEEK_SECONDS if is_listed else _INVITATION_SECONDS)
        with self._database.writing() as db:
            waiting = select(func.count()).where(seeks.c.person == person.id, _is_open())
            if db.execute(waiting).one()[0] >= MOST_SEEKS:
                raise InputError(f"you have {MOST_SEEKS} seeks and invitations. Withdraw one first")
            db.execute(insert(seeks).values(listed=is_listed, expires=expires, **seek))
            return _seek(_found(db, str(seek["id"])), person)

    def seek(self, viewer: Person | None, seek: str) -> Seek:
        """Its maker keeps it on the list by asking."""
        with self._database.reading() as db:
            row = _found(db, seek)
        fading = row.listed and not row.game and row.expires < time.time() + _SEEK_SECONDS - 10
        if fading and viewer and viewer.id == row.person:
            with self._database.writing() as db:
                renewed = time.time() + _SEEK_SECONDS
                db.execute(update(seeks).where(seeks.c.id == seek).values(expires=renewed))
        return _seek(row, viewer)

    async def when_taken(self, viewer: Person | None, seek: str, seconds: float) -> Seek:
        with (
            self._limits.holding(limits.CONNECTIONS, viewer),
            self._hub.listening(f"seek {seek}") as listener,
        ):
            found = await run_sync(self.seek, viewer, seek)
            if found.game or not seconds:
                return found
            await listener.wait(seconds)
            return await run_sync(self.seek, viewer, seek)

    def withdraw(self, person: Person, seek: str) -> None:
        with self._database.writing() as db:
            row = _found(db, seek)
            if row.person != person.id:
                raise ForbiddenError("only its maker can withdraw it")
            if row.game:
                raise ConflictError("it has been taken up already")
            db.execute(delete(seeks).where(seeks.c.id == seek))
        self._hub.publish(f"seek {seek}")

    async def take_up(self, person: Person, seek: str) -> Seek:
        terms = (await run_sync(self.seek, None, seek)).terms
        check_may_play(person, terms)
        rules, lexicon = await run_sync(settle, terms)
        self._limits.spend(limits.NEW_GAMES, person)
        await asyncio.shield(asyncio.wrap_future(self._lists.prepare(rules, lexicon)))
        return await run_sync(self._start, person, seek, terms, rules, lexicon)

    def _start(
        self, person: Person, seek: str, terms: Terms, rules: Rules, lexicon: Lexicon
    ) -> Seek:
        with self._tables.writing() as writing:
            row = _found(writing.db, seek)
            if row.person == person.id:
                raise InputError("this one is your own. Send its link to someone else")
            if row.game:
                if writing.get(row.game).seat_of(person) is not None:
                    return _seek(row, person)
                raise ConflictError("someone else has taken it up")
            players = in_order_of_play(by_id(writing.db, row.person), person, terms)
            table = self._games.start(writing, players, rules, lexicon, terms.rated)
            taken = {"game": table.id, "expires": time.time() + _INVITATION_SECONDS}
            writing.db.execute(update(seeks).where(seeks.c.id == seek).values(taken))
            row = _found(writing.db, seek)
        self._hub.publish(f"seek {seek}")
        return _seek(row, person)

    def withdraw_for(self, word_list: str) -> None:
        """When a list is removed, nobody can take up the games that were offered with it."""
        offered = seeks.c.terms["word_list"].as_string() == word_list
        with self._database.writing() as db:
            db.execute(delete(seeks).where(offered, seeks.c.game.is_(None)))

    def forget_expired(self) -> None:
        with self._database.writing() as db:
            db.execute(delete(seeks).where(seeks.c.expires < time.time()))


def _is_open() -> Any:  # noqa: ANN401
    return seeks.c.game.is_(None) & (seeks.c.expires > time.time())


def _found(db: Connection, seek: str) -> Row[Any]:
    row = db.execute(_SEEKS.where(seeks.c.id == seek, seeks.c.expires > time.time())).first()
    if row is None:
        raise NotFoundError("this offer of a game has been withdrawn, or has expired")
    return row


def _seek(row: Row[Any], viewer: Person | None) -> Seek:
    return Seek(
        id=row.id,
        name=row.name,
        kind=row.kind,
        rating=None if row.kind == "guest" else round(row.rating),
        yours=viewer is not None and viewer.id == row.person,
        listed=row.listed,
        terms=Terms.model_validate(row.terms),
        game=row.game,
    )
