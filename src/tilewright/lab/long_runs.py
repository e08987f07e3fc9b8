"""What every long run needs: its workers, and a checkpoint from which it can be resumed."""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from tilewright.engine.search_pool import choose_seed, thread_count
from tilewright.engine.workers import Work, Workers, in_batches
from tilewright.files.cache import cache_path, load_tables, store_tables

T = TypeVar("T")
_SECONDS_BETWEEN_SAVES = 5
_SHARE_FOR_SAVING = 0.02  # the most of a run's time that saving may take
_log = logging.getLogger("tilewright")


def open_workers(threads: int | None, scheduler: str | None) -> Workers:
    """Start workers on this machine's threads, or connect to those of a Dask scheduler."""
    count = thread_count(threads)
    if scheduler is None:
        return Workers(count)
    from tilewright.lab.cluster import Cluster

    return Cluster(scheduler)


class Checkpoint:
    """Saves a run's progress every few seconds, and deletes it when the run succeeds.

    A run is identified by its `description` and the seed that it was given, if any. `state` and
    `tables` are empty unless the run is being resumed.
    """

    def __init__(self, description: object, seed: int | None, *, resume: bool) -> None:
        self._path = cache_path("run1", ascii((description, seed))) if resume else None
        found = load_tables(self._path) if self._path else None
        self.tables = {name: bytearray(table) for name, table in (found or {}).items()}
        self.state: dict[str, Any] = json.loads(self.tables.pop("state", "{}"))
        self.seed: int = self.state.get("seed", choose_seed(seed))
        self._latest: tuple[Mapping[str, Any], Mapping[str, Any]] | None = None
        self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES
        if self.state:
            _log.warning("Going on from where this run was stopped. --fresh starts it again.")

    def __enter__(self) -> "Checkpoint":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._path and failure is None:
            with suppress(OSError):
                self._path.unlink()
        elif self._path and self._save():
            _log.warning("Stopped. The same command goes on from here.")

    @property
    def can_resume(self) -> bool:
        """Whether the same run would go on from some progress, if this one stopped now."""
        return bool(self._path and (self.state or self._latest))

    def record(self, state: Mapping[str, Any], **tables: object) -> None:
        """Record the latest progress, and save it if a save is due."""
        self._latest = state, tables
        if self._path and (started := time.monotonic()) > self._due:
            self._save()
            pause = max(_SECONDS_BETWEEN_SAVES, (time.monotonic() - started) / _SHARE_FOR_SAVING)
            self._due = started + pause

    def begin_update(self) -> None:
        """Block saves until the next `record`, so that half-updated tables are never saved."""
        self._latest = None

    def _save(self) -> bool:
        if not (self._path and self._latest):
            return False
        state, tables = self._latest
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            content = json.dumps({**state, "seed": self.seed}).encode()
            store_tables(self._path, {"state": content, **tables})
        except OSError as error:
            _log.warning(f"This run cannot be saved for resuming: {error.strerror}.")
            return False
        return True


def add_up(
    workers: Workers,
    checkpoint: Checkpoint,
    work: Work[range, T],
    deals: int,
    usual_batch: int,
    count: Callable[[T], Counter[str]],
    more_state: Callable[[], Mapping[str, Any]] = dict,
) -> tuple[Counter[str], float]:
    """Play the games that the checkpoint lacks, and return the whole run's totals and seconds.

    The totals are whole numbers, so that neither batches nor interruptions can change them. What
    `more_state` returns after each batch is saved with them.
    """
    totals, done = Counter[str](checkpoint.state.get("totals", {})), checkpoint.state.get("done", 0)
    started = time.perf_counter() - checkpoint.state.get("seconds", 0)
    batches = in_batches(range(done, deals), workers.batch_size(usual_batch, deals))
    for batch, results in workers.run("Playing", work, batches, deals, done):
        totals.update(count(results))
        state = {"done": batch.stop, "totals": dict(totals), **more_state()}
        checkpoint.record(state | {"seconds": time.perf_counter() - started})
    return totals, time.perf_counter() - started
