"""Splits numbered deals into batches and runs them on threads, in a fixed order."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from tilewright import progress
from tilewright.engine.engine import Engine, check_level
from tilewright.engine.kit import kit_for, suits_span_search
from tilewright.errors import InputError
from tilewright.files.fields import check_range
from tilewright.game.board import Board
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.kernel.finder import Kit
from tilewright.lexicon.lexicon import Lexicon

T = TypeVar("T")
MOST_GAMES = 10**12
MOST_THREADS = 1024


@dataclass(frozen=True)
class Arena:
    """What all the games of a run share."""

    rules: Rules
    lexicon: Lexicon
    kit: Kit
    seed: int
    threads: int

    @staticmethod
    def open(engine: Engine, rules: Rules | None, seed: int | None, threads: int | None) -> "Arena":
        rules = rules or Rules()
        if threads is not None:
            check_range(threads, 1, MOST_THREADS, "threads")
        lexicon = engine.lexicon_for(Position(Board(rules)))
        rules = rules._for_words(lexicon._tiles)
        kit = kit_for(lexicon, rules, with_spans=True)
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        return Arena(rules, lexicon, kit, seed % 2**64, threads or _cores())

    @property
    def ending(self) -> tuple[int, bool, bool, bool]:
        rules = self.rules
        counts, resets = rules.exchange_in_run == "counts", rules.exchange_in_run == "resets"
        return rules.scoreless_turns, counts, resets, rules.going_out == "double"

    def leaves(self, engine: Engine, level: str) -> memoryview:
        check_level(level)
        if engine.lexicon_for(Position(Board(self.rules))).digest != self.lexicon.digest:
            raise InputError("both sides must use the same word list")
        return engine._leave_table(self.lexicon, self.rules.tiles, level)

    def run(
        self, label: str, deals: range, work: Callable[[range], T], games_a_deal: int = 1
    ) -> Iterator[T]:
        """Batches are short, so that Ctrl-C is felt at once, and few are started ahead."""
        size = max((200 if suits_span_search(self.rules) else 4) // games_a_deal, 1)
        size = min(size, len(deals) // (8 * self.threads) + 1)
        running: deque[tuple[int, Future[T]]] = deque()
        pool = ThreadPoolExecutor(self.threads)
        try:
            with progress.task(label, len(deals)) as advance:
                for first in range(0, len(deals), size):
                    batch = deals[first : first + size]
                    running.append((len(batch), pool.submit(work, batch)))
                    last = first + size >= len(deals)
                    while len(running) > (0 if last else 4 * self.threads):
                        count, result = running.popleft()
                        yield result.result()
                        advance(count)
        finally:
            pool.shutdown(cancel_futures=True)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
