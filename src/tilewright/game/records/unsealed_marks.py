"""Decides whether a note in a GCG with no checksum is Tilewright's own (a mark) or a user's text.

Each check returns whether the note counts as a mark, and a warning if that is not certain.
"""

from tilewright.errors import quoted
from tilewright.game import events as ev
from tilewright.game.endings import find_winners
from tilewright.game.records.models import (
    TURN_KINDS,
    Departure,
    GameRecord,
    RackLine,
    RecordedAction,
    RecordedEnding,
)
from tilewright.game.state import GameState
from tilewright.tiles.tileset import RACK_SIZE


def check_ending_note(
    ending: RecordedEnding, state: GameState, record: GameRecord
) -> tuple[bool, str]:
    """Accept an `#ended` note if Tilewright could have written it and the moves agree."""
    names_one_winner = len(ending.winners) == (0 if ending.how == "agreed" else 1)
    if ending.how in ("went-out", "scoreless") or not names_one_winner:
        return False, ""
    note = quoted(ending.note)
    if not record.may_be_ours:
        return False, f"Tilewright did not write this file, so {note} was kept as a note"
    changes = [entry.event for entry in state.sheet if isinstance(entry.event, ev.Adjusted)]
    reasons = {change.reason for change in changes}
    ends_by_itself = "went-out" in reasons or ("rack-left" in reasons and ending.how != "agreed")
    # Had the game been unfinished, the racks that are known would have been listed after the note.
    knows_a_rack = any(state.racks[seat] for seat in state.playing) or _has_every_rack(state)
    if knows_a_rack and not ends_by_itself:
        return True, ""
    loser_was_late = ending.how == "out-of-time" and any(
        change.reason == "overtime" and change.seat not in ending.winners for change in changes
    )
    if loser_was_late or set(ending.winners) <= set(find_winners(state)):
        return True, f"the note {note} agrees with the score sheet, and was taken as the ending"
    return False, (
        f"the note {note} would give the game to {state.name(ending.winners[0])}, who is behind. "
        "Nothing else in the record shows that, so it was kept as a note"
    )


def check_departure_note(
    departure: Departure, state: GameState, record: GameRecord
) -> tuple[bool, str]:
    """Accept a `#left` note only if the player takes no later turn and shows no later rack."""
    seat, has_bag = departure.seat, bool(state.position(open_racks=False).bag)
    nickname, turns = state.started.players[seat].nickname, 0
    for line in reversed(record.lines):
        if line is departure:
            break
        if isinstance(line, RackLine) and line.seat == seat:
            return False, ""
        if isinstance(line, RecordedAction):
            turns += line.kind in TURN_KINDS
            needs_tiles = line.kind in TURN_KINDS or (line.kind == "tiles" and has_bag)
            if line.nickname == nickname and needs_tiles:
                return False, ""
    missed_a_turn = turns > (seat - state.on_turn) % len(state.racks)
    if missed_a_turn or not record.may_be_ours or _has_every_rack(state):
        return missed_a_turn or record.may_be_ours, ""
    return True, (
        f"the note {quoted(departure.note)} was taken to say that {state.name(seat)} left the "
        "game, though no later turn shows it"
    )


def _has_every_rack(state: GameState) -> bool:
    """Say whether the record has a word list and full racks, as games dealt by Tilewright do."""
    tiles_on_racks = RACK_SIZE * len(state.racks)
    return bool(state.started.lexicon) and all(
        len(entry.rack) == RACK_SIZE or len(entry.board._unplayed()) < tiles_on_racks
        for entry in state.sheet
        if isinstance(entry.event, ev.TurnEvent)
    )
