"""Mails each turn of a game by correspondence, and makes the moves that come back as replies."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import xxhash
from sqlalchemy import Connection, Row, func, insert, select, update

from tilewright.errors import AmbiguousError, InputError, MalformedError
from tilewright.game.typed_moves import parse_typed_move
from tilewright.site.core.credentials import hash_secret
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.people import get_person
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.scheduler import PeriodicJob, Scheduler
from tilewright.site.core.schemas import new_id
from tilewright.site.core.settings import read_setting
from tilewright.site.core.tables import people
from tilewright.site.mail.addresses import find_active_address, turn_mail_off
from tilewright.site.mail.email_templates import EmailTemplates
from tilewright.site.mail.failures import MAX_RETRY_WAIT
from tilewright.site.mail.inbox import READING_PROBLEM, Inbox
from tilewright.site.mail.outbox import Outbox, delete_unsent, mark_bounced, queue_email
from tilewright.site.mail.replies import EmailReply, ReplyCommand, parse_reply
from tilewright.site.mail.schemas import MailStatus
from tilewright.site.mail.servers import MailSettings
from tilewright.site.mail.tables import outbox, turn_tokens
from tilewright.site.play.game_service import GameService
from tilewright.site.play.game_view import game_view
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.schemas import GameActionRequest, GameView
from tilewright.site.play.tables import steps
from tilewright.wording import join_names

MAX_REJECTIONS = 5  # for each turn, so that an auto-responder cannot cause an endless loop
_POLL_SECONDS = 3
_SEND_SECONDS = 0.5
_STOP = ReplyCommand("stop")


class MailService:
    """Runs play by e-mail. Sending and fetching each have a thread, so neither delays the other."""

    def __init__(
        self, games: GameService, processes: ServerProcesses, settings: MailSettings, url: str
    ) -> None:
        self._games, self._repository = games, games.repository
        self._database = database = games.repository.database
        self.templates = EmailTemplates(url, takes_replies=settings.imap is not None)
        self.outbox = Outbox(database, processes, settings)
        self.inbox = settings.imap and Inbox(database, processes, settings.imap, self.receive)
        sending = PeriodicJob(_SEND_SECONDS, self.outbox.send)
        self._schedulers = [Scheduler([sending, PeriodicJob(3600, self.outbox.delete_old)])]
        if self.inbox:
            self._schedulers.append(Scheduler([PeriodicJob(_POLL_SECONDS, self.inbox.read)]))
        games.on_correspondence_change = self._on_game_change

    def start(self) -> None:
        for scheduler in self._schedulers:
            scheduler.start()

    def stop(self) -> None:
        """Stop without waiting long for a mail server. Unsent e-mails stay in the outbox."""
        self.outbox.stopping = True
        if self.inbox:
            self.inbox.stopping = True
        for scheduler in self._schedulers:
            scheduler.stop(2)
        if self.inbox:
            self.inbox.close()

    def status(self) -> MailStatus:
        failed = outbox.c.due.is_not(None), outbox.c.problem.is_not(None)
        newest = select(outbox.c.problem).where(*failed).order_by(outbox.c.made.desc()).limit(1)
        with self._database.reading() as db:
            return MailStatus(
                held_up=db.execute(select(func.count()).where(*failed)).scalar_one(),
                sending_problem=db.scalar(newest) or "",
                reading_problem=read_setting(db, READING_PROBLEM, "") if self.inbox else "",
            )

    def receive(self, content: bytes) -> None:
        """Act on an e-mail. Ignore a reply with no valid token, since senders can be forged."""
        # The hash identifies the message, so that reading it twice has no further effect.
        reply, id = parse_reply(content), xxhash.xxh3_128_hexdigest(content)
        if reply.bounced:
            with self._database.writing("outbox") as db:
                mark_bounced(db, reply.bounced)
        if reply.returned:
            self._resend(reply, id)
        issued = select(turn_tokens).filter_by(digest=hash_secret(reply.token))
        row = self._database.first(issued.join(people).where(~people.c.closed), {})
        if row is None:
            return
        if reply.commands == (_STOP,):
            with self._database.writing() as db:
                to = find_active_address(db, row.person)
                turn_mail_off(db, row.person)
                if to:
                    queue_email(db, to, self.templates.unsubscribed(), id=id)
            return
        try:
            self._make_move(row, reply, id)
        except InputError as error:
            self._reject(row, reply.token, error.cause, id)

    def _on_game_change(self, db: Connection, before: LiveGame | None, game: LiveGame) -> None:
        if before and (before.live, _open_turn(before)) == (game.live, _open_turn(game)):
            return
        if before:
            delete_unsent(db, outbox.c.topic == f"turn {game.id}")
        for seat in _seats_to_notify(game):
            self._queue_turn(db, game, seat)

    def _queue_turn(self, db: Connection, game: LiveGame, seat: int, id: str | None = None) -> None:
        if not (to := find_active_address(db, game.seats[seat].person)):
            return
        token = new_id() + new_id() if game.live else ""
        if token:
            turn = insert(turn_tokens).values(game=game.id, person=to.person, version=game.version)
            db.execute(turn.values(digest=hash_secret(token), made=time.time()))
        email = self.templates.turn(_view_at_turn_start(game, seat), token, to.stopping)
        queue_email(db, to, email, f"turn {game.id}", id)

    def _resend(self, reply: EmailReply, id: str) -> None:
        """Resend in an hour a turn's e-mail that bounced, if the player has still to move."""
        with self._repository.writing("mail") as transaction:
            db = transaction.db
            row = db.execute(select(outbox).filter_by(id=reply.returned)).first()
            if not (row and row.topic):
                return
            theirs = select(outbox.c.id).filter_by(topic=row.topic, person=row.person)
            game = transaction.get(row.topic.removeprefix("turn "))
            seat = game.seat_of(get_person(db, row.person))
            is_latest = not db.scalar(theirs.where(outbox.c.made > row.made))
            if game.live and is_latest and seat is not None and seat in _seats_to_notify(game):
                self._queue_turn(db, game, seat, id)
                problem = f"it was sent back with the status {reply.status}"
                later = {"due": time.time() + MAX_RETRY_WAIT, "problem": problem}
                db.execute(update(outbox).filter_by(id=id).values(later))

    def _make_move(self, token_row: Row[Any], reply: EmailReply, id: str) -> None:
        game_id, version = token_row.game, token_row.version
        with self._database.reading() as db:
            game, person = self._repository.read(db, game_id), get_person(db, token_row.person)
            next_step = select(steps.c.request).filter_by(game=game_id, number=version + 1)
            if game.version != version and (db.scalar(next_step) or "").endswith(id):
                return  # this same message made that move, and has been read twice
        if _open_turn(game) != (game.seat_of(person), version):
            raise ConflictError("it answers a turn that is no longer open")
        self._games.act(person, game_id, _choose_action(game, reply.commands), key=id)

    def _reject(self, token_row: Row[Any], token: str, cause: str, id: str) -> None:
        """Tell a player why their reply made no move, unless they have been told too often."""
        with self._repository.writing("mail") as transaction:
            db, game = transaction.db, transaction.get(token_row.game)
            this_token = turn_tokens.c.digest == token_row.digest
            answers = db.scalar(select(turn_tokens.c.answers).where(this_token))
            to = find_active_address(db, token_row.person)
            if answers is None or answers >= MAX_REJECTIONS or not to:
                return
            seat = game.seat_of(get_person(db, token_row.person))
            token = token if _open_turn(game) == (seat, token_row.version) else ""
            answers = answers + 1 if token else MAX_REJECTIONS
            view, is_last = _view_at_turn_start(game, seat), answers == MAX_REJECTIONS
            email = self.templates.rejection(view, cause, token, to.stopping, is_last)
            if queue_email(db, to, email, id=id):
                db.execute(update(turn_tokens).where(this_token).values(answers=answers))


def _view_at_turn_start(game: LiveGame, seat: int | None) -> GameView:
    return game_view(game, seat, game.turn_began, [None] * len(game.seats))


def _open_turn(game: LiveGame) -> tuple[int, ...]:
    """Return the seat on turn and the game's version, or nothing unless a person is to move."""
    waits = game.live and not game.paused and not game.robot_to_move
    return (game.state.on_turn, game.version) if waits else ()


def _seats_to_notify(game: LiveGame) -> Sequence[int]:
    """Return the seat of the person who is to move or, once the game is over, of every person."""
    return _open_turn(game)[:1] if game.live else game.human_seats


def _choose_action(game: LiveGame, commands: tuple[ReplyCommand, ...]) -> GameActionRequest:
    """Return the action that a reply's first command asks for, unless a later one contradicts it.

    A later line that only looks like a play, such as a street address in a signature, is ignored.
    """
    if not commands:
        raise MalformedError("no move was found in its text. Put the move alone on the first line")
    lines = [x.text if x.kind == "play" else f"{x.kind} {x.text}".strip() for x in commands]
    try:
        actions = [_to_action(game, commands[0])]
    except InputError as error:
        raise MalformedError(f"“{lines[0]}”: {error.cause}") from None
    for command in commands[1:]:
        with suppress(InputError):
            actions.append(_to_action(game, command))
    if any(action != actions[0] for action in actions) or _STOP in commands:
        raise AmbiguousError(f"it has more than one move: {join_names(lines)}")
    return actions[0].model_copy(update={"version": game.version})


def _to_action(game: LiveGame, command: ReplyCommand) -> GameActionRequest:
    kind, text = command
    if kind == "play":
        try:
            move = parse_typed_move(text, game.state.position(open_racks=False))
            return GameActionRequest(action="move", move=str(move))
        except InputError:
            if not text.endswith("."):  # "." may mean a tile played through, or end a sentence
                raise
            return _to_action(game, ReplyCommand(kind, text[:-1]))
    if kind == "challenge":
        return GameActionRequest(action="challenge", words=text.replace(",", " ").split()[:8])
    if kind == "exchange" and not text:
        raise MalformedError("name the tiles to exchange, as in: exchange UVW")
    if kind in ("exchange", "pass"):
        return GameActionRequest(action="move", move=f"-{text.replace(',', '')}")
    return GameActionRequest(action="accept" if kind == "accept" else "resign")
