"""Describes a game's view in plain text, for the ways of playing that have no browser."""

from collections import Counter

from tilewright.site.play.schemas import GameView, ScoreLineView
from tilewright.tiles.alphabet import join_tiles
from tilewright.wording import join_names, pluralize

BOARD_LEGEND = "' double letter  \" triple letter  - double word  = triple word"
_ENDINGS = {
    "scoreless": " after a run of scoreless turns",
    "agreed": " by agreement",
    "resigned": " by resignation",
    "out-of-time": " on time",
    "challenge": " on a challenge",
    "abandoned": " as the game was abandoned",
}


def format_board(marks: list[str], tiles: list[list[str]] | None = None) -> list[str]:
    """Return the lines of a board, with its coordinates. Empty squares show their premium marks."""
    cells = [
        [join_tiles([tiles[y][x]]) if tiles and tiles[y][x] else mark for x, mark in enumerate(row)]
        for y, row in enumerate(marks)
    ]
    width = max(len(cell) for row in cells for cell in row)
    rows = [("", [chr(ord("A") + n) for n in range(len(marks[0]))]), *enumerate(cells, 1)]
    return [f"{name:>2} {' '.join(x.ljust(width) for x in row)}".rstrip() for name, row in rows]


def format_scores(view: GameView) -> list[str]:
    return [f"{x.name}: {x.score}{' (has left)' if x.left else ''}" for x in view.players]


def format_rack(view: GameView) -> str:
    return join_tiles(view.players[view.you].rack or ()) if view.you is not None else ""


def format_unseen(view: GameView) -> str:
    return " ".join(join_tiles([tile] * count) for tile, count in Counter(view.unseen).items())


def describe_line(view: GameView, line: ScoreLineView) -> str:
    name = view.players[line.seat].name
    if line.kind == "play":
        return f"{name} played {line.text} for {line.points}."
    if line.kind == "exchange":
        return f"{name} exchanged {line.move[1:]}."
    if line.kind in ("pass", "lost-turn"):
        return f"{name} {'passed' if line.kind == 'pass' else 'lost a turn'}."
    return f"{name}: {line.text}, {line.points:+}."


def describe_ruling(view: GameView, line: ScoreLineView) -> list[str]:
    """Describe the challenge to the play on a score sheet line, if the play was challenged."""
    if not line.ruling:
        return []
    who, words = view.players[line.ruling.challenger].name, join_names(line.ruling.words)
    return [f"{who} challenged {words}: it {'stands' if line.ruling.acceptable else 'comes off'}."]


def describe_outcome(view: GameView) -> str:
    names = [view.players[seat].name for seat in view.winners]
    if not names:
        return "The game was called off."
    result = f"{names[0]} wins" if len(names) == 1 else f"{join_names(names)} tie"
    return f"{result}{_ENDINGS.get(view.how or '', '')}."


def format_time_left(view: GameView, seat: int) -> str:
    """Format a player's clock, or their correspondence days and reserve. It is "" if untimed."""
    clock, rules = view.players[seat].clock, view.rules
    if rules.days:
        bank = f", and {_format_duration(clock)} in the bank" if rules.minutes else ""
        if view.live and seat == view.on_turn:
            return f"{_format_duration(view.allowance)} for this move{bank}"
        return f"{pluralize(rules.days, 'day')} a move{bank}"
    minutes, seconds = divmod(abs(clock) // 1000, 60)
    return f"{'-' if clock < 0 else ''}{minutes}:{seconds:02}" if rules.minutes else ""


def _format_duration(milliseconds: int) -> str:
    days, hours = divmod(round(max(milliseconds, 0) / 3_600_000), 24)
    parts = [pluralize(count, unit) for count, unit in ((days, "day"), (hours, "hour")) if count]
    return " ".join(parts) or pluralize(max(milliseconds, 0) // 60_000, "minute")
