"""`Study` and `Quiz`, the public classes through which programs and commands use study data.

They open the site's database directly, so they share one set of cards with the site.
"""

import logging
import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from sqlalchemy import Row, select

from tilewright.errors import AmbiguousError, InputError, MalformedError, quoted, unknown_name
from tilewright.files.disk import FilePath, check_writable, read_bytes
from tilewright.files.documents import check_range
from tilewright.files.exports import write_export
from tilewright.files.folders import data_folder
from tilewright.game.events import Player
from tilewright.lexicon import registry
from tilewright.names import NameIndex
from tilewright.reviews.grading import Review
from tilewright.site.core.database.upgrade import open_site_database
from tilewright.site.core.people import Person, add_guest, get_person, get_person_by_name
from tilewright.site.core.settings import read_setting, write_setting
from tilewright.site.core.tables import people
from tilewright.site.study import (
    anamonics,
    cards,
    exporter,
    importer,
    lessons,
    progress,
    quiz_steps,
    quizzes,
    saved_lists,
    schemas,
)
from tilewright.site.study.account_merge import TERMINAL_PLAYER
from tilewright.site.study.quiz_schemas import (
    QuizPlan,
    QuizQuestion,
    QuizScore,
    QuizSummary,
    QuizView,
)
from tilewright.site.study.student import Student
from tilewright.study import puzzles
from tilewright.study.guesses import GuessReply
from tilewright.study.lessons import find_lessons, lesson_turns
from tilewright.study.list_reader import parse_typed_words
from tilewright.study.questions import WORD_CARD_KINDS, CardKind, QuestionKind
from tilewright.study.words import Words
from tilewright.study.zyzzyva.cardbox import MAX_CARDBOX_BYTES
from tilewright.wording import join_names

Model = TypeVar("Model", bound=BaseModel)
_log = logging.getLogger("tilewright")


class Quiz:
    """A quiz in progress, from `Study.quiz` or `Study.resume`. Each step is stored at once."""

    def __init__(self, study: "Study", view: QuizView) -> None:
        self._study, self._view = study, view
        self.id, self.title = view.id, view.title

    @property
    def question(self) -> QuizQuestion | None:
        """The current question, or None once the quiz is over."""
        return self._view.question

    @property
    def score(self) -> QuizScore:
        return self._view.score

    def guess(self, text: str) -> list[GuessReply]:
        """Submit one or more answers, and return a reply to each."""
        self._view = quiz_steps.submit_guess(*self._step_arguments(), text)
        return self._view.replies

    def reveal(self) -> None:
        """Give up, or turn a flashcard over."""
        self._view = quiz_steps.reveal_answers(*self._step_arguments())

    def mark(self, right: bool) -> None:
        """Say whether you knew a flashcard, or overrule the quiz's verdict on this question."""
        if not isinstance(right, bool):
            raise TypeError("a question is marked True for right, or False for missed")
        self._view = quiz_steps.set_verdict(*self._step_arguments(), right=right)

    def next(self) -> QuizQuestion | None:
        """Move on from a question that has its verdict, and return the next question, if any."""
        self._view = quiz_steps.next_question(*self._step_arguments())
        return self.question

    def __repr__(self) -> str:
        return f"<Quiz {self.title}>"

    def _step_arguments(self) -> tuple[Student, str, int]:
        if self.question is None:
            raise InputError("this quiz is over")
        return self._study._student, self.id, self.question.number


class Study:
    """The cards, quizzes, saved lists and anamonics of a member of this machine's site.

    With no `player`, they are the site owner's. Until the site has an owner, they are kept for
    whoever becomes the owner.
    """

    def __init__(self, player: str | None = None) -> None:
        self._database = open_site_database(data_folder())
        try:
            row = self._find_person(player)
            self._person, self.player, self._is_guest = row.id, row.name, row.kind == "guest"
            if (own := self.configure().word_list) and not registry.find_metadata(own):
                _log.warning(f"Your word list, {own}, is not installed: the default stands in.")
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Study":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def words(self) -> Words:
        """The player's word list, in which `list:NAME` searches their saved lists."""
        return self._student.words

    def configure(self, **changes: object) -> schemas.StudySettings:
        """Change any of `word_list`, `mark`, `method`, `retention` and `from_games`."""
        student = self._student
        if not changes:
            return student.settings
        settings = _validate(schemas.StudySettings, **vars(student.settings) | changes)
        return student.configure(settings)

    def add(
        self,
        kind: CardKind,
        query: str | None = None,
        *,
        order: schemas.QuestionOrder = "probability",
        **material: object,
    ) -> schemas.CardsAdded:
        """Make cards from a search, a `saved_list`, or the `top_stems` of a `stem_length`."""
        _check_card_kind(kind)
        plan = _validate(QuizPlan, kind=kind, query=query, order=order, **material)
        return cards.add_cards(self._student, kind, plan, order, plan.seed)

    def set_aside(self, kind: CardKind, query: str | None = None, **material: object) -> int:
        """Take cards out of the schedule, keeping their history. `add` brings them back."""
        wanted = _validate(schemas.WordSource, query=query, **material)
        return cards.set_aside_words(self._student, _check_card_kind(kind), wanted)

    def quiz(
        self, kind: QuestionKind | None = None, query: str | None = None, **plan: object
    ) -> Quiz:
        """Start a quiz on a search, a `saved_list` or `top_stems`, or else on the due cards."""
        checked = _validate(QuizPlan, kind=kind, query=query, **plan)
        return Quiz(self, quizzes.start_quiz(self._student, checked))

    def quizzes(self) -> list[QuizSummary]:
        return quizzes.list_quizzes(self._student)

    def resume(self, quiz: str | None = None) -> Quiz:
        """Continue the quiz whose id starts with `quiz`, or else the latest unfinished quiz."""
        found = [x for x in self.quizzes() if (x.id.startswith(quiz) if quiz else not x.over)]
        if not found:
            cause = f"you have no quiz {quoted(quiz)}" if quiz else "no quiz is unfinished"
            raise InputError(cause)
        return Quiz(self, quizzes.get_quiz(self._student, found[0].id))

    def progress(self) -> schemas.StudyProgress:
        return progress.load_progress(self._student)

    def learn(self, review: Review, player: str | int | None = None) -> schemas.LessonSummary:
        """Make cards of one side's missed bingos, phonies and worst turns in a reviewed game.

        `player` is a name, or a seat counted from 0. It defaults to this player's own name.
        """
        if not isinstance(review, Review):
            raise TypeError("this takes a review, such as tilewright.review(file)")
        seat = find_seat(review._state.started.players, self.player if player is None else player)
        if review.doubt:
            return lessons.WITHOUT_WORD_LIST
        others = [name for at, name in enumerate(review.players) if at != seat]
        found = list(find_lessons(lesson_turns(review), seat))
        registry.keep_words(review._words._data)
        with self._database.writing() as db:
            return lessons.add_lessons(db, self._person, found, review._words, others, None)

    def add_puzzles(self, count: int = 10, *, seed: int | None = None) -> schemas.CardsAdded:
        """Add puzzles from self-play, in each of which one move is clearly best."""
        found = puzzles.find_puzzles_by_self_play(self.words.lexicon, count, seed)
        return lessons.add_puzzles(self._student, found)

    def lists(self) -> list[schemas.SavedListRead]:
        return saved_lists.list_saved_lists(self._student)

    def save_list(
        self, name: str, words: Iterable[str], *, replace: bool = False
    ) -> schemas.SavedListRead:
        found = parse_typed_words(words, self.words.lexicon._tiles)
        return saved_lists.save_list(self._student, name, found, "", replace=replace)

    def remove_list(self, name: str) -> None:
        saved_lists.delete_list(self._student, name)

    def phrases(self) -> list[schemas.AnamonicRead]:
        """List the saved anamonics, each checked against the current word list."""
        return anamonics.list_anamonics(self._student, self.words)

    def save_phrase(self, stem: str, phrase: str) -> schemas.AnamonicRead:
        return anamonics.save_anamonic(self._student, self.words, stem, phrase)

    def remove_phrase(self, stem: str) -> None:
        anamonics.delete_anamonic(self._student, self.words, stem)

    def read(
        self, file: FilePath, *, kind: CardKind | None = None, encoding: str | None = None
    ) -> schemas.StudyImportResult:
        """Import Zyzzyva's cardbox, list, saved search or quiz, or an export from `write`."""
        content = read_bytes(file, MAX_CARDBOX_BYTES, "a cardbox or an export")
        if os.path.exists(log := f"{file}-wal") and os.path.getsize(log):
            cause = "this cardbox is open in another program. Close that first"
            raise InputError(cause, source=str(file))
        kind = kind and _check_card_kind(kind)
        return importer.import_file(self._student, content, str(file), kind, encoding)

    def write(self, file: FilePath) -> None:
        """Export everything as a ZIP."""
        check_writable(file)
        if not str(file).lower().endswith(".zip"):
            raise InputError("an export is a ZIP, so its name must end in .zip", source=str(file))
        write_export(file, exporter.export_study(self._student), "study")

    def __repr__(self) -> str:
        return f"<Study of {self.player}>"

    @property
    def _student(self) -> Student:
        """A freshly loaded `Student`, since the site may have changed the study settings."""
        return Student(self._database, self._person, lambda name, mark: Words(name, mark=mark))

    def _find_person(self, player: str | None) -> Person | Row[Any]:
        """Return the named member, or else the site's owner, or a stand-in guest if it has none."""
        owners = select(people.c.id).where(people.c.owner, ~people.c.closed).order_by(people.c.id)
        with self._database.writing() as db:
            if player is not None:
                if (row := get_person_by_name(db, player)).kind == "robot":
                    raise InputError(f"{row.name} is a robot, and has no studies")
                return row
            person = db.scalar(owners) or read_setting(db, TERMINAL_PLAYER, 0)
            if not person:
                write_setting(db, TERMINAL_PLAYER, person := add_guest(db).id)
            return get_person(db, person)


def find_seat(players: Sequence[Player], player: str | int) -> int:
    """Return the seat of a game's player, who is given by name or by seat number."""
    if isinstance(player, int):
        check_range(player, 0, len(players) - 1, "the seat")
        return player
    seats = [at for at, x in enumerate(players) if player == x.nickname]
    seats = seats or NameIndex(enumerate(x.name for x in players)).search(player)
    if len(seats) != 1:
        names = join_names([x.name for x in players], joint="or")
        raise AmbiguousError(f"{quoted(player)} names no one player of this game. Choose {names}")
    return seats[0]


def _check_card_kind(kind: CardKind) -> CardKind:
    if kind not in WORD_CARD_KINDS:
        raise unknown_name("kind of card", kind, list(WORD_CARD_KINDS))
    return kind


def _validate(model: type[Model], /, **values: object) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        unknown = f"no such setting. There are {join_names(list(model.model_fields), 20)}"
        cause = unknown if first["type"] == "extra_forbidden" else first["msg"]
        raise MalformedError(f"{first['loc'][0]}: {cause[0].lower()}{cause[1:]}") from None
