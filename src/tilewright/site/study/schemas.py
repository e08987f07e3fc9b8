"""The requests and responses of word study. Those of quizzes are in `quiz_schemas.py`."""

import datetime
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from tilewright.errors import MalformedError
from tilewright.files.text import tidy
from tilewright.site.core.schemas import Id, Label, RequestModel, View
from tilewright.study.anamonics import MAX_PHRASE_LENGTH, AnamonicCheck
from tilewright.study.query import MAX_QUERY_LENGTH
from tilewright.study.questions import CardKind, QuestionKind
from tilewright.study.scheduling import SchedulingMethod
from tilewright.study.stems import MAX_STEM_LENGTH, MIN_STEM_LENGTH
from tilewright.wording import pluralize

MAX_PUZZLE_CHOICES = 40
QuestionOrder = Literal["random", "alphabetical", "probability", "playability"]
CardOrder = Literal["due", "hardest", "games"]
_Move = Annotated[str, Field(max_length=100)]


class StudySettings(RequestModel):
    word_list: Label | None = Field(default=None, description="Null for the default list.")
    mark: Label | None = Field(default=None, description="Words not in this list get a #.")
    method: SchedulingMethod = "fsrs"
    retention: float = Field(default=0.9, ge=0.7, le=0.99, description="FSRS's target recall.")
    from_games: bool = Field(default=True, description="Whether game reviews add cards.")


class WordSource(RequestModel):
    """The words for a quiz or for new cards: a `query`, a `saved_list` or the `top_stems`."""

    query: str | None = Field(default=None, max_length=MAX_QUERY_LENGTH)
    saved_list: Label | None = None
    top_stems: int | None = Field(default=None, ge=1, le=5000)
    stem_length: int = Field(default=6, ge=MIN_STEM_LENGTH, le=MAX_STEM_LENGTH)
    word_list: Label | None = Field(default=None, description="Null for your own list.")

    @property
    def name(self) -> str:
        """The search, list or stems as named in a quiz's title, or "" if none was given."""
        given = [x for x in (self.query, self.saved_list) if x is not None]
        if self.top_stems:
            given.append(f"the top {pluralize(self.top_stems, 'stem')} of {self.stem_length}")
        if len(given) > 1:
            raise MalformedError("give a search, a saved list or top stems, and not two of them")
        return (tidy(given[0]) or "?") if given else ""


class CardsCreate(WordSource):
    kind: CardKind
    order: QuestionOrder = "probability"


class CardSelection(RequestModel):
    kind: QuestionKind
    questions: list[str] = Field(default=[], max_length=1000)


class SetAsideRequest(CardSelection, WordSource):
    """The cards to stop scheduling: `questions`, or else a search, saved list or top stems."""


class SetAsideResult(View):
    set_aside: int


class CardsAdded(View):
    added: int = 0
    changed: int = Field(default=0, description="Existing cards that were updated.")
    unchanged: int = 0
    dormant: int = Field(default=0, description="Added cards with no answer in your word list.")
    summary: str


class StudyImportResult(CardsAdded):
    kind: CardKind | None = Field(default=None, description="The kind of a cardbox's cards.")
    notes: list[str]


class CardLesson(View):
    """A card's extra data: the game that it came from, a puzzle's answers, or a stem's name."""

    why: str = Field(default="", max_length=400)
    game: Id | None = None
    turn: int | None = Field(default=None, ge=1, le=100_000)
    answers: list[_Move] = Field(default=[], max_length=20)
    choices: list[tuple[_Move, FiniteFloat | None, FiniteFloat]] = Field(
        default=[], max_length=MAX_PUZZLE_CHOICES, description="Move, win chance and equity."
    )
    word_list: Label = Field(default="", description="The list in which a puzzle was set.")
    digest: str = Field(default="", max_length=64)
    name: Label = Field(default="", description="A stem's name, as it was given.")


class CardView(View):
    """The parts of a card that are shown to its player."""

    kind: QuestionKind
    question: str
    due: datetime.datetime | None
    dormant: bool
    box: int
    right: int
    missed: int
    wrong_guesses: int
    streak: int
    lesson: CardLesson | None


class CardPage(View):
    cards: list[CardView]
    total: int


class PuzzlesCreate(RequestModel):
    count: int = Field(default=10, ge=1, le=50)


class LessonsCreate(RequestModel):
    game: Id
    seat: int = Field(ge=0, le=3)
    words: bool = Field(default=False, description="Also add the best word at each mistake.")


class LessonSummary(View):
    """How many cards of each kind a reviewed game gave."""

    missed_bingos: int = 0
    phonies: int = 0
    puzzles: int = 0
    words: int = 0
    summary: str


class DeckSummary(View):
    """The counts of a player's cards of one kind."""

    kind: QuestionKind
    title: str
    cards: int = Field(default=0, description="Cards that are in the schedule.")
    due: int = 0
    new: int = Field(default=0, description="Due cards that have never been asked.")
    dormant: int = Field(default=0, description="Cards with no answer in the present word list.")
    set_aside: int = 0


class StudyDay(View):
    date: datetime.date
    right: int
    shaky: int
    missed: int


class StudyProgress(View):
    word_list: str
    decks: list[DeckSummary]
    days: list[StudyDay] = Field(description="The last 30 days, ending with today.")
    coming: list[int] = Field(description="Cards due on each of 30 days, starting with today.")
    boxes: list[int] = Field(description="Cards in each box, starting with box 0.")
    missed_words: list[str] = Field(description="The most recently missed words.")
    wrong_guesses: list[str]


class SavedListCreate(RequestModel):
    """A list of the words that a `query` finds, or else of these `words`."""

    name: Label
    query: str | None = Field(default=None, max_length=MAX_QUERY_LENGTH)
    words: str | None = Field(default=None, max_length=400_000)
    word_list: Label | None = None
    replace: bool = False


class SavedListRead(View):
    name: str
    origin: str
    size: int
    made: datetime.datetime


class SavedListResult(View):
    saved: SavedListRead
    notes: list[str]


class AnamonicUpdate(RequestModel):
    phrase: str = Field(max_length=MAX_PHRASE_LENGTH)


class AnamonicRead(View):
    """A saved phrase, with the word list that it was written for and the one it is checked in."""

    written_for: str
    checked_in: str
    checked: AnamonicCheck
