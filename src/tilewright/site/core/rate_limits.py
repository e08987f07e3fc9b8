"""Every rate limit of the site. They count by account, since a whole club shares one address."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from tilewright.site.core.errors import RateLimitError
from tilewright.site.core.people import Person
from tilewright.wording import pluralize

_MINUTE, _HOUR = 60, 3600
_MAX_BUCKETS = 20_000
_SLACK = 1e-6  # seconds, for rounding


@dataclass(frozen=True)
class RateLimit:
    """A limit on how many things each person may do in a period, or have open at once."""

    what: str  # what is counted, as the error message names it
    each: int  # the limit for each person
    guests: int | None = None  # the limit for all guests together
    seconds: int = 0  # the period, or 0 for a limit on how many are open at once


NEW_GUESTS = RateLimit("new guests", 1000, seconds=_HOUR)
NEW_ACCOUNTS = RateLimit("new accounts", 300, seconds=_HOUR)
SIGN_INS = RateLimit("sign-ins", 300, seconds=_MINUTE)
WRONG_PASSWORDS = RateLimit("wrong passwords for this account", 10, seconds=15 * _MINUTE)
NEW_GAMES = RateLimit("new games", 120, 1200, _HOUR)
MOVES = RateLimit("moves", 600, seconds=_MINUTE)
CHAT_MESSAGES = RateLimit("chat messages", 30, 300, _MINUTE)
UPLOADS = RateLimit("saved games", 1000, 2000, _HOUR)
LOOKUPS = RateLimit("requests", 600, 3000, _MINUTE)
REPORTS = RateLimit("annotated games to print or download", 30, 120, _MINUTE)
SHARED_PAGES = RateLimit("visits to this shared game", 300, seconds=_MINUTE)
ENGINE_SECONDS = RateLimit("seconds of engine time", 2400, 4800, _HOUR)
SEARCHES = RateLimit("searches", 3, 20)
ENGINE_REQUESTS = RateLimit("requests to the engine", 8, 30)
NEW_EVENTS = RateLimit("new events, rating lists and clubs", 100, seconds=_HOUR)
DESK_ACTIONS = RateLimit("changes to events and clubs", 3000, 6000, _MINUTE)
RESULTS_SENT = RateLimit("results sent", 30, 2000, _MINUTE)
WRONG_CODES = RateLimit("wrong codes", 20, 1000, 15 * _MINUTE)
WORD_SEARCHES = RateLimit("word searches", 600, 3000, _MINUTE)
STUDY_STEPS = RateLimit("answers and other steps of study", 1200, 12_000, _MINUTE)
SLOW_WORD_REQUESTS = RateLimit(
    "new quizzes, and imports, exports and comparisons of words", 600, 2000, _HOUR
)
BULK_AT_ONCE = RateLimit("new quizzes, imports and exports", 2, 6)
CLUB_FILES = RateLimit("imports and exports of clubs", 200, seconds=_HOUR)
CHALLENGES = RateLimit("challenges at one judge's station", 120, seconds=_MINUTE)
WRONG_STATION_PASSWORDS = RateLimit("wrong passwords at one judge's station", 10, seconds=_MINUTE)
NEW_DESIGNS = RateLimit("changes to designs", 600, seconds=_HOUR)
NEW_ADDRESSES = RateLimit("e-mails to confirm an address", 5, seconds=_HOUR)
CONFIRMATIONS_TO_ADDRESS = RateLimit("e-mails to confirm this address", 3, seconds=_HOUR)
PICTURE_CHANGES = RateLimit("changes to pictures", 5000, 10_000, _HOUR)
PICTURE_UPLOADS = RateLimit("uploads of pictures", 8, 24)
DESTINATION_TRIALS = RateLimit("tries of a destination", 30, seconds=10 * _MINUTE)
PUBLISH_REQUESTS = RateLimit("requests to publish", 20, 100, _MINUTE)
OPEN_EVENT_PAGES = RateLimit("open event pages", 60, 3000)
OPEN_LIVE_BOARDS = RateLimit("open live boards", 60, 5000)
OPEN_COMMENTARIES = RateLimit("live boards and overlays that are open with a link", 100, 1000)
LIVE_REQUESTS = RateLimit("requests about live boards", 6000, 30_000, _MINUTE)
LIVE_SHEETS = RateLimit("score sheets sent for this event's live boards", 3000, seconds=_MINUTE)
OPEN_GAMES = RateLimit("open games", 40, 1000)


class RateLimiter:
    """Enforces rate limits with token buckets. Anonymous requests use the guests' shared limit."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = Lock()
        self._full_at: dict[str, float] = {}
        self._held: Counter[str] = Counter()

    def spend(self, limit: RateLimit, who: Person | str | None, amount: float = 1) -> None:
        """Count a use against a limit, or raise `RateLimitError` and count nothing."""
        buckets = list(_buckets(limit, who))
        for at, bucket in enumerate(buckets):
            cost = limit.seconds * amount / bucket.size
            if not self._add(bucket.key, cost, limit.seconds - cost + _SLACK):
                for earlier in buckets[:at]:
                    self._add(earlier.key, -limit.seconds * amount / earlier.size, math.inf)
                raise _refusal(limit, bucket, self._owed(bucket.key) + cost - limit.seconds)

    def check(self, limit: RateLimit, who: Person | str | None, amount: float = 1) -> None:
        """Raise `RateLimitError` if `spend` would, but count nothing."""
        for bucket in _buckets(limit, who):
            wait = self._owed(bucket.key) - limit.seconds * (1 - amount / bucket.size)
            if wait > _SLACK:
                raise _refusal(limit, bucket, wait)

    def charge(self, limit: RateLimit, who: Person | str | None, amount: float) -> None:
        """Count a cost that is known only afterwards, even past the limit. Below 0 it refunds."""
        for bucket in _buckets(limit, who):
            self._add(bucket.key, limit.seconds * amount / bucket.size, math.inf)

    def reset(self, limit: RateLimit, who: str) -> None:
        for bucket in _buckets(limit, who):
            self._empty(bucket.key)

    @contextmanager
    def holding(self, limit: RateLimit, who: Person | None) -> Iterator[None]:
        """Count one open thing, such as a search, during the block, or raise if at the limit."""
        buckets = list(_buckets(limit, who))
        keys = [bucket.key for bucket in buckets]
        with self._lock:
            self._held.update(keys)
            counts = [self._held[key] for key in keys]
        try:
            self._note_held(keys)
            for (key, size, whose), count in zip(buckets, counts, strict=True):
                if count + self._held_elsewhere(key) > size:
                    raise RateLimitError(
                        f"too many {limit.what} at once: the limit{whose} is {size}"
                    )
            yield
        finally:
            with self._lock:
                for key in keys:
                    self._held[key] -= 1
                    if not self._held[key]:
                        del self._held[key]
            self._note_held(keys)

    def _owed(self, key: str) -> float:
        """Return the seconds until a bucket is full again."""
        return max(self._full_at.get(key, -math.inf) - self._clock(), 0)

    def _add(self, key: str, cost: float, room: float) -> bool:
        """Add a cost to a bucket and return True, unless it needs over `room` seconds to refill."""
        with self._lock:
            now, owed = self._clock(), self._owed(key)
            if len(self._full_at) > _MAX_BUCKETS:
                self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            if owed <= room:
                self._full_at[key] = now + owed + cost
            return owed <= room

    def _empty(self, key: str) -> None:
        with self._lock:
            self._full_at.pop(key, None)

    def _held_elsewhere(self, key: str) -> int:
        return 0

    def _note_held(self, keys: Sequence[str]) -> None:
        """Tell other processes how many things are open. Only `SharedRateLimiter` does anything."""


class _Bucket(NamedTuple):
    key: str
    size: int
    whose: str


def _buckets(limit: RateLimit, who: Person | str | None) -> Iterator[_Bucket]:
    if who is not None:
        name = ascii(who) if isinstance(who, str) else who.id
        yield _Bucket(f"{limit.what} {name}"[:500], limit.each, "")
    if limit.guests and (who is None or (isinstance(who, Person) and who.kind == "guest")):
        yield _Bucket(limit.what, limit.guests, " for all guests together")


def _refusal(limit: RateLimit, bucket: _Bucket, wait: float) -> RateLimitError:
    wait = max(wait, _SLACK)
    return RateLimitError(
        f"too many {limit.what}: the limit{bucket.whose} is {bucket.size:,} in "
        f"{_in_words(limit.seconds)}. Try again in {_in_words(wait)}",
        math.ceil(wait),
    )


def _in_words(seconds: float) -> str:
    unit, size = ("second", 1) if seconds < _MINUTE else ("minute", _MINUTE)
    return pluralize(math.ceil(seconds / size), unit)
