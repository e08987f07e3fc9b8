"""Writes GCG in the dialect that the most programs read."""

import re
from collections.abc import Iterator, Sequence

from tilewright.files.text import printable
from tilewright.game import events as ev
from tilewright.game.events import Tiles
from tilewright.game.gcg_reader import (
    CHALLENGE_PENALTY,
    DIRECTOR,
    ENDED,
    LEFT,
    LOST_TURN,
    RACK,
    RACK_UNKNOWN,
)
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.game.state import Entry, State
from tilewright.lexicon.library import BUNDLED
from tilewright.tiles.alphabet import join
from tilewright.tiles.catalogue import name_in_records
from tilewright.tiles.implied import tile_set_for_list

_LAYOUT_NAMES = {"super": "standard21"}


def format_gcg(state: State) -> str:
    nicknames = _nicknames(state.started.players)
    lines = ["#character-encoding UTF-8"]
    for number, (nickname, player) in enumerate(
        zip(nicknames, state.started.players, strict=True), 1
    ):
        lines.append(f"#player{number} {nickname} {printable(player.name)}")
    lines += (f"#{printable(key)} {printable(value)}" for key, value in _pragmas(state))
    lines += _notes(state.opening_notes)
    lines += _departures(state, 0)
    for at, entry in enumerate(state.sheet):
        rack = _rack(state, at)
        marks = _marks(entry.event)
        if not rack and isinstance(entry.event, ev.Passed | ev.Exchanged):
            # Other programs refuse these lines without a rack, so one unseen tile stands in.
            rack, marks = Position(entry.board).unseen[-1:], [*marks, RACK_UNKNOWN]
        if at == 0 and _list_goes_in_a_note(state):
            marks.append(f"#lexicon {state.started.lexicon}")
        fields = (f">{nicknames[entry.event.seat]}:", join(rack), _action(entry), str(entry.total))
        lines += [" ".join(fields), *_notes([*marks, *entry.notes]), *_departures(state, at + 1)]
    ended = state.ended
    if ended and ended.how not in ("went-out", "scoreless"):
        seats = [] if ended.how == "agreed" else [str(seat + 1) for seat in ended.winners]
        lines += _notes([" ".join([ENDED, ended.how, *seats])])
    if not ended:
        lines += _last_racks(state)
    return "\n".join(lines) + "\n"


def _list_goes_in_a_note(state: State) -> bool:
    """Other programs refuse a #lexicon that they do not know, and none knows the bundled one."""
    return state.started.lexicon == BUNDLED and bool(state.sheet)


def _last_racks(state: State) -> list[str]:
    """MAGPIE takes only the rack of the player on turn, so the others go in notes."""
    held = {seat: join(rack) for seat, rack in enumerate(state.racks) if rack}
    own = held.pop(state.on_turn, None)
    others = (f"#note {RACK} {n + 1} {rack}" for n, rack in held.items() if n not in state.gone)
    return [*others, *([f"#rack{state.on_turn + 1} {own}"] if own else [])]


def _pragmas(state: State) -> Iterator[tuple[str, str]]:
    started, rules = state.started, state.rules
    yield from started.details
    if started.lexicon and not _list_goes_in_a_note(state):
        yield "lexicon", started.lexicon
    if rules.board != Rules().board:
        yield "board-layout", _LAYOUT_NAMES.get(rules.board.name, rules.board.name)
    implied = (Rules().tiles, tile_set_for_list(started.lexicon) or Rules().tiles)
    if rules.board != Rules().board or any(rules.tiles != tiles for tiles in implied):
        yield "tile-distribution", name_in_records(rules.tiles)


def _action(entry: Entry) -> str:
    match entry.event:
        case ev.Played(play=play):
            return f"{play} {entry.points:+}"
        case ev.Exchanged(tiles=tiles, count=count):
            return f"-{join(tiles) or count} +0"
        case ev.Passed():
            return "- +0"
        case ev.Withdrawn():
            return f"-- {_as_deduction(entry.points)}"
        case ev.Adjusted(reason="went-out", tiles=tiles):
            return f"({join(tiles)}) {entry.points:+}"
        case ev.Adjusted(reason="rack-left", tiles=tiles):
            return f"({join(tiles)}) {_as_deduction(entry.points)}"
        case ev.Adjusted(reason=reason):
            is_bonus = reason != "overtime" and entry.points >= 0
            return (
                f"(challenge) {entry.points:+}"
                if is_bonus
                else f"(time) {_as_deduction(entry.points)}"
            )


def _as_deduction(points: int) -> str:
    return f"{points:+}" if points else "-0"


def _rack(state: State, at: int) -> Tiles:
    entry = state.sheet[at]
    event = entry.event
    if isinstance(event, ev.Adjusted) and event.reason == "went-out":
        return ()
    if entry.rack or not isinstance(event, ev.Passed):
        return entry.rack
    # A pass changes no tile, so the player's next rack was also this one.
    own = (other for other in state.sheet[at:] if other.event.seat == event.seat)
    return next((e.rack for e in own if e.rack or not isinstance(e.event, ev.Passed)), ())


def _marks(event: ev.Line) -> list[str]:
    if isinstance(event, ev.Passed) and event.lost_turn:
        return [LOST_TURN]
    if isinstance(event, ev.Adjusted) and event.reason == "challenge-penalty":
        return [CHALLENGE_PENALTY]
    if isinstance(event, ev.Adjusted) and event.reason == "director":
        return [f"{DIRECTOR} {event.comment}"]
    return []


def _departures(state: State, lines_written: int) -> list[str]:
    return _notes(
        [f"{LEFT} {seat + 1}" for seat, after in state.gone.items() if after == lines_written]
    )


def _notes(notes: Sequence[str]) -> list[str]:
    """A line of a note that could be taken for a move or a pragma starts a note of its own."""
    lines: list[str] = []
    for note in notes:
        text = "\n".join(printable(line).rstrip() for line in note.split("\n"))
        lines += (f"#note {part.strip()}".rstrip() for part in re.split(r"\n(?= *[#>])", text))
    return lines


def _nicknames(players: Sequence[ev.Player]) -> list[str]:
    nicknames: list[str] = []
    for player in players:
        nickname = re.sub(r"\s", "_", printable(player.nickname)) or "_"
        while nickname in nicknames:
            nickname += str(len(nicknames) + 1)
        nicknames.append(nickname)
    return nicknames
