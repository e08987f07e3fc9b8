"""A view of a game in plain text, for e-mail and telnet."""

from collections import Counter

from tilewright.site.play.game_parts import Line
from tilewright.site.play.game_view import GameView
from tilewright.tiles.alphabet import join_tiles
from tilewright.wording import join_names, pluralize

KEY = "' double letter  \" triple letter  - double word  = triple word"
_HOW = {
    "scoreless": "after a run of scoreless turns",
    "agreed": "by agreement",
    "resigned": "by resignation",
    "out-of-time": "on time",
    "challenge": "on a challenge",
    "abandoned": "as the game was abandoned",
}


def board_lines(marks: list[str], tiles: list[list[str]] | None = None) -> list[str]:
    cells = [
        [
            join_tiles([tiles[row][column]]) if tiles and tiles[row][column] else mark
            for column, mark in enumerate(line)
        ]
        for row, line in enumerate(marks)
    ]
    width = max(len(cell) for line in cells for cell in line)
    rows = [("", [chr(ord("A") + n) for n in range(len(marks[0]))]), *enumerate(cells, 1)]
    return [f"{name:>2} {' '.join(x.ljust(width) for x in line)}".rstrip() for name, line in rows]


def score_lines(view: GameView) -> list[str]:
    return [
        f"{player.name}: {player.score}" + " (has left)" * player.left for player in view.players
    ]


def rack_of(view: GameView) -> str:
    return join_tiles(view.players[view.you].rack or ()) if view.you is not None else ""


def told(view: GameView, line: Line) -> str:
    name = view.players[line.seat].name
    if line.kind == "play":
        return f"{name} played {line.text} for {line.points}."
    if line.kind == "exchange":
        return f"{name} exchanged {line.move[1:]}."
    if line.kind in ("pass", "lost-turn"):
        return f"{name} {'passed' if line.kind == 'pass' else 'lost a turn'}."
    return f"{name}: {line.text}, {line.points:+}."


def ruling_on(view: GameView, line: Line) -> list[str]:
    if not line.ruling:
        return []
    who, words = view.players[line.ruling.challenger].name, join_names(line.ruling.words)
    return [f"{who} challenged {words}: it {'stands' if line.ruling.acceptable else 'comes off'}."]


def outcome(view: GameView) -> str:
    names = [view.players[seat].name for seat in view.winners]
    if not names:
        return "The game was called off."
    result = f"{names[0]} wins" if len(names) == 1 else f"{join_names(names)} tie"
    return " ".join(filter(None, [result, _HOW.get(view.how or "")])) + "."


def unseen(view: GameView) -> str:
    return " ".join(join_tiles([tile] * count) for tile, count in Counter(view.unseen).items())


def time_left(view: GameView, seat: int) -> str:
    clock, rules = view.players[seat].clock, view.rules
    if rules.days:
        is_on = view.live and seat == view.on_turn
        own = [
            f"{_span(view.allowance)} for this move"
            if is_on
            else f"{pluralize(rules.days, 'day')} a move"
        ]
        return ", and ".join(own + [f"{_span(clock)} in the bank"] * bool(rules.minutes))
    minutes, seconds = divmod(abs(clock) // 1000, 60)
    return f"{'-' * (clock < 0)}{minutes}:{seconds:02}" if rules.minutes else ""


def _span(milliseconds: int) -> str:
    days, hours = divmod(round(max(milliseconds, 0) / 3_600_000), 24)
    parts = [pluralize(days, "day")] * bool(days) + [pluralize(hours, "hour")] * bool(hours)
    return " ".join(parts) or pluralize(max(milliseconds, 0) // 60_000, "minute")
