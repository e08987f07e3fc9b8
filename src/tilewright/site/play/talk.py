"""Chat, and each player's notepad.

The players have a room of their own. They hear the spectators only once the game is over.
"""

import time
from datetime import datetime
from typing import Literal

from sqlalchemy import bindparam, func, insert, select, update

from tilewright.errors import InputError
from tilewright.files.text import tidy
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import View, clean_paragraphs, to_datetime
from tilewright.site.core.tables import people
from tilewright.site.play.game_repository import Tables
from tilewright.site.play.live_game import Table
from tilewright.site.play.tables import remarks, seats

MOST_REMARKS = 2000  # in one room
LONGEST_REMARK = 500
_HEARD = (
    select(remarks, people.c.name)
    .join(people)
    .where(remarks.c.game == bindparam("game"), remarks.c.id > bindparam("after"))
    .where(remarks.c.room.in_(bindparam("rooms", expanding=True)))
    .order_by(remarks.c.id)
)


class Remark(View):
    id: int
    name: str
    room: Literal["players", "spectators"]
    text: str
    made: datetime


def topic_of(game: str) -> str:
    return f"chat {game}"


class Talk:
    def __init__(
        self, database: Database, tables: Tables, pubsub: PubSub, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._tables, self._pubsub, self._limits = database, tables, pubsub, allowed

    def remarks(self, viewer: Person | None, game: str, after: int = 0) -> list[Remark]:
        with self._database.reading() as db:
            table = self._tables.read(db, game)
            rooms = {_room(table, viewer), *["spectators"] * (not table.live)}
            return [
                Remark(id=x.id, name=x.name, room=x.room, text=x.text, made=to_datetime(x.made))
                for x in db.execute(_HEARD, {"game": game, "rooms": [*rooms], "after": after})
            ]

    def say(self, person: Person, game: str, text: str) -> None:
        if len(text) > LONGEST_REMARK:
            raise InputError(f"a remark has at most {LONGEST_REMARK} characters")
        if not (text := tidy(text)):
            raise InputError("the message is empty")
        self._limits.spend(rate_limits.CHAT_MESSAGES, person)
        with self._database.writing(topic_of(game)) as db:
            room = _room(self._tables.read(db, game), person)
            in_room = select(func.count()).where(remarks.c.game == game, remarks.c.room == room)
            if db.execute(in_room).one()[0] >= MOST_REMARKS:
                raise InputError(f"this chat is full, at {MOST_REMARKS:,} messages")
            said = {"game": game, "person": person.id, "room": room, "text": text}
            db.execute(insert(remarks).values(made=time.time(), **said))
        self._pubsub.publish(topic_of(game))

    def notepad(self, person: Person, game: str) -> str:
        with self._database.reading() as db:
            seat = _seat(self._tables.read(db, game), person)
            page = select(seats.c.notepad).where(seats.c.game == game, seats.c.seat == seat)
            return str(db.scalar(page))

    def write_notepad(self, person: Person, game: str, text: str) -> None:
        self._limits.spend(rate_limits.LOOKUPS, person)
        with self._database.writing(None) as db:
            seat = _seat(self._tables.read(db, game), person)
            page = update(seats).where(seats.c.game == game, seats.c.seat == seat)
            db.execute(page.values(notepad=clean_paragraphs(text)))


def _room(table: Table, person: Person | None) -> str:
    return "spectators" if table.seat_of(person) is None else "players"


def _seat(table: Table, person: Person) -> int:
    if (seat := table.seat_of(person)) is None:
        raise ForbiddenError("only the players of a game have a notepad")
    return seat
