"""The lobby, and seeks: offers of a game, either listed for anyone or private to a link."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from anyio.to_thread import run_sync
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update
from sqlalchemy.sql import ColumnElement

from tilewright.engine.levels import check_level
from tilewright.errors import InputError, NotFoundError
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.expiry import expiry_time
from tilewright.site.core.people import Person, get_person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import new_id
from tilewright.site.core.tables import people
from tilewright.site.play.game_service import MAX_LIVE_GAMES, GameService, order_players
from tilewright.site.play.ratings import get_or_create_robot
from tilewright.site.play.schemas import GameSummary, GameTerms, LobbyView, SeekView
from tilewright.site.play.summaries import SUMMARY_COLUMNS, load_summaries, undecided_seats
from tilewright.site.play.tables import games, joiners, seats, seeks
from tilewright.site.play.terms import check_may_play
from tilewright.site.workshop.tables import designs

MAX_SEEKS = 10  # for each person
_SEEK_SECONDS = 90  # a listed seek lasts this long after its maker last fetched it
_INVITATION_SECONDS = 7 * 86_400
_MAX_SEEKS_SHOWN = 50
_SEEKS = select(seeks, people.c.name, people.c.kind, people.c.rating).join(people)
_UNEXPIRED = _SEEKS.where(seeks.c.id == bindparam("seek"), seeks.c.expires > bindparam("now"))


@dataclass
class Lobby:
    """Lists seeks and live games, and starts a seek's game when its last seat is taken."""

    database: Database
    games: GameService
    pubsub: PubSub
    limiter: rate_limits.RateLimiter

    def view(self, viewer: Person | None) -> LobbyView:
        me, now = viewer.id if viewer else 0, self.games.uptime.now()
        joined = seeks.c.id.in_(select(joiners.c.seek).where(joiners.c.person == me))
        visible = _SEEKS.where(_is_open(), seeks.c.listed | (seeks.c.person == me) | joined)
        mine = select(seats.c.game).where(undecided_seats(me))
        live = select(*SUMMARY_COLUMNS).where(games.c.live)
        others = live.where(games.c.id.not_in(mine), ~games.c.paused)
        # Only a sample is sorted, since there may be a hundred thousand live games.
        sample = others.limit(200).add_columns(games.c.turn_began).subquery()
        watchable = select(sample).order_by(sample.c.turn_began.desc()).limit(12)
        yours = live.where(games.c.id.in_(mine)).order_by(games.c.made.desc())
        with self.database.reading() as db:
            order = seeks.c.person != me, ~joined, seeks.c.id
            rows = db.execute(visible.order_by(*order).limit(_MAX_SEEKS_SHOWN)).all()
            your_games = load_summaries(db, yours.limit(2 * MAX_LIVE_GAMES), viewer, now)
            return LobbyView(
                seeks=[_seek_view(db, row, viewer) for row in rows],
                your_games=sorted(your_games, key=_urgency),
                other_games=load_summaries(db, watchable, viewer),
            )

    def create_seek(
        self, person: Person, terms: GameTerms, robots: Sequence[str], is_listed: bool
    ) -> SeekView:
        """Offer a game. If robots fill all the other seats, it starts at once."""
        check_may_play(person, terms)
        if len(robots) >= terms.players:
            raise InputError(f"a game for {terms.players} has no room for so many robots")
        rules, lexicon = self.games.resolve_terms(terms)
        self.limiter.spend(rate_limits.NEW_GAMES, person)
        prepared = self.games.word_lists.prepare(rules, lexicon)
        for level in robots:
            check_level(level)
            self.games.word_lists.prepare(rules, lexicon, level)
        # The defaults are filled in, so that whoever accepts sees exactly what they will play.
        clock = () if terms.days else ("minutes", "increment", "overtime_limit")
        stated = terms.model_dump() | {name: getattr(rules, name) for name in ("challenge", *clock)}
        stated |= {"rules": terms.rule_set, "word_list": lexicon.name}
        id, lasts = new_id(), _SEEK_SECONDS if is_listed and not terms.days else _INVITATION_SECONDS
        seek = {"id": id, "person": person.id, "terms": stated, "robots": list(robots)}
        with self.database.writing(f"seeks of {person.id}") as db:
            waiting = select(func.count()).where(seeks.c.person == person.id, _is_open())
            if db.execute(waiting).scalar_one() >= MAX_SEEKS:
                raise InputError(f"you have {MAX_SEEKS} seeks and invitations. Withdraw one first")
            db.execute(insert(seeks).values(listed=is_listed, expires=time.time() + lasts, **seek))
            if len(robots) + 1 < terms.players:
                return _seek_view(db, _load_seek(db, id), person)
        prepared.result()
        return self._take_seat(None, id, rules, lexicon).model_copy(update={"yours": True})

    def get_seek(self, viewer: Person | None, seek_id: str) -> SeekView:
        """Return a seek. A seek listed in the lobby is kept from expiring when its maker asks."""
        with self.database.reading() as db:
            row = _load_seek(db, seek_id)
            seek = _seek_view(db, row, viewer)
        renewed = time.time() + _SEEK_SECONDS
        if seek.yours and seek.listed and not seek.game and row.expires < renewed - 10:
            with self.database.writing(None) as db:
                db.execute(update(seeks).filter_by(id=seek_id).values(expires=renewed))
        return seek

    async def wait_for_seek(self, viewer: Person | None, seek_id: str, seconds: float) -> SeekView:
        """Return a seek once someone takes or gives up a seat, or when the time is up."""
        with (
            self.limiter.holding(rate_limits.OPEN_GAMES, viewer),
            self.pubsub.subscribe(f"seek {seek_id}") as listener,
        ):
            seek = await run_sync(self.get_seek, viewer, seek_id)
            if seek.game or not seconds:
                return seek
            await listener.wait(seconds)
            return await run_sync(self.get_seek, viewer, seek_id)

    def withdraw_seek(self, person: Person, seek_id: str) -> None:
        """Delete the person's own seek, or give up their seat in someone else's."""
        with self.database.writing(f"seek {seek_id}") as db:
            row = _load_seek(db, seek_id)
            leave = delete(joiners).filter_by(seek=seek_id, person=person.id)
            if row.person != person.id and not db.execute(leave).rowcount:
                raise ForbiddenError("only the person who offered this game can withdraw it")
            if row.game:
                raise ConflictError("this offer has been accepted already")
            db.execute(delete(seeks).filter_by(id=seek_id, person=person.id))
        self.pubsub.publish(f"seek {seek_id}")

    async def accept_seek(self, person: Person, seek_id: str) -> SeekView:
        terms = (await run_sync(self.get_seek, None, seek_id)).terms
        check_may_play(person, terms)
        rules, lexicon = await run_sync(self.games.resolve_terms, terms)
        self.limiter.spend(rate_limits.NEW_GAMES, person)
        await asyncio.shield(asyncio.wrap_future(self.games.word_lists.prepare(rules, lexicon)))
        return await run_sync(self._take_seat, person, seek_id, rules, lexicon)

    def _take_seat(self, person: Person | None, id: str, rules: Rules, words: Lexicon) -> SeekView:
        """Add `person` (unless None) to a seek, and start its game if every seat is now taken."""
        with self.database.reading() as db:
            levels = _load_seek(db, id).robots
        robots = []
        if levels:
            with self.database.writing() as db:
                robots = [get_or_create_robot(db, level) for level in levels]
        with self.games.repository.writing(f"seek {id}") as transaction:
            db, row = transaction.db, _load_seek(transaction.db, id)
            if person and row.person == person.id:
                raise InputError("this offer is your own. Send its link to someone else")
            if row.game:
                if transaction.get(row.game).seat_of(person) is not None:
                    return _seek_view(db, row, person)
                raise ConflictError("someone else has accepted this offer")
            terms, others = GameTerms.model_validate(row.terms), _list_joiners(db, id)
            if person and person.id not in (other.id for other in others):
                others.append(person)
                db.execute(insert(joiners).values(seek=id, person=person.id, made=time.time()))
            if 1 + len(others) + len(robots) == terms.players:
                players = order_players(get_person(db, row.person), [*others, *robots], terms)
                game = self.games.start(transaction, players, rules, words, terms.rated)
                expires = time.time() + _INVITATION_SECONDS
                db.execute(update(seeks).filter_by(id=id).values(game=game.id, expires=expires))
            seek = _seek_view(db, _load_seek(db, id), person)
        self.pubsub.publish(f"seek {id}")
        for game in transaction.stored:
            self.games.on_robot_turn(game)
        return seek

    def delete_seeks_for_word_list(self, word_list: str) -> None:
        with self.database.writing() as db:
            delete_open_seeks(db, "word_list", word_list)

    def delete_expired_seeks(self) -> None:
        with self.database.writing() as db:
            db.execute(delete(seeks).where(seeks.c.expires < expiry_time(db)))


def delete_open_seeks(db: Connection, term: str, value: str) -> None:
    """Delete the open seeks that use a word list or custom board that is changed or removed."""
    named = seeks.c.terms[term].as_string() == value
    db.execute(delete(seeks).where(named, seeks.c.game.is_(None)))


def _is_open() -> ColumnElement[bool]:
    return seeks.c.game.is_(None) & (seeks.c.expires > time.time())


def _load_seek(db: Connection, seek_id: str) -> Row[Any]:
    if row := db.execute(_UNEXPIRED, {"seek": seek_id, "now": time.time()}).first():
        return row
    raise NotFoundError("this offer of a game has been withdrawn, or has expired")


def _urgency(game: GameSummary) -> tuple[bool, int]:
    """Return a sort key that puts games in which it is your turn first, by nearest deadline."""
    return (False, game.ends_in or 0) if game.is_your_turn else (True, 0)


def _list_joiners(db: Connection, seek_id: str) -> list[Person]:
    query = select(people).join(joiners).where(joiners.c.seek == seek_id, ~people.c.closed)
    return [Person.of(row) for row in db.execute(query.order_by(joiners.c.made))]


def _seek_view(db: Connection, row: Row[Any], viewer: Person | None) -> SeekView:
    terms, me = GameTerms.model_validate(row.terms), viewer.id if viewer else None
    joined = _list_joiners(db, row.id) if terms.players > 2 else []
    design_name = select(designs.c.name).where(designs.c.id == terms.design)
    return SeekView(
        id=row.id,
        name=row.name,
        kind=row.kind,
        rating=None if row.kind == "guest" else round(row.rating),
        yours=row.person == me,
        listed=row.listed,
        terms=terms,
        design=db.scalar(design_name) if terms.design else None,
        robots=row.robots or [],
        joined=[person.name for person in joined],
        you_joined=any(person.id == me for person in joined),
        game=row.game,
    )
