"""A game's chat, and each player's private notepad.

Players and spectators chat in separate rooms. Players see the spectators' room only after the game.
"""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from tilewright.errors import InputError
from tilewright.files.text import tidy
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import clean_paragraphs, to_datetime
from tilewright.site.core.tables import people
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.schemas import MAX_MESSAGE_LENGTH, ChatMessageView
from tilewright.site.play.tables import remarks, seats

MAX_MESSAGES = 2000  # in each room
_MESSAGES = (
    select(*remarks.c["id", "room", "text", "made"], people.c.name)
    .join_from(remarks, people)
    .where(remarks.c.game == bindparam("game"), remarks.c.id > bindparam("after"))
    .where(remarks.c.room.in_(bindparam("rooms", expanding=True)))
    .order_by(remarks.c.id)
)


def chat_topic(game_id: str) -> str:
    return f"chat {game_id}"


@dataclass
class ChatService:
    """Reads and writes chat messages and notepads."""

    database: Database
    repository: GameRepository
    pubsub: PubSub
    limiter: rate_limits.RateLimiter

    def list_messages(
        self, viewer: Person | None, game_id: str, after: int = 0
    ) -> list[ChatMessageView]:
        """Return the chat messages that the viewer may read, starting after the id `after`."""
        with self.database.reading() as db:
            game = self.repository.read(db, game_id)
            rooms = [_room(game, viewer)] if game.live else [_room(game, viewer), "spectators"]
            rows = db.execute(_MESSAGES, {"game": game_id, "rooms": rooms, "after": after})
            messages = (row._asdict() | {"made": to_datetime(row.made)} for row in rows)
            return [ChatMessageView.model_validate(message) for message in messages]

    def send_message(self, person: Person, game_id: str, text: str) -> None:
        if len(text) > MAX_MESSAGE_LENGTH:
            raise InputError(f"a message has at most {MAX_MESSAGE_LENGTH} characters")
        if not (text := tidy(text)):
            raise InputError("the message is empty")
        self.limiter.spend(rate_limits.CHAT_MESSAGES, person)
        with self.database.writing(chat_topic(game_id)) as db:
            room = {"game": game_id, "room": _room(self.repository.read(db, game_id), person)}
            count = select(func.count()).select_from(remarks).filter_by(**room)
            if db.execute(count).scalar_one() >= MAX_MESSAGES:
                raise InputError(f"this chat is full, at {MAX_MESSAGES:,} messages")
            message = {"person": person.id, "text": text, "made": time.time()}
            db.execute(insert(remarks).values(**room, **message))
        self.pubsub.publish(chat_topic(game_id))

    def read_notepad(self, person: Person, game_id: str) -> str:
        with self.database.reading() as db:
            return str(db.scalar(select(seats.c.notepad).where(self._seat(db, person, game_id))))

    def write_notepad(self, person: Person, game_id: str, text: str) -> None:
        self.limiter.spend(rate_limits.LOOKUPS, person)
        with self.database.writing(None) as db:
            seat = self._seat(db, person, game_id)
            db.execute(update(seats).where(seat).values(notepad=clean_paragraphs(text)))

    def _seat(self, db: Connection, person: Person, game_id: str) -> ColumnElement[bool]:
        if (seat := self.repository.read(db, game_id).seat_of(person)) is None:
            raise ForbiddenError("only the players of a game have a notepad")
        return (seats.c.game == game_id) & (seats.c.seat == seat)


def _room(game: LiveGame, person: Person | None) -> str:
    return "spectators" if game.seat_of(person) is None else "players"
