"""How much anyone may ask for. A club shares one address, so limits go by account."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from tilewright.site.core.errors import TooManyError
from tilewright.site.core.people import Person
from tilewright.wording import pluralize

_MINUTE, _HOUR = 60, 3600
_MOST_BUCKETS = 20_000
_SLACK = 1e-6  # seconds, for rounding


@dataclass(frozen=True)
class Limit:
    what: str
    each: int
    guests: int | None = None  # all of them together
    seconds: int = 0  # in which so many are allowed, or 0 if it is of so many at once


NEW_GUESTS = Limit("new guests", 1000, seconds=_HOUR)
NEW_ACCOUNTS = Limit("new accounts", 300, seconds=_HOUR)
SIGN_INS = Limit("sign-ins", 300, seconds=_MINUTE)
WRONG_PASSWORDS = Limit("wrong passwords for this account", 10, seconds=15 * _MINUTE)
NEW_GAMES = Limit("new games", 120, 1200, _HOUR)
ACTIONS = Limit("moves", 600, seconds=_MINUTE)
REMARKS = Limit("chat messages", 30, 300, _MINUTE)
UPLOADS = Limit("saved games", 1000, 2000, _HOUR)
LOOKUPS = Limit("requests", 600, 3000, _MINUTE)
ENGINE_SECONDS = Limit("seconds of engine time", 2400, 4800, _HOUR)
SEARCHES = Limit("searches", 3, 20)
QUESTIONS = Limit("requests to the engine", 8, 30)
NEW_EVENTS = Limit("new events, rating lists and clubs", 100, seconds=_HOUR)
DESK_ACTIONS = Limit("changes to events and clubs", 3000, 6000, _MINUTE)
CLAIMS = Limit("results sent", 30, 2000, _MINUTE)
WRONG_CODES = Limit("wrong codes", 20, 1000, 15 * _MINUTE)
WORD_SEARCHES = Limit("word searches", 600, 3000, _MINUTE)
ANSWERS = Limit("answers and other steps of study", 1200, 12_000, _MINUTE)
BULK_WORDS = Limit("new quizzes, and imports, exports and comparisons of words", 600, 2000, _HOUR)
BULK_AT_ONCE = Limit("new quizzes, imports and exports", 2, 6)
CLUB_FILES = Limit("imports and exports of clubs", 200, seconds=_HOUR)
CHALLENGES = Limit("challenges at one judge's station", 120, seconds=_MINUTE)
WRONG_STATION_PASSWORDS = Limit("wrong passwords at one judge's station", 10, seconds=_MINUTE)
NEW_DESIGNS = Limit("changes to designs", 600, seconds=_HOUR)
NEW_ADDRESSES = Limit("e-mails to confirm an address", 5, seconds=_HOUR)
ADDRESSED = Limit("e-mails to confirm this address", 3, seconds=_HOUR)
TELNET_LINES = Limit("telnet connections", 5)
AUDIENCE = Limit("open event pages", 60, 3000)
CONNECTIONS = Limit("open games", 40, 1000)


class Limits:
    """Each rate is a bucket that refills evenly. Someone with no account counts as a guest."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = Lock()
        self._full_at: dict[str, float] = {}
        self._held: Counter[str] = Counter()

    def spend(self, limit: Limit, who: Person | str | None, amount: float = 1) -> None:
        shares = list(_shares(limit, who))
        for at, share in enumerate(shares):
            cost = limit.seconds * amount / share.most
            if not self._add(share.key, cost, limit.seconds - cost + _SLACK):
                for earlier in shares[:at]:
                    self._add(earlier.key, -limit.seconds * amount / earlier.most, math.inf)
                raise _refusal(limit, share, self._owed(share.key) + cost - limit.seconds)

    def check(self, limit: Limit, who: Person | str | None, amount: float = 1) -> None:
        for share in _shares(limit, who):
            wait = self._owed(share.key) - limit.seconds * (1 - amount / share.most)
            if wait > _SLACK:
                raise _refusal(limit, share, wait)

    def charge(self, limit: Limit, who: Person | str | None, amount: float) -> None:
        """For what is known only afterwards. It may leave a debt, or be a refund."""
        for share in _shares(limit, who):
            self._add(share.key, limit.seconds * amount / share.most, math.inf)

    def forgive(self, limit: Limit, who: str) -> None:
        for share in _shares(limit, who):
            self._empty(share.key)

    @contextmanager
    def holding(self, limit: Limit, who: Person | None) -> Iterator[None]:
        shares = list(_shares(limit, who))
        keys = [share.key for share in shares]
        with self._lock:
            self._held.update(keys)
            counts = [self._held[key] for key in keys]
        try:
            self._note_held(keys)
            for (key, most, whose), count in zip(shares, counts, strict=True):
                if count + self._held_elsewhere(key) > most:
                    raise TooManyError(f"too many {limit.what} at once: the limit{whose} is {most}")
            yield
        finally:
            with self._lock:
                for key in keys:
                    self._held[key] -= 1
                    if not self._held[key]:
                        del self._held[key]
            self._note_held(keys)

    def _owed(self, key: str) -> float:
        """The seconds until its bucket is full again."""
        return max(self._full_at.get(key, -math.inf) - self._clock(), 0)

    def _add(self, key: str, cost: float, room: float) -> bool:
        """Unless more than `room` is owed already."""
        with self._lock:
            now, owed = self._clock(), self._owed(key)
            if len(self._full_at) > _MOST_BUCKETS:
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
        """For other processes to see, if there are any."""


class _Share(NamedTuple):
    key: str
    most: int
    whose: str


def _shares(limit: Limit, who: Person | str | None) -> Iterator[_Share]:
    if who is not None:
        name = ascii(who) if isinstance(who, str) else who.id
        yield _Share(f"{limit.what} {name}"[:500], limit.each, "")
    if limit.guests and (who is None or (isinstance(who, Person) and who.kind == "guest")):
        yield _Share(limit.what, limit.guests, " for all guests together")


def _refusal(limit: Limit, share: _Share, wait: float) -> TooManyError:
    wait = max(wait, _SLACK)
    return TooManyError(
        f"too many {limit.what}: the limit{share.whose} is {share.most:,} in "
        f"{_in_words(limit.seconds)}. Try again in {_in_words(wait)}",
        math.ceil(wait),
    )


def _in_words(seconds: float) -> str:
    unit, size = ("second", 1) if seconds < _MINUTE else ("minute", _MINUTE)
    return pluralize(math.ceil(seconds / size), unit)
