"""Loads and stores clubs. Each is cached in memory, and updated if the database's copy is newer."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from threading import RLock

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from tilewright.club.club import Club, MakeChange
from tilewright.club.models import ClubChange, ClubSettings, ClubState
from tilewright.club.ratings import RatingBlock
from tilewright.errors import InputError, NotFoundError
from tilewright.files.cache import cache_path, load_tables, store_tables
from tilewright.site.clubs import refresh
from tilewright.site.clubs.serialization import KINDS, deserialize_change, serialize_change
from tilewright.site.clubs.tables import club_entries, clubs, organisers
from tilewright.site.core.database.base import Database
from tilewright.site.core.processes import ProcessId
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import new_id
from tilewright.site.play.game_repository import GameRepository

_BATCH_SIZE = 5000


@dataclass
class _CachedClub:
    lock: RLock = field(default_factory=RLock)
    club: Club = field(default_factory=lambda: Club(ClubState()))
    revision: int = -1
    sources: refresh.SourceVersions = field(default_factory=refresh.SourceVersions)
    stale: set[int] = field(default_factory=set)  # results that may not agree with `sources`
    # Results refreshed only in memory. Reads never write to the database, so the next change does.
    unstored: set[int] = field(default_factory=set)
    blocks: dict[str, RatingBlock] | None = None


class ClubRepository:
    def __init__(self, database: Database, games: GameRepository | None = None) -> None:
        self._games = games or GameRepository(database, PubSub(), ProcessId(""))
        self._database, self._cache = database, defaultdict[str, _CachedClub](_CachedClub)

    def create(self, settings: ClubSettings, organiser: int | None) -> str:
        id = new_id()
        with self._database.writing() as db:
            db.execute(insert(clubs).values(id=id, settings=asdict(settings), revision=0))
            if organiser:
                db.execute(insert(organisers).values(club=id, person=organiser))
        return id

    def list_settings(self) -> dict[str, ClubSettings]:
        with self._database.reading() as db:
            found = [(row.id, ClubSettings(**row.settings)) for row in db.execute(select(clubs))]
        return dict(sorted(found, key=lambda x: x[1].name.casefold()))

    def get(self, id: str) -> Club:
        """Load a club, with its bingos' phony marks, game statistics and ratings up to date."""
        cached = self._cache_entry(id)
        with cached.lock:
            self._catch_up(id, cached)
            if "ratings" not in vars(cached.club):
                self._rate(id, cached)
            return cached.club

    def change(self, id: str, make: MakeChange) -> Club:
        """Store the change that `make` returns, and return the club with its new ratings.

        `make` is called again if another process changed the club in the meantime.
        """
        cached = self._cache_entry(id)
        with cached.lock:
            while not self._try_store(id, cached, make(self.get(id))):
                pass  # another process got there first, so the change is made again
            return self.get(id)

    def _try_store(self, id: str, cached: _CachedClub, change: ClubChange) -> bool:
        """Store a change, or return False if another process has changed the club first."""
        state, revision = cached.club.state.apply(change), cached.revision + 1
        # Only a new result with no record is sure to be up to date with the word lists.
        suspects = {x.id for x in change.results if x.record or x.id in cached.club.state.results}
        change = _with_pending_rows(change, state, cached.unstored)
        rows = serialize_change(change, state)
        with self._database.writing(f"club {id}") as db:
            same = clubs.c.id == id, clubs.c.revision == cached.revision
            values = {"revision": revision, "settings": asdict(state.settings)}
            if not db.execute(update(clubs).where(*same).values(values)).rowcount:
                return False
            _delete_old_rows(db, id, change, cached.club.state)
            for start in range(0, len(rows), _BATCH_SIZE):
                some = rows[start : start + _BATCH_SIZE]
                db.execute(insert(club_entries).values(club=id, revision=revision), some)
        cached.club, cached.revision = replace(cached.club, state=state), revision
        cached.stale |= suspects
        cached.unstored.clear()
        return True

    def _cache_entry(self, id: str) -> _CachedClub:
        if id not in self._cache and not self._database.first(select(clubs).filter_by(id=id), {}):
            raise NotFoundError("there is no such club")
        return self._cache[id]

    def _catch_up(self, id: str, cached: _CachedClub) -> None:
        with self._database.reading() as db:
            row = db.execute(select(clubs).where(clubs.c.id == id)).one()
            if row.revision != cached.revision:
                later = club_entries.c.club == id, club_entries.c.revision > cached.revision
                entries = select(club_entries.c.kind, club_entries.c.entry).where(*later)
                change = deserialize_change(db.execute(entries))
                change.settings = ClubSettings(**row.settings)
                change.members.sort()
                change.results.sort()
                cached.club = replace(cached.club, state=cached.club.state.apply(change))
                cached.revision = row.revision
                cached.stale.update(result.id for result in change.results)
            with suppress(InputError):  # a damaged word list is no reason to close the club
                self._refresh(db, cached)

    def _refresh(self, db: Connection, cached: _CachedClub) -> None:
        """Update phony marks and statistics whose word list, game record or review has changed."""
        state, before = cached.club.state, cached.sources
        sources = refresh.load_source_versions(db, state)
        if sources.lists != before.lists:
            cached.stale.update(state.results)
        elif sources.games != before.games:
            cached.stale.update(id for id, game in state.results.items() if game.record)
        if sources.games != before.games:
            cached.club = replace(cached.club, mistakes=refresh.load_mistakes(db, sources))
        suspects = map(state.results.__getitem__, cached.stale)
        if changed := list(refresh.refresh_results(db, self._games, state, sources, suspects)):
            cached.club = replace(cached.club, state=state.apply(ClubChange(results=changed)))
            cached.unstored.update(result.id for result in changed)
        cached.sources, cached.stale = sources, set()

    def _rate(self, id: str, cached: _CachedClub) -> None:
        """Work out a club's ratings with the disk cache, which saves a large club seconds."""
        path = cache_path("club-ratings1", id)
        if cached.blocks is None:
            # No mapping is kept, since Windows would then not let the file be replaced below.
            tables = (load_tables(path) or {}).items()
            cached.blocks = {key: RatingBlock.from_bytes(bytes(table)) for key, table in tables}
        club = cached.club = replace(cached.club, cached_blocks=cached.blocks)
        pools = club.ratings, *club.ratings_by_list.values()
        lasting = {key for pool in pools for key in list(pool.blocks)[:-1]}
        is_new = not lasting <= cached.blocks.keys()
        cached.blocks = {key: block for pool in pools for key, block in pool.blocks.items()}
        if is_new:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                store_tables(path, {key: cached.blocks[key].to_bytes() for key in lasting})


def _with_pending_rows(change: ClubChange, after: ClubState, unstored: set[int]) -> ClubChange:
    """Extend a change with refreshed but unsaved results, and accounts that a merge may affect."""
    members = {member.id: member for member in change.members}
    if members:
        members |= {id: row for id, row in after.members.items() if row.account}
    waiting = unstored.difference(result.id for result in change.results) if unstored else ()
    results = [*change.results, *(after.results[id] for id in waiting)]
    return replace(change, members=list(members.values()), results=results)


def _delete_old_rows(db: Connection, id: str, change: ClubChange, before: ClubState) -> None:
    old = [
        {"of": kind, "at": str(entry[0])}
        for kind in KINDS
        for entry in getattr(change, kind)
        if entry[0] in getattr(before, kind)
    ]
    if old:
        at = club_entries.c.kind == bindparam("of"), club_entries.c.key == bindparam("at")
        db.execute(delete(club_entries).where(club_entries.c.club == id, *at), old)
