"""The workshop, a change at a time. Each is checked and saved as it is made."""

import re
from functools import partial
from typing import TYPE_CHECKING

from anyio.to_thread import run_sync

from tilewright.errors import MalformedError, unknown_name
from tilewright.game.moves import parse_square
from tilewright.site.core.people import account_name_key
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.play.telling import board_lines
from tilewright.site.workshop.designs import Drawing
from tilewright.site.workshop.workshop import DesignView, Workshop, patterns
from tilewright.tiles.layout import MAX_BOARD_SIDE, PLAIN, Square

if TYPE_CHECKING:
    from tilewright.site.telnet.visit import Visit

_MARKS = {
    "2l": "'",
    "3l": '"',
    "4l": "^",
    "2w": "-",
    "3w": "=",
    "4w": "~",
    "plain": ".",
    "wall": "#",
}
_ORDER = re.compile(r"(.+?)(?: +(new|delete|size|square|start|tile)\b *(.*))?", re.IGNORECASE)


async def own_design(visit: "Visit", name: str) -> DesignView:
    own = await run_sync(visit.site[Workshop].own, visit.player)
    if found := [
        one for one in own if account_name_key(one.drawing.name) == account_name_key(name)
    ]:
        return found[0]
    raise unknown_name("design", name, [one.drawing.name for one in own], "Try: help design")


async def design(visit: "Visit", rest: str) -> None:
    workshop, person = visit.site[Workshop], visit.player
    if not (order := _ORDER.fullmatch(rest)):
        own = await run_sync(workshop.own, person)
        return visit.line.say(*(f"  {one.drawing.name}" for one in own), "Try: help design")
    name, change, words = order[1].strip('"'), (order[2] or "").lower(), (order[3] or "").split()
    if change == "new":
        usual = (await run_sync(patterns, None))[words == ["super"]]
        found = await SLOW_POOL.run(
            partial(workshop.save, person, Drawing.model_validate(dict(usual) | {"name": name}))
        )
    else:
        found = await own_design(visit, name)
    if change == "delete":
        await run_sync(workshop.remove, person, found.id or "")
        return visit.line.say("Deleted.")
    if change not in ("", "new"):
        changed = Drawing.model_validate(
            dict(found.drawing) | _changes(found.drawing, change, words)
        )
        found = await SLOW_POOL.run(partial(workshop.save, person, changed, found.id))
    drawing = found.drawing
    tiles = [f"{x.letter}:{x.count}x{x.points}" for x in drawing.tiles if x.count]
    return visit.line.say(
        *board_lines(drawing.rows),
        *(" ".join(tiles[start : start + 9]) for start in range(0, len(tiles), 9)),
        f"Blanks: {drawing.blanks}. The first play covers {Square(*drawing.start)}.",
        *found.notes,
        f'To play on it: newboard robot design="{drawing.name}"',
    )


def _changes(drawing: Drawing, change: str, words: list[str]) -> dict[str, object]:
    match change, words:
        case "size", [columns, rows] if columns.isdecimal() and rows.isdecimal():
            width, height = (min(int(x), MAX_BOARD_SIDE + 1) for x in (columns, rows))
            return {"rows": [PLAIN * width] * height, "start": (height // 2, width // 2)}
        case "start", [square]:
            return {"start": parse_square(square)}
        case "square", [kind, *squares] if squares and kind.lower() in _MARKS:
            marks = [list(row) for row in drawing.rows]
            for row, column in map(parse_square, squares):
                if not (0 <= row < len(marks) and column < len(marks[0])):
                    raise MalformedError(f"{Square(row, column)} is off the board")
                marks[row][column] = _MARKS[kind.lower()]
            return {"rows": list(map("".join, marks))}
        case "tile", ["?", count]:
            return {"blanks": count}
        case "tile", [letter, count, points]:
            others = [one for one in drawing.tiles if one.letter != letter.upper()]
            return {"tiles": [*others, {"letter": letter, "count": count, "points": points}]}
    raise MalformedError(f"that is not how {change} is written. Try: help design")
