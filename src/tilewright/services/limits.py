"""How much anyone may ask for. A club shares one address, so limits go by account."""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock

from tilewright.services.accounts.people import Person
from tilewright.services.refusals import TooManyError

_MINUTE, _HOUR = 60, 3600
_MOST_BUCKETS = 20_000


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
AUDIENCE = Limit("open event pages", 60, 3000)
CONNECTIONS = Limit("open games", 40, 1000)


class Limits:
    """Each rate is a bucket that refills evenly. Someone with no account counts as a guest."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = Lock()
        self._full_at: dict[Hashable, float] = {}
        self._held: Counter[Hashable] = Counter()

    def spend(self, limit: Limit, who: Person | str | None, amount: float = 1) -> None:
        with self._lock:
            self._check(limit, who, amount)
            self._charge(limit, who, amount)

    def check(self, limit: Limit, who: Person | str | None, amount: float = 1) -> None:
        with self._lock:
            self._check(limit, who, amount)

    def charge(self, limit: Limit, who: Person | str | None, amount: float) -> None:
        """For what is known only afterwards. It may leave a debt, or be a refund."""
        with self._lock:
            self._charge(limit, who, amount)

    def forgive(self, limit: Limit, who: str) -> None:
        with self._lock:
            self._full_at.pop((limit.what, who), None)

    @contextmanager
    def holding(self, limit: Limit, who: Person | None) -> Iterator[None]:
        shares = list(_shares(limit, who))
        with self._lock:
            for key, most, whose in shares:
                if self._held[key] >= most:
                    raise TooManyError(f"too many {limit.what} at once: the limit{whose} is {most}")
            self._held.update(key for key, _, _ in shares)
        try:
            yield
        finally:
            with self._lock:
                self._held -= Counter(key for key, _, _ in shares)

    def _check(self, limit: Limit, who: Person | str | None, amount: float) -> None:
        for key, most, whose in _shares(limit, who):
            owed = max(self._full_at.get(key, -math.inf) - self._clock(), 0)
            if (wait := owed - limit.seconds * (1 - amount / most)) > 1e-6:
                raise TooManyError(
                    f"too many {limit.what}: the limit{whose} is {most:,} in "
                    f"{_in_words(limit.seconds)}. Try again in {_in_words(wait)}",
                    math.ceil(wait),
                )

    def _charge(self, limit: Limit, who: Person | str | None, amount: float) -> None:
        now = self._clock()
        if len(self._full_at) > _MOST_BUCKETS:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
        for key, most, _ in _shares(limit, who):
            self._full_at[key] = (
                max(self._full_at.get(key, now), now) + limit.seconds * amount / most
            )


def _shares(limit: Limit, who: Person | str | None) -> Iterator[tuple[Hashable, int, str]]:
    if who is not None:
        yield (limit.what, who if isinstance(who, str) else who.id), limit.each, ""
    if limit.guests and (who is None or (isinstance(who, Person) and who.kind == "guest")):
        yield limit.what, limit.guests, " for all guests together"


def _in_words(seconds: float) -> str:
    unit, size = ("second", 1) if seconds < _MINUTE else ("minute", _MINUTE)
    count = math.ceil(seconds / size)
    return f"{count} {unit}{'s' * (count != 1)}"
