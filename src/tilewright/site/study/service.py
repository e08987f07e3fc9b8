"""`StudyService`, which decides who may study on the site and sends slow work to the engine."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from sqlalchemy import select

from tilewright.errors import NotFoundError
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.analysis.review_inputs import review_inputs_key
from tilewright.site.analysis.review_schemas import GradedGameView
from tilewright.site.analysis.tables import reviews
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.core.errors import ConflictError, ForbiddenError, RateLimitError
from tilewright.site.core.people import Person
from tilewright.site.duplicate.open_rounds import open_round_racks
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import require_finished
from tilewright.site.play.summaries import undecided_seats
from tilewright.site.play.tables import games, seats
from tilewright.site.study import engine_tasks, lessons
from tilewright.site.study.schemas import CardsAdded, LessonsCreate, LessonSummary
from tilewright.site.study.student import Student
from tilewright.study import playability
from tilewright.study.anamonics import AnamonicSuggestions
from tilewright.study.conditions import SearchSources
from tilewright.study.index import WordIndex
from tilewright.study.words import Words

_LIVE_MINUTES = 120  # a game with longer clocks is played over days, so study is allowed during it
_MEGABYTES = 4096  # the memory that a word list's task may use


class StudyService:
    """Loads word lists and study data for routes, with rate limits and a ban during timed games.

    On the site a list is always the name of an installed list, and never a file's path.
    """

    def __init__(
        self,
        database: Database,
        live_games: GameRepository,
        pool: EnginePool,
        limits: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._games, self._pool, self._limits = database, live_games, pool, limits
        self._jobs: dict[tuple[str, str], Future[None]] = {}

    def load_student(
        self, person: Person, limit: rate_limits.RateLimit = rate_limits.STUDY_STEPS
    ) -> Student:
        self._limits.spend(limit, person)
        self.check_not_playing(person)
        return Student(self._database, person.id, self._open_words)

    def load_words(self, viewer: Person | None, word_list: str | None, mark: str | None) -> Words:
        """Open a word list, and a second list, `mark`, whose missing words are shown with a #.

        Each defaults to the viewer's own setting. An empty `mark` means no second list.
        """
        if viewer:
            return self.load_student(viewer, rate_limits.WORD_SEARCHES).words_in(word_list, mark)
        self._limits.spend(rate_limits.WORD_SEARCHES, None)
        return self._open_words(word_list, mark or None)

    def suggest_words(self, words: Words, stem: str, phrase: str) -> AnamonicSuggestions:
        """Suggest words for an anamonic, once the engine has found the list's everyday words."""
        self._submit_once(engine_tasks.find_everyday_words, words._index, Priority.SEARCH).result()
        return words.compose(stem, phrase)

    def add_puzzles(self, person: Person, count: int) -> CardsAdded:
        student = self.load_student(person, rate_limits.SLOW_WORD_REQUESTS)
        self._limits.check(rate_limits.ENGINE_SECONDS, person)
        task = partial(engine_tasks.find_puzzles, student.words.lexicon.name, count)
        job = EngineJob(task, Priority.SEARCH)
        with self._limits.holding(rate_limits.SEARCHES, person):
            found = self._pool.submit(job).result()
        self._limits.charge(rate_limits.ENGINE_SECONDS, person, job.took)
        return lessons.add_puzzles(student, found)

    def add_lessons(self, person: Person, request: LessonsCreate) -> LessonSummary:
        """Make cards from one side's mistakes in a finished game, whose review must be current."""
        self._limits.spend(rate_limits.LOOKUPS, person)
        with self._database.writing() as db:
            game, seat = require_finished(self._games.read(db, request.game)), request.seat
            row = db.execute(select(reviews).filter_by(game=request.game)).first()
            if seat >= len(game.seats):
                raise NotFoundError("this game has no such seat")
            if row is None or row.result is None:
                raise ConflictError("review this game first")
            if row.status != "done" or row.inputs != review_inputs_key(game.state.started):
                raise ConflictError("this game's review is out of date. Open it to have it redone")
            graded, words = GradedGameView.model_validate(row.result), request.words
            return lessons.add_lessons_for_seat(db, person.id, game, graded, seat, words=words)

    def check_not_playing(self, person: Person) -> None:
        """Refuse word look-ups to someone in a live timed game or a round of duplicate."""
        contested = games.c.board_key.is_not(None), undecided_seats(person.id)
        own = select(games.c.id).join(seats).where(*contested)
        with self._database.reading() as db:
            live = [self._games.read(db, game) for game in db.scalars(own).all()]
            if open_round_racks(db, person.id):
                raise ForbiddenError("words are closed to you during a round of duplicate")
        playing = (x.state.rules for x in live if x.seat_of(person) not in x.state.gone)
        if any(0 < rules.minutes <= _LIVE_MINUTES for rules in playing):
            cause = "words are closed to you while you play a person, or a rated game, on a clock"
            raise ForbiddenError(cause)

    def _open_words(self, name: str | None, mark: str | None) -> Words:
        # A game's copy of a word list has no definitions, so load the list again by its name.
        lexicon = Lexicon.load(word_lists.load_by_name(name).name)
        words = Words(lexicon, mark=word_lists.load_by_name(mark) if mark else None)
        words._sources = SearchSources(word_lists.load_by_name, _no_lists, self._playability)
        return words

    def _playability(self, index: WordIndex) -> playability.Playability:
        """Return the list's playability, or start counting it and ask the caller to retry."""
        if counted := playability.load_playability(index):
            return counted
        self._submit_once(engine_tasks.count_playability, index, Priority.BACKGROUND)
        cause = f"the playability of {index.lexicon.name} is being counted. Try again in a minute"
        raise RateLimitError(cause, 60)

    def _submit_once(
        self, task: Callable[[str, TaskContext], None], index: WordIndex, urgency: Priority
    ) -> Future[None]:
        """Start a task for a word list, unless it is already running or has succeeded."""
        key = task.__name__, index.key
        known = self._jobs.get(key)
        if known is None or known.cancelled() or (known.done() and known.exception()):
            job = EngineJob(partial(task, index.lexicon.name), urgency, 3600, megabytes=_MEGABYTES)
            self._jobs[key] = self._pool.submit(job)
        return self._jobs[key]


def _no_lists(_: str) -> Iterable[str]:
    raise NotFoundError("you have no saved lists")
