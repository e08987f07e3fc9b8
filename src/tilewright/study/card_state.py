"""The stored state of a flashcard."""

from dataclasses import dataclass

COUNT_FIELDS = ("right", "missed", "wrong_guesses")  # these are combined when two cards merge


@dataclass(frozen=True)
class CardState:
    """A card's history and schedule. Times are in seconds since 1970.

    The table of cards and the study export both take their fields from this class.
    """

    due: float | None = None  # None while the card is set aside
    box: int = 0
    stability: float | None = None  # this and the next two are FSRS's
    difficulty: float | None = None
    phase: int = 1  # an `fsrs.State`, which starts at Learning
    last_asked: float | None = None
    last_right: float | None = None
    right: int = 0
    missed: int = 0
    wrong_guesses: int = 0
    streak: int = 0  # right answers in a row, or negative for misses in a row
