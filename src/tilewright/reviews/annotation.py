"""Writes a review as notes in the game's GCG."""

from dataclasses import replace

from tilewright.game.events import TurnEvent
from tilewright.game.gcg.writer import export_gcg
from tilewright.reviews.models import GradedGame
from tilewright.reviews.wording import remarks, verdict, word_list_note

_MARK = "Review: "


def annotated_gcg(review: GradedGame) -> tuple[str, list[str]]:
    """Return GCG with a review note on each turn, replacing older ones, and export notices."""
    turns, sheet = iter(review.turns), []
    for entry in review._state.sheet:
        notes = [note for note in entry.notes if not note.startswith(_MARK)]
        if isinstance(entry.event, TurnEvent):
            graded = next(turns)
            sentences = [word_list_note(review)] if graded.number == 1 else []
            sentences += [verdict(graded), *remarks(review, graded)]
            if graded.played and (win := graded.played.win) is not None:
                is_guess = graded.is_estimate and graded.played.leave
                sentences.append(f"Win chance {win:.1%}{', estimated' if is_guess else ''}.")
            if graded.luck is not None:
                sentences.append(f"Luck {round(graded.luck):+}.")
            notes.append(_MARK + " ".join(sentences))
        sheet.append(replace(entry, notes=tuple(notes)))
    return export_gcg(replace(review._state, sheet=tuple(sheet)))
