"""Each club's book, kept in memory and checked against its row's revision at every use."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from threading import RLock

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from tilewright.club.book import ID, RECORDED, Book, Change, Settings
from tilewright.club.pages.parts import Club
from tilewright.club.ratings import Block
from tilewright.errors import NotFoundError
from tilewright.files.cache import load_tables, path_for, store_tables
from tilewright.services.analysis.tally import Tally, added
from tilewright.services.clubs.entries import KINDS, change_of, rows_of
from tilewright.services.shapes import new_id
from tilewright.store.database import Database
from tilewright.store.tables import club_entries, clubs, organisers, reviews

_AT_ONCE = 5000


@dataclass
class _Kept:
    lock: RLock = field(default_factory=RLock)
    club: Club = field(default_factory=lambda: Club(Book()))
    revision: int = -1
    reviews: int = -1  # how many the site had done
    blocks: dict[str, Block] | None = None


class Books:
    def __init__(self, database: Database) -> None:
        self._database, self._kept = database, defaultdict[str, _Kept](_Kept)

    def create(self, settings: Settings, organiser: int | None) -> str:
        with self._database.writing() as db:
            db.execute(
                insert(clubs).values(id=(id := new_id()), settings=asdict(settings), revision=0)
            )
            if organiser:
                db.execute(insert(organisers).values(club=id, person=organiser))
        return id

    def listed(self) -> dict[str, Settings]:
        with self._database.reading() as db:
            found = [(row.id, Settings(**row.settings)) for row in db.execute(select(clubs))]
        return dict(sorted(found, key=lambda one: one[1].name.casefold()))

    def get(self, id: str) -> Club:
        """With its ratings worked out."""
        kept = self._kept_for(id)
        with kept.lock:
            self._catch_up(id, kept)
            if "ratings" not in vars(kept.club):
                self._rate(id, kept)
            return kept.club

    def change(self, id: str, make: Callable[[Club], Change]) -> Club:
        """The figures that follow from it are worked out too, so that no page has to wait."""
        kept = self._kept_for(id)
        with kept.lock:
            while not self._stored(id, kept, make(self.get(id))):
                pass  # another process got there first, so it is made afresh
            return self.get(id)

    def _stored(self, id: str, kept: _Kept, change: Change) -> bool:
        book, revision, rows = kept.club.book.after(change), kept.revision + 1, rows_of(change)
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
        kept.reviews = -1 if any(one.record for one in change.results) else kept.reviews
        return True

    def _kept_for(self, id: str) -> _Kept:
        if id not in self._kept and not self._database.first(
            select(clubs).where(clubs.c.id == id), {}
        ):
            raise NotFoundError("there is no such club")
        return self._kept[id]

    def _catch_up(self, id: str, kept: _Kept) -> None:
        with self._database.reading() as db:
            row = db.execute(select(clubs).where(clubs.c.id == id)).one()
            if row.revision != kept.revision:
                later = club_entries.c.club == id, club_entries.c.revision > kept.revision
                entries = select(club_entries.c.kind, club_entries.c.entry).where(*later)
                change = change_of(db.execute(entries))
                change.settings = Settings(**row.settings)
                change.members.sort()
                change.results.sort()
                kept.club = replace(kept.club, book=kept.club.book.after(change))
                kept.revision, kept.reviews = row.revision, -1
            done = db.execute(select(func.count()).where(reviews.c.status == "done")).scalar_one()
            if (
                done != kept.reviews
                and (found := _mistakes(db, kept.club.book)) != kept.club.mistakes
            ):
                kept.club = replace(kept.club, mistakes=found)
            kept.reviews = done

    def _rate(self, id: str, kept: _Kept) -> None:
        """Blocks of ratings are cached, or a large club's first page would take seconds."""
        path = path_for("club-ratings1", id)
        if kept.blocks is None:
            # No mapping is kept, since Windows would then not let the file be replaced below.
            kept.blocks = {
                key: Block.from_bytes(bytes(table))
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


def _clear(db: Connection, id: str, change: Change, before: Book) -> None:
    old = [
        {"of": kind, "at": str(entry[0])}
        for kind in KINDS
        for entry in getattr(change, kind)
        if entry[0] in getattr(before, kind)
    ]
    if old:
        at = club_entries.c.kind == bindparam("of"), club_entries.c.key == bindparam("at")
        db.execute(delete(club_entries).where(club_entries.c.club == id, *at), old)


def _mistakes(db: Connection, book: Book) -> dict[str, list[tuple[int, int]]]:
    recorded = (
        book.results[id].record for id in book.games[book.games[:, RECORDED] > 0, ID].tolist()
    )
    games, found = [record.game for record in recorded if record], {}
    for start in range(0, len(games), _AT_ONCE):
        done = reviews.c.game.in_(games[start : start + _AT_ONCE]), reviews.c.status == "done"
        for game, tallies in db.execute(select(reviews.c.game, reviews.c.tally).where(*done)):
            totals = (added(Tally.model_validate(one).phases.values()) for one in tallies)
            found[game] = [(one.errors, one.turns) for one in totals]
    return {game: seats for game, seats in found.items() if len(seats) == 2}
