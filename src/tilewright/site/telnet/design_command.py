"""The telnet `design` command, which edits a workshop design and saves each change at once."""

import re
from functools import partial

from anyio.to_thread import run_sync

from tilewright.errors import MalformedError, unknown_name
from tilewright.game.moves import parse_square
from tilewright.site.core.people import account_name_key
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.play.plain_text import format_board
from tilewright.site.telnet.session import TelnetSession
from tilewright.site.workshop.schemas import DesignDraft, DesignView
from tilewright.site.workshop.service import Workshop, list_starting_drafts
from tilewright.tiles.layout import MAX_BOARD_SIDE, PLAIN, Square

_MARKS = {"2l": "'", "3l": '"', "4l": "^", "2w": "-", "3w": "=", "4w": "~"}
_MARKS |= {"plain": PLAIN, "wall": "#"}
_COMMAND = re.compile(r"(.+?)(?: +(new|delete|size|square|start|tile)\b *(.*))?", re.IGNORECASE)


async def find_own_design(session: TelnetSession, name: str) -> DesignView:
    designs = await run_sync(session.site[Workshop].list_designs, session.require_person())
    if found := [x for x in designs if account_name_key(x.drawing.name) == account_name_key(name)]:
        return found[0]
    raise unknown_name("design", name, [x.drawing.name for x in designs], "Try: help design")


async def design_command(session: TelnetSession, rest: str) -> None:
    """List the player's designs, or create, change, show or delete the one that is named."""
    workshop, send = session.site[Workshop], session.connection.send
    person = session.require_person()
    if not (match := _COMMAND.fullmatch(rest)):
        designs = await run_sync(workshop.list_designs, person)
        return send(*(f"  {design.drawing.name}" for design in designs), "Try: help design")
    name, change, words = match[1].strip('"'), (match[2] or "").lower(), (match[3] or "").split()
    if change == "new":
        standard, large = await run_sync(list_starting_drafts, None)
        pattern = large if words == ["super"] else standard
        draft = DesignDraft.model_validate(dict(pattern) | {"name": name})
        design = await SLOW_POOL.run(partial(workshop.save, person, draft))
    else:
        design = await find_own_design(session, name)
    if change == "delete":
        await run_sync(workshop.delete, person, design.id or "")
        return send("Deleted.")
    if change not in ("", "new"):
        fields = dict(design.drawing) | _changed_fields(design.drawing, change, words)
        draft = DesignDraft.model_validate(fields)
        design = await SLOW_POOL.run(partial(workshop.save, person, draft, design.id))
    draft = design.drawing
    tiles = [f"{x.letter}:{x.count}x{x.points}" for x in draft.tiles if x.count]
    return send(
        *format_board(draft.rows),
        *(" ".join(tiles[start : start + 9]) for start in range(0, len(tiles), 9)),
        f"Blanks: {draft.blanks}. The first play covers {Square(*draft.start)}.",
        *design.notes,
        f'To play on it: newboard robot design="{draft.name}"',
    )


def _changed_fields(draft: DesignDraft, change: str, words: list[str]) -> dict[str, object]:
    match change, words:
        case "size", [columns, rows] if columns.isdecimal() and rows.isdecimal():
            width, height = (min(int(x), MAX_BOARD_SIDE + 1) for x in (columns, rows))
            return {"rows": [PLAIN * width] * height, "start": (height // 2, width // 2)}
        case "start", [square]:
            return {"start": parse_square(square)}
        case "square", [kind, *squares] if squares and kind.lower() in _MARKS:
            marks = [list(row) for row in draft.rows]
            for row, column in map(parse_square, squares):
                if not (0 <= row < len(marks) and column < len(marks[0])):
                    raise MalformedError(f"{Square(row, column)} is off the board")
                marks[row][column] = _MARKS[kind.lower()]
            return {"rows": list(map("".join, marks))}
        case "tile", ["?", count]:
            return {"blanks": count}
        case "tile", [letter, count, points]:
            others = [tile for tile in draft.tiles if tile.letter != letter.upper()]
            return {"tiles": [*others, {"letter": letter, "count": count, "points": points}]}
    raise MalformedError(f"that is not how {change} is written. Try: help design")
