"""A review as notes in the game's record."""

from dataclasses import replace

from tilewright.game.events import TurnEvent
from tilewright.game.gcg.writer import export_gcg
from tilewright.reviews.models import GradedGame
from tilewright.reviews.wording import remarks, verdict, word_list_note

_MARK = "Review: "


def annotated_gcg(review: GradedGame) -> tuple[str, list[str]]:
    """The record's own notes stay, except those of an earlier review."""
    turns, sheet = iter(review.turns), []
    for entry in review._state.sheet:
        notes = [note for note in entry.notes if not note.startswith(_MARK)]
        if isinstance(entry.event, TurnEvent):
            one = next(turns)
            said = [word_list_note(review)] if one.number == 1 else []
            said += [verdict(one), *remarks(review, one)]
            if one.played and one.played.win is not None:
                is_guess = one.search == "endgame" and not one.proven and one.played.leave
                said.append(f"Win chance {one.played.win:.1%}{', estimated' if is_guess else ''}.")
            if one.luck is not None:
                said.append(f"Luck {round(one.luck):+}.")
            notes.append(_MARK + " ".join(said))
        sheet.append(replace(entry, notes=tuple(notes)))
    return export_gcg(replace(review._state, sheet=tuple(sheet)))
