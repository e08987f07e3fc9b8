"""Formats a game's score sheet and its result for a terminal."""

from tilewright.cli import output
from tilewright.game import events as ev
from tilewright.game.state import GameState, SheetEntry
from tilewright.tiles.alphabet import join_tiles

_REASONS = {
    "challenge-bonus": "challenge bonus",
    "challenge-penalty": "failed challenge",
    "director": "director",
    "went-out": "went out",
    "rack-left": "left with",
    "overtime": "overtime",
}
_ENDINGS = {
    "went-out": "",
    "scoreless": " after too many scoreless turns",
    "agreed": ", ended by agreement",
    "resigned": " by resignation",
    "out-of-time": " on time",
    "challenge": " by the triple challenge",
}


def sheet_lines(state: GameState, *, open_racks: bool) -> list[str]:
    rows, turn = [], 0
    for entry in state.sheet:
        is_turn = isinstance(entry.event, ev.TurnEvent)
        turn += is_turn
        name, move = state.name(entry.event.seat)[:24], describe_entry(entry, open_racks=open_racks)
        rack = join_tiles(entry.rack) if open_racks and is_turn else ""
        rows.append((turn if is_turn else "", name, rack, move, f"{entry.points:+}", entry.total))
    headings = (">Turn", "Player", "Rack" if open_racks else "", "Move", ">Score", ">Total")
    return output.table_lines(headings, rows)


def describe_entry(entry: SheetEntry, *, open_racks: bool) -> str:
    match entry.event:
        case ev.Played(play=play):
            return entry.board.spelled_out(play)
        case ev.Exchanged(tiles=tiles, count=count):
            return f"exchange {join_tiles(tiles) if tiles and open_racks else count}"
        case ev.Passed(lost_turn=lost_turn):
            return "turn lost" if lost_turn else "pass"
        case ev.Withdrawn():
            return "challenged off"
        case ev.Adjusted(reason=reason, tiles=tiles, comment=comment):
            detail = comment or join_tiles(tiles)
            return f"{_REASONS[reason]} ({detail})" if detail else _REASONS[reason]


def describe_result(state: GameState) -> str:
    scores = ", ".join(f"{state.name(seat)} {score}" for seat, score in enumerate(state.scores))
    if state.ended is None:
        return f"Unfinished: {scores}."
    if state.rules.aim == "high-score":
        return f"Totals for the high-score table: {scores}."
    names = " and ".join(map(state.name, state.ended.winners))
    outcome = f"A tie between {names}" if len(state.ended.winners) > 1 else f"Won by {names}"
    return f"{outcome}{_ENDINGS[state.ended.how]}: {scores}."
