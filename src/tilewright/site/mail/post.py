"""Mails each turn of a game by correspondence, and makes the moves that come back."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import xxhash
from sqlalchemy import Connection, Row, insert, select, update

from tilewright.errors import AmbiguousError, InputError, MalformedError, error_source
from tilewright.game.typed_moves import parse_typed_move
from tilewright.site.core.credentials import hash_secret
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.people import get_person
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.scheduler import PeriodicJob, Scheduler
from tilewright.site.core.schemas import new_id
from tilewright.site.core.tables import people
from tilewright.site.mail.addresses import reachable, turn_off
from tilewright.site.mail.failures import LONGEST_WAIT
from tilewright.site.mail.inbox import Inbox
from tilewright.site.mail.letters import Stationery
from tilewright.site.mail.outbox import Outbox, note_bounce, post, recall
from tilewright.site.mail.replies import Order, Reply, read_reply
from tilewright.site.mail.servers import MailSettings
from tilewright.site.mail.status import MailStatus, mail_status
from tilewright.site.mail.tables import outbox, turn_tokens
from tilewright.site.play.actions import Action
from tilewright.site.play.game_repository import Tables, Writing
from tilewright.site.play.game_view import game_view
from tilewright.site.play.games import Games
from tilewright.site.play.live_game import Table
from tilewright.site.play.tables import steps
from tilewright.wording import join_names

MOST_ANSWERS = 5  # to the replies of one turn, which ends any loop with another program
_SECONDS_BETWEEN_LOOKS = 3
_SECONDS_BETWEEN_SENDINGS = 0.5


class Post:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        games: Games,
        processes: ServerProcesses,
        settings: MailSettings,
        url: str,
    ) -> None:
        self._database, self._tables, self._games = database, tables, games
        self.stationery = Stationery(url, takes_replies=settings.imap is not None)
        self.outbox = Outbox(database, processes, settings)
        self.inbox = settings.imap and Inbox(database, processes, settings.imap, self.take)
        self._chores = [
            Scheduler(
                [
                    PeriodicJob(_SECONDS_BETWEEN_SENDINGS, self.outbox.send),
                    PeriodicJob(3600, self.outbox.forget_old),
                ]
            )
        ]
        if self.inbox:
            self._chores.append(Scheduler([PeriodicJob(_SECONDS_BETWEEN_LOOKS, self.inbox.read)]))
        games.on_change = self._changed

    def start(self) -> None:
        for chores in self._chores:
            chores.start()

    def stop(self) -> None:
        """A server that does not answer is not waited for: its letters are still in the outbox."""
        self.outbox.stopping = True
        if self.inbox:
            self.inbox.stopping = True
        for chores in self._chores:
            chores.stop(2)
        if self.inbox:
            self.inbox.close()

    def status(self) -> MailStatus:
        with self._database.reading() as db:
            return mail_status(db, takes_replies=self.inbox is not None)

    def take(self, content: bytes) -> None:
        """A message with no token of ours gets no answer, since its From line proves nothing."""
        reply, id = read_reply(content), xxhash.xxh3_128_hexdigest(content)
        if reply.bounced:
            with self._database.writing("outbox") as db:
                note_bounce(db, reply.bounced)
        if reply.returned:
            self._post_again(reply, id)
        issued = select(turn_tokens).join(people).where(~people.c.closed)
        row = self._database.first(
            issued.where(turn_tokens.c.digest == hash_secret(reply.token)), {}
        )
        if row is None:
            return
        if reply.orders == (Order("stop"),):
            with self._database.writing() as db:
                to = reachable(db, row.person)
                turn_off(db, row.person)
                if to:
                    post(db, to, self.stationery.farewell(), id=id)
            return
        try:
            self._move(row, reply, id)
        except InputError as error:
            is_of_line = error.source and error.source.startswith("“")
            self._explain(row, reply.token, str(error) if is_of_line else error.cause, id)

    def _changed(self, writing: Writing, before: Table | None, table: Table) -> None:
        if before and (before.live, _awaited(before)) == (table.live, _awaited(table)):
            return
        db = writing.db
        if before:
            recall(db, outbox.c.topic == f"turn {table.id}")
        for seat in _to_tell(table):
            self._post_turn(db, table, seat)

    def _post_turn(self, db: Connection, table: Table, seat: int, id: str | None = None) -> None:
        if not (to := reachable(db, table.seats[seat].person)):
            return
        token = new_id() + new_id() if table.live else ""
        if token:
            issued = {"game": table.id, "person": to.person, "version": table.version}
            db.execute(
                insert(turn_tokens).values(digest=hash_secret(token), made=time.time(), **issued)
            )
        view = game_view(table, seat, table.turn_began, [None] * len(table.seats))
        post(db, to, self.stationery.turn(view, token, to.stopping), f"turn {table.id}", id)

    def _post_again(self, reply: Reply, id: str) -> None:
        """Write a returned letter again, to go in an hour, if its turn is still open."""
        with self._tables.writing("mail") as writing:
            db = writing.db
            row = db.execute(select(outbox).filter_by(id=reply.returned)).first()
            if not (row and row.topic):
                return
            theirs = select(outbox.c.id).filter_by(topic=row.topic, person=row.person)
            table = writing.get(row.topic.removeprefix("turn "))
            seat = table.seat_of(get_person(db, row.person))
            is_latest = not db.scalar(theirs.where(outbox.c.made > row.made))
            if table.live and is_latest and seat is not None and seat in _to_tell(table):
                self._post_turn(db, table, seat, id)
                problem = f"it was sent back with the status {reply.status}"
                later = {"due": time.time() + LONGEST_WAIT, "problem": problem}
                db.execute(update(outbox).filter_by(id=id).values(later))

    def _move(self, row: Row[Any], reply: Reply, id: str) -> None:
        with self._database.reading() as db:
            table, person = self._tables.read(db, row.game), get_person(db, row.person)
            made = select(steps.c.request).filter_by(game=row.game, number=row.version + 1)
            if table.version != row.version and (db.scalar(made) or "").endswith(id):
                return  # this very message made that move, and has been read twice
        if _awaited(table) != (table.seat_of(person), row.version):
            raise ConflictError("it answers a turn that is no longer open")
        self._games.act(person, row.game, _action(table, reply.orders), request=id)

    def _explain(self, row: Row[Any], token: str, cause: str, id: str) -> None:
        with self._tables.writing("mail") as writing:
            db, table = writing.db, writing.get(row.game)
            own = turn_tokens.c.digest == row.digest
            answers = db.scalar(select(turn_tokens.c.answers).where(own))
            if answers is None or answers >= MOST_ANSWERS or not (to := reachable(db, row.person)):
                return
            seat = table.seat_of(get_person(db, row.person))
            token = token if _awaited(table) == (seat, row.version) else ""
            view = game_view(table, seat, table.turn_began, [None] * len(table.seats))
            is_last = not token or answers + 1 == MOST_ANSWERS
            if post(
                db, to, self.stationery.refusal(view, cause, token, to.stopping, is_last), id=id
            ):
                counted = MOST_ANSWERS if is_last else answers + 1
                db.execute(update(turn_tokens).where(own).values(answers=counted))


def _awaited(table: Table) -> tuple[int, ...]:
    """The seat of the person who is to move, and the game's version."""
    waits = table.live and not table.paused and not table.robot_to_move
    return (table.state.on_turn, table.version) if waits else ()


def _to_tell(table: Table) -> Sequence[int]:
    """The seats that are sent a letter: whoever is to move, or everyone at the end."""
    return _awaited(table)[:1] if table.live else table.people_playing


def _action(table: Table, orders: tuple[Order, ...]) -> Action:
    """A later line that only looks like a play, such as an address in a signature, is ignored."""
    if not orders:
        raise MalformedError("no move was found in its text. Put the move alone on the first line")
    told = [" ".join(order).removeprefix("play").strip() for order in orders]
    with error_source(f"“{told[0]}”"):
        actions = [_action_for(table, orders[0])]
    for order in orders[1:]:
        with suppress(InputError):
            actions.append(_action_for(table, order))
    if any(action != actions[0] for action in actions) or Order("stop") in orders:
        raise AmbiguousError(f"it has more than one move: {join_names(told)}")
    return actions[0].model_copy(update={"version": table.version})


def _action_for(table: Table, order: Order) -> Action:
    position = table.state.position(open_racks=False)
    if order.kind == "play":
        try:
            return Action(action="move", move=str(parse_typed_move(order.text, position)))
        except InputError:
            if not order.text.endswith("."):  # which may end a sentence, and be no tile
                raise
            return _action_for(table, order._replace(text=order.text[:-1]))
    if order.kind == "challenge":
        return Action(action="challenge", words=order.text.replace(",", " ").split()[:8])
    if order.kind == "exchange" and not order.text:
        raise MalformedError("name the tiles to exchange, as in: exchange UVW")
    if order.kind in ("exchange", "pass"):
        return Action(action="move", move=f"-{order.text.replace(',', '')}")
    return Action(action="accept" if order.kind == "accept" else "resign")
