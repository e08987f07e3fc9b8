"""Each club's book, kept in memory and checked against its row's revision at every use."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from threading import RLock

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from tilewright.club.models import ClubChange, ClubSettings, ClubState
from tilewright.club.pages.common import Club
from tilewright.club.ratings import RatingBlock
from tilewright.errors import InputError, NotFoundError
from tilewright.files.cache import cache_path, load_tables, store_tables
from tilewright.site.clubs import refresh
from tilewright.site.clubs.serialization import KINDS, deserialize_change, serialize_change
from tilewright.site.clubs.tables import club_entries, clubs, organisers
from tilewright.site.core.database.base import Database
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import new_id
from tilewright.site.play.game_repository import GameRepository

_AT_ONCE = 5000


@dataclass
class _CachedClub:
    lock: RLock = field(default_factory=RLock)
    club: Club = field(default_factory=lambda: Club(ClubState()))
    revision: int = -1
    sources: refresh.SourceVersions = field(default_factory=refresh.SourceVersions)
    unjudged: set[int] = field(default_factory=set)  # results that may not agree with `sources`
    # Results that were judged again. Reading never writes, so the next change stores them.
    unstored: set[int] = field(default_factory=set)
    blocks: dict[str, RatingBlock] | None = None


class ClubRepository:
    def __init__(self, database: Database, tables: GameRepository | None = None) -> None:
        self._tables = tables or GameRepository(database, PubSub(), "")
        self._database, self._kept = database, defaultdict[str, _CachedClub](_CachedClub)

    def create(self, settings: ClubSettings, organiser: int | None) -> str:
        with self._database.writing() as db:
            db.execute(
                insert(clubs).values(id=(id := new_id()), settings=asdict(settings), revision=0)
            )
            if organiser:
                db.execute(insert(organisers).values(club=id, person=organiser))
        return id

    def listed(self) -> dict[str, ClubSettings]:
        with self._database.reading() as db:
            found = [(row.id, ClubSettings(**row.settings)) for row in db.execute(select(clubs))]
        return dict(sorted(found, key=lambda one: one[1].name.casefold()))

    def get(self, id: str) -> Club:
        """Load a club, with its marks, facts and ratings up to date."""
        kept = self._kept_for(id)
        with kept.lock:
            self._catch_up(id, kept)
            if "ratings" not in vars(kept.club):
                self._rate(id, kept)
            return kept.club

    def change(self, id: str, make: Callable[[Club], ClubChange]) -> Club:
        """The figures that follow from it are worked out too, so that no page has to wait."""
        kept = self._kept_for(id)
        with kept.lock:
            while not self._stored(id, kept, make(self.get(id))):
                pass  # another process got there first, so it is made afresh
            return self.get(id)

    def _stored(self, id: str, kept: _CachedClub, change: ClubChange) -> bool:
        book, revision = kept.club.book.after(change), kept.revision + 1
        # Only a new result that has no record is sure to have been judged as it was made.
        doubted = {x.id for x in change.results if x.record or x.id in kept.club.book.results}
        change = _in_full(change, book, kept.unstored)
        rows = serialize_change(change, book)
        with self._database.writing(f"club {id}") as db:
            same = clubs.c.id == id, clubs.c.revision == kept.revision
            values = {"revision": revision, "settings": asdict(book.settings)}
            if not db.execute(update(clubs).where(*same).values(values)).rowcount:
                return False
            _clear(db, id, change, kept.club.book)
            for start in range(0, len(rows), _AT_ONCE):
                some = (x._asdict() for x in rows[start : start + _AT_ONCE])
                db.execute(insert(club_entries).values(club=id, revision=revision), list(some))
        kept.club, kept.revision = replace(kept.club, book=book), revision
        kept.unjudged |= doubted
        kept.unstored.clear()
        return True

    def _kept_for(self, id: str) -> _CachedClub:
        if id not in self._kept and not self._database.first(
            select(clubs).where(clubs.c.id == id), {}
        ):
            raise NotFoundError("there is no such club")
        return self._kept[id]

    def _catch_up(self, id: str, kept: _CachedClub) -> None:
        with self._database.reading() as db:
            row = db.execute(select(clubs).where(clubs.c.id == id)).one()
            if row.revision != kept.revision:
                later = club_entries.c.club == id, club_entries.c.revision > kept.revision
                entries = select(club_entries.c.kind, club_entries.c.entry).where(*later)
                change = deserialize_change(db.execute(entries))
                change.settings = ClubSettings(**row.settings)
                change.members.sort()
                change.results.sort()
                kept.club = replace(kept.club, book=kept.club.book.after(change))
                kept.revision = row.revision
                kept.unjudged.update(one.id for one in change.results)
            with suppress(InputError):  # a damaged word list is no reason to close the club
                self._judge(db, kept)

    def _judge(self, db: Connection, kept: _CachedClub) -> None:
        """Redo whatever came from a word list, a recorded game or a review that has changed."""
        book, before = kept.club.book, kept.sources
        sources = refresh.load_source_versions(db, book)
        if sources.lists != before.lists:
            kept.unjudged.update(book.results)
        elif sources.games != before.games:
            kept.unjudged.update(id for id, game in book.results.items() if game.record)
        if sources.games != before.games:
            kept.club = replace(kept.club, mistakes=refresh.load_mistakes(db, sources))
        doubted = map(book.results.__getitem__, kept.unjudged)
        if changed := list(refresh.refresh_results(db, self._tables, book, sources, doubted)):
            kept.club = replace(kept.club, book=book.after(ClubChange(results=changed)))
            kept.unstored.update(one.id for one in changed)
        kept.sources, kept.unjudged = sources, set()

    def _rate(self, id: str, kept: _CachedClub) -> None:
        """Blocks of ratings are cached, or a large club's first page would take seconds."""
        path = cache_path("club-ratings1", id)
        if kept.blocks is None:
            # No mapping is kept, since Windows would then not let the file be replaced below.
            kept.blocks = {
                key: RatingBlock.from_bytes(bytes(table))
                for key, table in (load_tables(path) or {}).items()
            }
        club = kept.club = replace(kept.club, known=kept.blocks)
        pools = club.ratings, *club.ratings_by_list.values()
        lasting = {key for pool in pools for key in list(pool.blocks)[:-1]}
        is_new = not lasting <= kept.blocks.keys()
        kept.blocks = {key: block for pool in pools for key, block in pool.blocks.items()}
        if is_new:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                store_tables(path, {key: kept.blocks[key].to_bytes() for key in lasting})


def _in_full(change: ClubChange, after: ClubState, unstored: set[int]) -> ClubChange:
    """Add the results that wait to be stored, and the members whose accounts a merge may affect."""
    members = {one.id: one for one in change.members}
    if members:
        members |= {id: one for id, one in after.members.items() if one.account}
    waiting = unstored.difference(one.id for one in change.results) if unstored else ()
    results = [*change.results, *(after.results[id] for id in waiting)]
    return replace(change, members=list(members.values()), results=results)


def _clear(db: Connection, id: str, change: ClubChange, before: ClubState) -> None:
    old = [
        {"of": kind, "at": str(entry[0])}
        for kind in KINDS
        for entry in getattr(change, kind)
        if entry[0] in getattr(before, kind)
    ]
    if old:
        at = club_entries.c.kind == bindparam("of"), club_entries.c.key == bindparam("at")
        db.execute(delete(club_entries).where(club_entries.c.club == id, *at), old)
