"""Renders a printable score sheet, with a grid for tracking the tiles of any set."""

from pathlib import Path
from typing import Literal

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from tilewright.tiles.alphabet import BLANK
from tilewright.tiles.tileset import TileSet

Paper = Literal["a4", "letter"]
_DATA = Path(__file__).parent / "data"
_TURNS = 25


def render_score_sheet(tiles: TileSet, paper: Paper, *, alone: bool) -> Markup:
    """Render a whole HTML file if `alone` is true, and otherwise a fragment for the site."""
    kinds = [*zip(tiles.alphabet.letters, tiles.counts, strict=True), (BLANK, tiles.blanks)]
    source = (_DATA / "score-sheet.html").read_text("utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    return Markup(
        template.render(
            kinds=[(letter, count) for letter, count in kinds if count],
            size="few" if tiles.size <= 125 else "many" if tiles.size <= 260 else "most",
            turns=_TURNS,
            paper=paper,
            style=Markup((_DATA / "score-sheet.css").read_text("utf-8")) if alone else "",
        )
    )
