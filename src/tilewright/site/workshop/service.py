"""Stores each person's designs. Anyone who has a design's link may play on it or copy it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.game.rules import Rules
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person, account_name_key
from tilewright.site.core.schemas import new_id
from tilewright.site.workshop.designs import Design, build_design
from tilewright.site.workshop.schemas import DesignDraft, DesignView
from tilewright.site.workshop.tables import designs
from tilewright.tiles.catalogue import layouts, tile_sets
from tilewright.tiles.layout import BoardLayout
from tilewright.tiles.tileset import TileSet

MAX_DESIGNS = 50  # for each person


@dataclass
class Workshop:
    database: Database
    lists: word_lists.WordListService
    limiter: rate_limits.RateLimiter

    def __post_init__(self) -> None:
        # Called with a design's id, inside the transaction that changes or deletes it.
        self.on_change: Callable[[Connection, str], object] = lambda *_: None

    def load(self, id: str) -> Design:
        with self.database.reading() as db:
            return _to_design(_load_row(db, id))

    def view(self, viewer: Person | None, id: str) -> DesignView:
        with self.database.reading() as db:
            row = _load_row(db, id)
        return _view(_to_design(row), id, yours=viewer is not None and viewer.id == row.person)

    def list_designs(self, person: Person) -> list[DesignView]:
        query = select(designs).filter_by(person=person.id).order_by(designs.c.made)
        with self.database.reading() as db:
            return [_view(_to_design(row), row.id) for row in db.execute(query)]

    def check(self, person: Person, draft: DesignDraft) -> DesignView:
        self.limiter.spend(rate_limits.LOOKUPS, person)
        return _view(self._build(draft), None)

    def save(self, person: Person, draft: DesignDraft, id: str | None = None) -> DesignView:
        """Create a design, or replace the one with this id. Games under way keep the old one."""
        if not draft.name:
            raise InputError("give the design a name")
        self.limiter.spend(rate_limits.NEW_DESIGNS, person)
        design = self._build(draft)
        labels = {"name": draft.name, "word_list": design.word_list}
        parts = {"board": design.board.to_dict(), "tiles": design.tiles.to_dict()}
        others = select(designs.c.name).where(designs.c.person == person.id, designs.c.id != id)
        with self.database.writing() as db:
            names = db.scalars(others).all()
            if account_name_key(draft.name) in map(account_name_key, names):
                raise ConflictError(f"you have a design called {draft.name} already")
            if id:
                self._begin_change(db, person, id)
                db.execute(update(designs).filter_by(id=id).values(**labels, **parts))
            elif len(names) >= MAX_DESIGNS:
                raise InputError(f"you have {MAX_DESIGNS} designs. Delete one first")
            else:
                new = {"id": (id := new_id()), "person": person.id, "made": time.time()}
                db.execute(insert(designs).values(**new, **labels, **parts))
        return _view(design, id)

    def delete(self, person: Person, id: str) -> None:
        with self.database.writing() as db:
            self._begin_change(db, person, id)
            db.execute(delete(designs).filter_by(id=id))

    def _begin_change(self, db: Connection, person: Person, id: str) -> None:
        if _load_row(db, id).person != person.id:
            raise ForbiddenError("only its maker can change a design. Save a copy of your own")
        self.on_change(db, id)

    def _build(self, draft: DesignDraft) -> Design:
        lexicon = word_lists.load_by_name(draft.word_list)
        self.lists.prepare(Rules()._with_lexicon_tiles(lexicon._tiles), lexicon).result()
        return build_design(draft, lexicon)


def list_starting_drafts(word_list: str | None) -> list[DesignDraft]:
    """Return the standard and the large board, with a word list's tiles, for a designer to edit."""
    lexicon = word_lists.load_by_name(word_list)
    large = tile_sets()["super"] if lexicon._tiles == tile_sets()["english"] else lexicon._tiles
    boards = {"standard": lexicon._tiles, "super": large}
    return [Design(x, layouts()[x], tiles, lexicon.name).to_draft() for x, tiles in boards.items()]


def _load_row(db: Connection, id: str) -> Row[Any]:
    if row := db.execute(select(designs).filter_by(id=id)).first():
        return row
    raise NotFoundError("there is no such design. Its maker may have deleted it")


def _to_design(row: Row[Any]) -> Design:
    board, tiles = BoardLayout.from_dict(row.board), TileSet.from_dict(row.tiles)
    return Design(row.name, board, tiles, row.word_list)


def _view(design: Design, id: str | None, *, yours: bool = True) -> DesignView:
    return DesignView(id=id, yours=yours, drawing=design.to_draft(), notes=design.list_warnings())
