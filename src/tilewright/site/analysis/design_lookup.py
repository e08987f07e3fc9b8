"""Finds the workshop design that a GCG or CGP refers to, since those formats hold only its name."""

import json
import re
from dataclasses import replace

from sqlalchemy import select

from tilewright.errors import NotFoundError, quoted
from tilewright.game.rules import Rules
from tilewright.site.core.people import Person
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.summaries import in_library
from tilewright.site.play.tables import games
from tilewright.site.workshop.tables import designs
from tilewright.tiles.catalogue import canonical_name, layouts, tile_sets
from tilewright.tiles.layout import BoardLayout
from tilewright.tiles.tileset import TileSet

_BOARD_OR_TILES = re.compile(
    r"(?m)(?:^#board-layout|^#tile-distribution|\bbdn|\bld) +([^;\r\n]{1,120})"
)
_MAX_GAMES = 20


def find_design_rules(
    repository: GameRepository, person: Person | None, text: str, refusal: NotFoundError
) -> list[Rules]:
    """Return the rules for the custom board or tiles that a GCG or CGP text names.

    They are looked for in the person's designs and games, and several may match, since a game keeps
    its own copy. If the text names nothing custom, raise `refusal`, the caller's original error.
    """
    usual = layouts().keys() | tile_sets().keys()
    names = (name.strip() for name in _BOARD_OR_TILES.findall(text))
    if (name := next((x for x in names if canonical_name(x) not in usual), None)) is None:
        raise refusal
    found = _own_designs(repository, person, name) if person else []
    if not (named := [x for x in dict.fromkeys(found) if name in (x[0].name, x[1].name)]):
        raise NotFoundError(
            f"this needs the board and tiles called {quoted(name)}, and holds only their name. "
            "They are not among your designs or your games. Save a copy of that design in the "
            "workshop, under the same name, and try again"
        )
    return [replace(Rules(), board=board, tiles=tiles) for board, tiles in named]


def _own_designs(
    repository: GameRepository, person: Person, name: str
) -> list[tuple[BoardLayout, TileSet]]:
    has_name = games.c.head.contains(json.dumps(name), autoescape=True)
    played = select(games.c.id).where(in_library(person), has_name).order_by(games.c.made.desc())
    with repository.database.reading() as db:
        ids = db.scalars(played.limit(_MAX_GAMES)).all()
        rules = [repository.read(db, game).state.rules for game in ids]
        rows = db.execute(select(designs).where(designs.c.person == person.id)).all()
    saved = ((BoardLayout.from_dict(row.board), TileSet.from_dict(row.tiles)) for row in rows)
    return [pair for pair in saved if pair[0].name == name] + [(x.board, x.tiles) for x in rules]
