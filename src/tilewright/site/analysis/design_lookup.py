"""Finds the workshop's board and tiles for a GCG or CGP, which holds only their names."""

import json
import re
from dataclasses import replace

from sqlalchemy import select

from tilewright.errors import NotFoundError, quoted
from tilewright.game.rules import Rules
from tilewright.site.core.people import Person
from tilewright.site.library.search import in_library
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.tables import games
from tilewright.site.workshop.tables import designs
from tilewright.tiles.catalogue import canonical_name, layouts, tile_sets
from tilewright.tiles.layout import BoardLayout
from tilewright.tiles.tileset import TileSet

_NAMED = re.compile(r"(?m)(?:^#board-layout|^#tile-distribution|\bbdn|\bld) +([^;\r\n]{1,120})")
_MOST_GAMES = 20


def find_design_rules(
    tables: GameRepository, person: Person | None, text: str, refusal: NotFoundError
) -> list[Rules]:
    """Return the equipment of that name among this person's designs and games.

    There may be several, since a game keeps its design as it was. `refusal` is what came of
    reading the text with only the usual boards and tiles.
    """
    usual = layouts().keys() | tile_sets().keys()
    names = (name.strip() for name in _NAMED.findall(text))
    if (name := next((x for x in names if canonical_name(x) not in usual), None)) is None:
        raise refusal
    found = _own_equipment(tables, person, name) if person else []
    if not (named := [x for x in dict.fromkeys(found) if name in (x[0].name, x[1].name)]):
        raise NotFoundError(
            f"this needs the board and tiles called {quoted(name)}, and holds only their name. "
            "They are not among your designs or your games. Save a copy of that design in the "
            "workshop, under the same name, and try again"
        )
    return [replace(Rules(), board=board, tiles=tiles) for board, tiles in named]


def _own_equipment(
    tables: GameRepository, person: Person, name: str
) -> list[tuple[BoardLayout, TileSet]]:
    has_name = games.c.head.contains(json.dumps(name), autoescape=True)
    played = select(games.c.id).where(in_library(person), has_name).order_by(games.c.made.desc())
    with tables.database.reading() as db:
        rules = [
            tables.read(db, x).state.rules for x in db.scalars(played.limit(_MOST_GAMES)).all()
        ]
        drawn = db.execute(select(designs).where(designs.c.person == person.id)).all()
    saved = ((BoardLayout.from_dict(row.board), TileSet.from_dict(row.tiles)) for row in drawn)
    return [one for one in saved if one[0].name == name] + [(x.board, x.tiles) for x in rules]
