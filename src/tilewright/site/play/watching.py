"""Follows a game for one viewer, for as long as they are who they were."""

import time
from collections.abc import AsyncGenerator, Callable
from random import uniform

import anyio
from anyio.to_thread import run_sync

from tilewright.site.core import credentials, rate_limits
from tilewright.site.core.errors import NotSignedInError
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import View
from tilewright.site.play import talk
from tilewright.site.play.game_repository import Tables, topic_of
from tilewright.site.play.game_view import GameView
from tilewright.site.play.games import Games
from tilewright.site.play.presence import Presence

PULSE = 10  # the most seconds between two pieces of news, by which a client knows that it is live
_AT_ONCE = 250
_RECHECK = 120  # and between two looks at the database, in case a hint was missed


class News(View):
    game: GameView
    chat: list[talk.Remark]  # only what is new


class Watching:
    def __init__(
        self,
        tables: Tables,
        games: Games,
        chat: talk.Talk,
        pubsub: PubSub,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._tables, self._games, self._chat = tables, games, chat
        self._pubsub, self._limits = pubsub, allowed

    async def follow(
        self,
        viewer: Person | None,
        game: str,
        identify: Callable[[], Person | None],
        *,
        with_chat: bool = True,
    ) -> AsyncGenerator[News | None]:
        """None is a pulse, with nothing new. `identify` is asked again now and then, and whenever
        the viewer's keys change."""
        topic, chat_topic = topic_of(game), talk.topic_of(game)
        keys_topic = credentials.credentials_topic(viewer or 0)
        heard: set[int] = set()
        was_live = True

        def look_again() -> GameView:
            if viewer and getattr(identify(), "id", None) != viewer.id:
                raise NotSignedInError("you have been signed out")
            return self._games.view(viewer, game)

        with (
            self._limits.holding(rate_limits.OPEN_GAMES, viewer),
            self._pubsub.subscribe(topic, chat_topic, keys_topic) as listener,
        ):
            hints, next_look = {chat_topic: 0}, 0.0
            while not self._pubsub.closed:
                table = self._tables.cached(game, hints.get(topic, 0))
                if keys_topic not in hints and time.monotonic() < next_look:
                    table = table or self._tables.get(game)  # a step or two, from another process
                    view = self._games.view_of(viewer, table)
                else:
                    # A few reads by index cost less than the queue for a thread; a replay does not.
                    view = look_again() if table else await run_sync(look_again)
                    next_look = time.monotonic() + _RECHECK * uniform(0.5, 1)
                said = []
                if with_chat and (chat_topic in hints or was_live != view.live):
                    after = max(heard, default=0) if was_live == view.live else 0
                    said = self._chat.remarks(viewer, game, after)
                yield News(game=view, chat=[remark for remark in said if remark.id not in heard])
                heard, was_live = heard | {remark.id for remark in said}, view.live
                while not (hints := await listener.wait(PULSE)) and time.monotonic() < next_look:
                    if not self._games.is_as_seen(view):
                        break
                    yield None

    def catch_up(self, presence: Presence) -> None:
        """With the other processes: who has been at the games that are followed here, and any
        change whose hint was lost."""
        followed = self._pubsub.subscribed_topics(topic_of(""))
        for start in range(0, len(followed), _AT_ONCE):
            some = followed[start : start + _AT_ONCE]
            presence.hear_of(some)
            for game, revision in self._tables.revisions(some):
                if self._tables.cached(game, 0) and not self._tables.cached(game, revision):
                    self._pubsub.publish_locally(topic_of(game), revision)

    async def next_change(
        self,
        viewer: Person | None,
        game: str,
        identify: Callable[[], Person | None],
        revision: int,
        seconds: float,
    ) -> GameView:
        """The game once it is past this revision, or as it stands when the time is up."""
        news = self.follow(viewer, game, identify, with_chat=False)
        try:
            with anyio.move_on_after(seconds):
                async for piece in news:
                    if piece and piece.game.revision > revision:
                        return piece.game
        finally:
            await news.aclose()
        return await run_sync(self._games.view, await run_sync(identify), game)
