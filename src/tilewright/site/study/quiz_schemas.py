"""The requests, stored state and responses of a quiz."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from tilewright.site.analysis.schemas import MoveView, PositionView
from tilewright.site.core.schemas import Id, RequestModel, View
from tilewright.site.play.schemas import RulesView
from tilewright.site.study.schemas import CardLesson, QuestionOrder, WordSource
from tilewright.study.card_state import CardState
from tilewright.study.entries import WordEntry
from tilewright.study.guesses import GuessReply
from tilewright.study.questions import WORD_CARD_KINDS, QuestionKind
from tilewright.study.scheduling import Verdict


class QuizPlan(WordSource):
    """A quiz's words and options.

    With no words, the quiz asks the due cards of one `kind`, or of every kind but puzzles.
    """

    kind: QuestionKind | None = None
    missed_in: Id | None = Field(default=None, description="Ask what was missed in this quiz.")
    order: QuestionOrder = "random"
    missed_first: bool = Field(default=True, description="Ask the due cards in box 0 first.")
    new_cards: Literal["missed", "all", "none"] = Field(
        default="missed", description="Which questions become cards."
    )
    seconds: int = Field(default=0, ge=0, le=3600, description="Per question; 0 for no timer.")
    per_answer: bool = Field(default=False, description="Allow the seconds for each answer.")
    flashcards: bool = Field(default=False, description="Type nothing, and mark yourself.")
    tell_count: bool = Field(default=True, description="Say how many answers there are.")
    seed: int | None = Field(default=None, ge=0, lt=2**53)

    @property
    def card_kinds(self) -> tuple[QuestionKind, ...]:
        """The kinds of card that this quiz asks, if it is a quiz of due cards."""
        return (self.kind,) if self.kind else WORD_CARD_KINDS


class QuizStepRequest(RequestModel):
    number: int = Field(ge=0, le=10**9, description="The number of the question that you see.")


class QuizGuessRequest(QuizStepRequest):
    text: str = Field(max_length=4000)


class QuizMarkRequest(QuizStepRequest):
    right: bool


class CurrentQuestion(BaseModel):
    """The stored state of the question being asked. Its answers are fixed when it first shows."""

    kind: QuestionKind
    question: str
    answers: list[str] = Field(min_length=1)
    lesson: CardLesson | None = None
    found: list[str] = []
    wrong: list[str] = []
    revealed: bool = False
    verdict: Verdict | None = None
    logged: int | None = None  # the id of its row in the table of answers
    before: CardState | None = None  # its card's earlier state, restored if the verdict changes
    due: float | None = None

    @property
    def required(self) -> list[str]:
        """The answers that must be found. A puzzle needs only one of its moves."""
        return self.answers[:1] if self.kind == "puzzles" else self.answers

    @property
    def missed(self) -> list[str]:
        found = set(self.found)
        return [x for x in self.required if x not in found] if self.verdict == "missed" else []


class QuizScore(View):
    right: int = 0
    shaky: int = Field(default=0, description="Questions that were right after a wrong guess.")
    missed: int = 0
    answers_found: int = 0
    answers_missed: int = 0
    wrong_guesses: int = 0

    @property
    def recall(self) -> float:
        return self.answers_found / (self.answers_found + self.answers_missed or 1)

    @property
    def precision(self) -> float:
        return self.answers_found / (self.answers_found + self.wrong_guesses or 1)

    def _including(self, current: CurrentQuestion | None) -> "QuizScore":
        """Return the score with the current question counted, if it has been marked yet."""
        if current is None or current.verdict is None:
            return self
        more = {
            current.verdict: 1,
            "answers_found": len(current.required) - len(current.missed),
            "answers_missed": len(current.missed),
            "wrong_guesses": len(current.wrong),
        }
        return self.model_copy(update={key: getattr(self, key) + n for key, n in more.items()})


class QuizAnswer(View):
    text: str
    found: bool
    words: list[WordEntry] = Field(description="The answer's words, or a phony's anagrams.")


class PuzzleView(View):
    position: PositionView
    rules: RulesView
    best: MoveView | None = Field(description="The best move, once it is revealed.")


class QuizQuestion(View):
    number: int
    kind: QuestionKind
    text: str
    tiles: list[tuple[str, int]] = Field(description="Each tile, with its points.")
    prompt: str
    count: int | None = Field(description="The number of answers, unless the quiz hides it.")
    seconds: int = Field(description="The time allowed. The client runs the timer.")
    answers: list[QuizAnswer] = Field(description="The answers found, or all once `revealed`.")
    wrong: list[str]
    revealed: bool
    verdict: Verdict | None
    due: datetime | None = Field(description="When its card will be asked again.")
    lesson: CardLesson | None
    phrase: str = Field(description="Your anamonic for this stem, once `revealed`.")
    puzzle: PuzzleView | None


class QuizSummary(View):
    id: str
    title: str
    on_board: bool = Field(description="Whether it is a quiz of puzzles.")
    total: int | None = Field(description="Its number of questions, or null if it asks due cards.")
    asked: int
    over: bool
    score: QuizScore
    used: datetime


class QuizView(QuizSummary):
    word_list: str
    flashcards: bool
    left: int = Field(description="Questions not yet answered, or cards still due (up to 10,000).")
    question: QuizQuestion | None
    replies: list[GuessReply] = Field(description="The replies to the guess that was just made.")
    missed_words: list[str] = Field(description="The first 500, once the quiz is over.")
    wrong_guesses: list[str]
    can_retry: bool = Field(description="Whether `missed_in` would find anything to ask.")
    next_due: datetime | None
    cards_due: int = Field(description="Due cards other than puzzles, once the quiz is over.")
    puzzles_due: int = Field(description="Counted once the quiz is over, or if it asks due cards.")
