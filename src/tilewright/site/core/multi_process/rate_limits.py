"""Rate limits that hold across processes, because their counts are in the database."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from sqlalchemy import Double, bindparam, cast, delete, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import SQLAlchemyError

from tilewright.site.core.database.base import Database
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.rate_limits import RateLimiter
from tilewright.site.core.tables import buckets, holdings

_NOW = cast(func.extract("epoch", func.statement_timestamp()), Double)
_COST = bindparam("cost", type_=Double)
_OWED = select(buckets.c.full_at - _NOW).where(buckets.c.key == bindparam("bucket"))
_CHARGE = (
    insert(buckets)
    .values(key=bindparam("bucket"), full_at=_NOW + _COST)
    .on_conflict_do_update(
        index_elements=["key"],
        set_={"full_at": func.greatest(buckets.c.full_at, _NOW) + _COST},
        where=buckets.c.full_at - _NOW <= bindparam("room", type_=Double),
    )
    .returning(buckets.c.key)
)
_HOLD = (
    (_new := insert(holdings))
    .on_conflict_do_update(index_elements=["key", "worker"], set_={"count": _new.excluded.count})
    .returning(holdings.c.key)
)


class SharedRateLimiter(RateLimiter):
    def __init__(self, database: Database, processes: ServerProcesses) -> None:
        super().__init__()
        self._database, self._processes = database, processes
        self._unstored: set[str] = set()
        self._storing = Lock()

    def store_holdings(self) -> None:
        """Store how many limited things each person has open here. It is safe to retry."""
        with self._storing:
            while self._unstored:
                key = self._unstored.pop()
                try:
                    row = {"key": key, "worker": self._processes.id, "count": self._held[key]}
                    self._database.first(_HOLD, row)
                except SQLAlchemyError:
                    self._unstored.add(key)
                    raise

    def forget_idle(self) -> None:
        with self._database.writing("limits") as db:
            db.execute(delete(buckets).where(buckets.c.full_at < _NOW))
            db.execute(delete(holdings).where(holdings.c.count == 0))

    def _owed(self, key: str) -> float:
        row = self._database.first(_OWED, {"bucket": key})
        return max(float(row[0]), 0) if row else 0

    def _add(self, key: str, cost: float, room: float) -> bool:
        return bool(self._database.first(_CHARGE, {"bucket": key, "cost": cost, "room": room}))

    def _empty(self, key: str) -> None:
        emptied = delete(buckets).where(buckets.c.key == key)
        self._database.first(emptied.returning(buckets.c.key), {})

    def _held_elsewhere(self, key: str) -> int:
        others = (
            holdings.c.worker.in_(self._processes.alive()),
            holdings.c.worker != self._processes.id,
        )
        total = select(func.sum(holdings.c.count)).where(holdings.c.key == key, *others)
        return int((self._database.first(total, {}) or [0])[0] or 0)

    def _note_held(self, keys: Sequence[str]) -> None:
        self._unstored.update(keys)
        with suppress(SQLAlchemyError):
            self.store_holdings()
