"""How a quiz is asked for, stored and shown."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tilewright.site.analysis.schemas import MoveView, PositionView
from tilewright.site.core.schemas import Id, View
from tilewright.site.play.schemas import RulesView
from tilewright.site.study.cards import CardLesson
from tilewright.site.study.word_sources import QuestionOrder, WordSource
from tilewright.study.entries import WordEntry
from tilewright.study.guesses import GuessReply
from tilewright.study.questions import QuestionKind
from tilewright.study.scheduling import CardState, Verdict


class QuizPlan(WordSource):
    """With no material it asks the cards that are due: of one `kind`, or of all but puzzles."""

    kind: QuestionKind | None = None
    missed_in: Annotated[Id | None, Field(description="Ask what was missed in this quiz.")] = None
    order: QuestionOrder = "random"
    missed_first: Annotated[bool, Field(description="Of due cards, box 0 comes first.")] = True
    new_cards: Annotated[
        Literal["missed", "all", "none"], Field(description="Which questions become cards.")
    ] = "missed"
    seconds: Annotated[int, Field(ge=0, le=3600, description="For a question; 0 is no timer.")] = 0
    per_answer: Annotated[bool, Field(description="The seconds are for each answer.")] = False
    flashcards: Annotated[bool, Field(description="Type nothing, and mark yourself.")] = False
    tell_count: Annotated[bool, Field(description="Say how many answers there are.")] = True
    seed: Annotated[int | None, Field(ge=0, lt=2**53)] = None


class CurrentQuestion(BaseModel):
    """The question that is showing. Its answers are fixed when it is first shown."""

    kind: QuestionKind
    question: str
    answers: Annotated[list[str], Field(min_length=1)]
    lesson: CardLesson | None = None
    found: list[str] = []
    wrong: list[str] = []
    revealed: bool = False
    verdict: Verdict | None = None
    logged: int | None = None  # the row of its answer
    before: CardState | None = None  # its card, so that a verdict can be changed
    due: float | None = None

    @property
    def missed(self) -> list[str]:
        if self.verdict != "missed":
            return []
        wanted = self.answers[:1] if self.kind == "puzzles" else self.answers
        found = set(self.found)
        return [answer for answer in wanted if answer not in found]


class QuizScore(View):
    right: int = 0
    shaky: Annotated[int, Field(description="Right, but after a wrong guess.")] = 0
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

    def _with_this(self, asking: CurrentQuestion | None) -> "QuizScore":
        if asking is None or asking.verdict is None:
            return self
        wanted = 1 if asking.kind == "puzzles" else len(asking.answers)
        more = {
            asking.verdict: 1,
            "answers_found": wanted - len(asking.missed),
            "answers_missed": len(asking.missed),
            "wrong_guesses": len(asking.wrong),
        }
        return self.model_copy(update={key: getattr(self, key) + n for key, n in more.items()})


class QuizAnswer(View):
    text: str
    found: bool
    words: Annotated[list[WordEntry], Field(description="For a phony, its anagrams.")]


class PuzzleView(View):
    position: PositionView
    rules: RulesView
    best: Annotated[MoveView | None, Field(description="Once it is revealed.")]


class QuizQuestion(View):
    number: int
    kind: QuestionKind
    text: str
    tiles: Annotated[list[tuple[str, int]], Field(description="Each with its points.")]
    prompt: str
    count: Annotated[int | None, Field(description="Of its answers, if that is told.")]
    seconds: Annotated[int, Field(description="In all. Whoever shows it keeps the time.")]
    answers: Annotated[list[QuizAnswer], Field(description="Those found; all once `revealed`.")]
    wrong: list[str]
    revealed: bool
    verdict: Verdict | None
    due: Annotated[datetime | None, Field(description="When its card will be asked again.")]
    lesson: CardLesson | None
    phrase: Annotated[str, Field(description="Your anamonic for this stem, once `revealed`.")]
    puzzle: PuzzleView | None


class QuizSummary(View):
    id: str
    title: str
    on_board: bool
    total: Annotated[int | None, Field(description="Null if it asks whatever is due.")]
    asked: int
    over: bool
    score: QuizScore
    used: datetime


class QuizView(QuizSummary):
    word_list: str
    flashcards: bool
    left: Annotated[
        int, Field(description="Questions not yet answered; or cards still due, up to 10,000.")
    ]
    question: QuizQuestion | None
    replies: Annotated[list[GuessReply], Field(description="To the guess that was just made.")]
    missed_words: Annotated[list[str], Field(description="Once it is over: the first 500.")]
    wrong_guesses: list[str]
    can_retry: Annotated[bool, Field(description="Whether `missed_in` would find anything.")]
    next_due: datetime | None
    cards_due: Annotated[int, Field(description="Once it is over: of every kind but puzzles.")]
    puzzles_due: Annotated[int, Field(description="Once it is over, or if it asks what is due.")]
