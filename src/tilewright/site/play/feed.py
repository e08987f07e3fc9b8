"""Streams a game's changes and chat to a viewer, for sockets and long polling."""

import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from random import uniform

import anyio
from anyio.to_thread import run_sync

from tilewright.site.core import credentials, rate_limits
from tilewright.site.core.errors import NotSignedInError
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.play.chat import ChatService, chat_topic
from tilewright.site.play.game_repository import game_topic
from tilewright.site.play.game_service import GameService
from tilewright.site.play.schemas import GameUpdate, GameView

HEARTBEAT_SECONDS = 10  # a client that hears nothing for longer knows that its connection is lost
_RECHECK_SECONDS = 120  # the database is read at least this often, in case a notice was missed
_BATCH_SIZE = 250
_Identify = Callable[[], Person | None]


@dataclass
class GameFeed:
    games: GameService
    chat: ChatService
    pubsub: PubSub
    limiter: rate_limits.RateLimiter

    async def follow(
        self, viewer: Person | None, game_id: str, identify: _Identify, *, with_chat: bool = True
    ) -> AsyncGenerator[GameUpdate | None]:
        """Yield the game now and after each change, and None as a heartbeat in between.

        `identify` checks that the viewer is still signed in. It is called from time to time, and
        whenever their sessions or tokens change.
        """
        repository, keys_topic = self.games.repository, credentials.credentials_topic(viewer or 0)
        topic, messages_topic = game_topic(game_id), chat_topic(game_id)
        sent: set[int] = set()
        was_live = True

        def recheck() -> GameView:
            if viewer and getattr(identify(), "id", None) != viewer.id:
                raise NotSignedInError("you have been signed out")
            return self.games.view(viewer, game_id)

        with (
            self.limiter.holding(rate_limits.OPEN_GAMES, viewer),
            self.pubsub.subscribe(topic, messages_topic, keys_topic) as listener,
        ):
            notices, recheck_at = {messages_topic: 0}, 0.0
            while not self.pubsub.closed:
                cached = repository.cached(game_id, notices.get(topic, 0))
                if keys_topic not in notices and time.monotonic() < recheck_at:
                    # The cache lacks at most a turn or two from another process, so this is quick.
                    view = self.games.view_of(viewer, cached or repository.get(game_id))
                else:
                    # Use a thread only if the game is not cached, and so must be replayed.
                    view = recheck() if cached else await run_sync(recheck)
                    recheck_at = time.monotonic() + _RECHECK_SECONDS * uniform(0.5, 1)
                messages = []
                if with_chat and (messages_topic in notices or was_live != view.live):
                    after = max(sent, default=0) if was_live == view.live else 0
                    messages = self.chat.list_messages(viewer, game_id, after)
                yield GameUpdate(game=view, chat=[x for x in messages if x.id not in sent])
                sent, was_live = sent | {message.id for message in messages}, view.live
                while not (notices := await listener.wait(HEARTBEAT_SECONDS)):
                    if time.monotonic() >= recheck_at or not self.games.is_view_current(view):
                        break
                    yield None

    async def wait_for_change(
        self, viewer: Person | None, game_id: str, identify: _Identify, after: int, seconds: float
    ) -> GameView:
        """Return the game once its revision is above `after`, or as it is when the time is up."""
        async with aclosing(self.follow(viewer, game_id, identify, with_chat=False)) as updates:
            with anyio.move_on_after(seconds):
                async for update in updates:
                    if update and update.game.revision > after:
                        return update.game
        return await run_sync(self.games.view, await run_sync(identify), game_id)

    def poll_other_processes(self) -> None:
        """Check the games being followed for players and changes that only other processes saw."""
        repository, followed = self.games.repository, self.pubsub.subscribed_topics(game_topic(""))
        for start in range(0, len(followed), _BATCH_SIZE):
            batch = followed[start : start + _BATCH_SIZE]
            self.games.presence.load_shared(batch)
            for game_id, revision in repository.revisions(batch):
                if repository.cached(game_id, 0) and not repository.cached(game_id, revision):
                    self.pubsub.publish_locally(game_topic(game_id), revision)
