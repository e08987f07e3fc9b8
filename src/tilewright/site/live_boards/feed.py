"""Streams a live board to its viewers. Each view is made once, however many are watching."""

import asyncio
import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tilewright.site.core import rate_limits
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.web.thread_pools import LIVE_POOL
from tilewright.site.live_boards.viewing import LiveViewing
from tilewright.site.play.feed import HEARTBEAT_SECONDS
from tilewright.site.tournaments.attachments import files_topic
from tilewright.site.tournaments.store import topic_of


class _Address(NamedTuple):
    event: str
    board: str
    key: str


@dataclass
class _Channel:
    """The latest view at one address. `news` is set, and replaced, to wake its viewers."""

    viewers: int = 0
    json: str = ""
    error: Exception | None = None
    news: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None

    def wake_viewers(self) -> None:
        news, self.news = self.news, asyncio.Event()
        news.set()


@dataclass(eq=False)
class LiveFeed:
    _viewing: LiveViewing
    _pubsub: PubSub
    _limits: rate_limits.RateLimiter

    def __post_init__(self) -> None:
        self._channels: dict[_Address, _Channel] = {}

    async def follow(
        self, viewer: Person | None, event: str, board: str, key: str
    ) -> AsyncGenerator[str | None]:
        """Yield a board's JSON now and whenever it changes, and None as a heartbeat in between."""
        # A crowd must not shut out the stream, so those with a key are counted apart from it.
        limit = rate_limits.OPEN_COMMENTARIES if key else rate_limits.OPEN_LIVE_BOARDS
        with (
            self._limits.holding(limit, viewer),
            self._join(_Address(event, board, key)) as channel,
        ):
            sent = ""
            while not self._pubsub.closed:
                news, latest = channel.news, channel.json
                if channel.error:
                    raise channel.error
                if latest:
                    yield None if latest is sent else latest
                sent = latest
                await news.wait()

    @contextmanager
    def _join(self, address: _Address) -> Iterator[_Channel]:
        channel = self._channels.get(address)
        if channel is None or channel.error:
            channel = self._channels[address] = _Channel()
            channel.task = asyncio.create_task(self._keep_current(address, channel))
        channel.viewers += 1
        try:
            yield channel
        finally:
            channel.viewers -= 1
            if not channel.viewers and channel.task:
                channel.task.cancel()
                if self._channels.get(address) is channel:
                    del self._channels[address]

    async def _keep_current(self, address: _Address, channel: _Channel) -> None:
        """Wake viewers only for a change that they can see, so that not even its time leaks."""
        topics, heartbeat = (files_topic(address.event), topic_of(address.event, "revision")), 0.0
        try:
            with self._pubsub.subscribe(*topics) as listener:
                while not self._pubsub.closed:
                    json = (await LIVE_POOL.run(partial(self._viewing.board, *address))).json
                    if json != channel.json or time.monotonic() >= heartbeat:
                        channel.json = channel.json if json == channel.json else json
                        heartbeat = time.monotonic() + HEARTBEAT_SECONDS
                        channel.wake_viewers()
                    await listener.wait(max(heartbeat - time.monotonic(), 0.01))
        except Exception as error:
            channel.error = error
        finally:
            channel.wake_viewers()
