"""The rules of an event's round clock. Each time is passed in, as seconds since 1970.

Unlike a game's clock it does not run on uptime, because a round goes on while the site is down.
"""

from dataclasses import dataclass, replace
from typing import Literal

ClockKind = Literal["hidden", "round", "countdown"]
MAX_SECONDS = 24 * 3600


@dataclass(frozen=True)
class RoundClock:
    kind: ClockKind = "hidden"
    minutes: int = 50  # the length of a round
    message: str = ""  # shown with a countdown
    ends: float | None = None  # None unless it is running
    paused_at: float = 0  # the seconds that are left, while it is not running

    def seconds_left(self, now: float) -> float:
        return self.paused_at if self.ends is None else max(self.ends - now, 0)

    def start(self, now: float) -> "RoundClock":
        """Go on with a round that has time left, or else begin one."""
        clock = self if self.kind == "round" and self.seconds_left(now) else self.reset()
        return replace(clock, ends=now + clock.paused_at) if clock.ends is None else clock

    def pause(self, now: float) -> "RoundClock":
        """Stop a round's clock. A countdown is to a time of day, so it goes on."""
        if self.kind != "round":
            return self
        return replace(self, ends=None, paused_at=self.seconds_left(now))

    def adjust(self, seconds: float, now: float) -> "RoundClock":
        """Add to the time that is left, or take from it."""
        left = min(max(self.seconds_left(now) + seconds, 0), MAX_SECONDS)
        if self.ends is not None:
            return replace(self, ends=now + left)
        return self if self.kind == "hidden" else replace(self, paused_at=left)

    def reset(self) -> "RoundClock":
        """Show a whole round's time, ready to start."""
        return RoundClock("round", self.minutes, paused_at=60 * self.minutes)

    def hide(self) -> "RoundClock":
        return RoundClock("hidden", self.minutes)

    def count_down(self, seconds: float, message: str, now: float) -> "RoundClock":
        return RoundClock("countdown", self.minutes, message, now + seconds)
