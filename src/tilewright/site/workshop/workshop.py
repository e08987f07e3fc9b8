"""Keeps each person's designs. Anyone who has a design's link may play on it."""

import time
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.game.rules import Rules
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person, account_name_key
from tilewright.site.core.schemas import View, new_id
from tilewright.site.play.tables import seeks
from tilewright.site.workshop.designs import Design, Drawing, design_of
from tilewright.site.workshop.tables import designs
from tilewright.tiles.catalogue import layouts, tile_sets
from tilewright.tiles.layout import BoardLayout
from tilewright.tiles.tileset import TileSet

MOST_DESIGNS = 50  # of one person


class DesignView(View):
    id: str | None  # null for one that is not saved
    yours: bool
    drawing: Drawing
    notes: list[str]


class Workshop:
    def __init__(
        self,
        database: Database,
        lists: word_lists.WordListService,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._lists, self._limits = database, lists, allowed

    def design(self, id: str) -> Design:
        with self._database.reading() as db:
            return _design(_found(db, id))

    def view(self, viewer: Person | None, id: str) -> DesignView:
        with self._database.reading() as db:
            row = _found(db, id)
        return _view(_design(row), id, yours=viewer is not None and viewer.id == row.person)

    def own(self, person: Person) -> list[DesignView]:
        theirs = select(designs).where(designs.c.person == person.id).order_by(designs.c.made)
        with self._database.reading() as db:
            return [_view(_design(row), row.id) for row in db.execute(theirs)]

    def check(self, person: Person, drawing: Drawing) -> DesignView:
        self._limits.spend(rate_limits.LOOKUPS, person)
        return _view(self._made_from(drawing), None)

    def save(self, person: Person, drawing: Drawing, id: str | None = None) -> DesignView:
        """A game keeps the design that it began with. Open offers of a changed one lapse."""
        if not drawing.name:
            raise InputError("give the design a name")
        self._limits.spend(rate_limits.NEW_DESIGNS, person)
        design = self._made_from(drawing)
        values = {"name": drawing.name, "word_list": design.word_list}
        parts = {"board": design.board.to_dict(), "tiles": design.tiles.to_dict()}
        others = select(designs.c.name).where(designs.c.person == person.id, designs.c.id != id)
        with self._database.writing() as db:
            names = db.scalars(others).all()
            if account_name_key(drawing.name) in map(account_name_key, names):
                raise ConflictError(f"you have a design called {drawing.name} already")
            if id:
                _release(db, person, id)
                db.execute(update(designs).where(designs.c.id == id).values(**values, **parts))
            elif len(names) >= MOST_DESIGNS:
                raise InputError(f"you have {MOST_DESIGNS} designs. Delete one first")
            else:
                new = {"id": (id := new_id()), "person": person.id, "made": time.time()}
                db.execute(insert(designs).values(**new, **values, **parts))
        return _view(design, id)

    def remove(self, person: Person, id: str) -> None:
        with self._database.writing() as db:
            _release(db, person, id)
            db.execute(delete(designs).where(designs.c.id == id))

    def _made_from(self, drawing: Drawing) -> Design:
        lexicon = word_lists.load_by_name(drawing.word_list)
        self._lists.prepare(Rules()._with_lexicon_tiles(lexicon._tiles), lexicon).result()
        return design_of(drawing, lexicon)


def patterns(word_list: str | None) -> list[Drawing]:
    """The usual boards, to start from."""
    lexicon = word_lists.load_by_name(word_list)
    is_english = lexicon._tiles == tile_sets()["english"]
    tiles = {"standard": lexicon._tiles, "super": tile_sets()["super"] if is_english else None}
    return [
        Design(name, layouts()[name], own or lexicon._tiles, lexicon.name).drawing()
        for name, own in tiles.items()
    ]


def _found(db: Connection, id: str) -> Row[Any]:
    if row := db.execute(select(designs).where(designs.c.id == id)).first():
        return row
    raise NotFoundError("there is no such design. Its maker may have deleted it")


def _release(db: Connection, person: Person, id: str) -> None:
    if _found(db, id).person != person.id:
        raise ForbiddenError("only its maker can change a design. Save a copy of your own")
    offered = seeks.c.terms["design"].as_string() == id
    db.execute(delete(seeks).where(offered, seeks.c.game.is_(None)))


def _design(row: Row[Any]) -> Design:
    return Design(
        row.name, BoardLayout.from_dict(row.board), TileSet.from_dict(row.tiles), row.word_list
    )


def _view(design: Design, id: str | None, *, yours: bool = True) -> DesignView:
    return DesignView(id=id, yours=yours, drawing=design.drawing(), notes=design.notes())
