"""Word study on a site: lists go by name and never by file, and long work goes to the engine."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from sqlalchemy import select

from tilewright.errors import InputError, NotFoundError
from tilewright.lexicon.comparison import Comparison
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
from tilewright.site.judge.stations import JudgeStations, StationRead
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import require_finished
from tilewright.site.play.summaries import undecided_seats
from tilewright.site.play.tables import games, seats
from tilewright.site.study import cards, engine_tasks, lessons
from tilewright.site.study.student import Student
from tilewright.study import playability
from tilewright.study.conditions import SearchSources
from tilewright.study.index import WordIndex
from tilewright.study.words import Words

_LIVE_MINUTES = 120  # a game with more on each clock is played over days, with study in between
_MEGABYTES = 4096


class StudyService:
    def __init__(
        self,
        database: Database,
        tables: GameRepository,
        pool: EnginePool,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._tables, self._pool, self._limits = database, tables, pool, allowed
        self._jobs: dict[tuple[str, str], Future[None]] = {}
        self.stations = JudgeStations(database)

    def student(
        self, person: Person, limit: rate_limits.RateLimit = rate_limits.STUDY_STEPS
    ) -> Student:
        self._limits.spend(limit, person)
        self.check_not_playing(person)
        return Student(self._database, person.id, self._words)

    def words(self, viewer: Person | None, word_list: str | None, mark: str | None = None) -> Words:
        """With no names, as the viewer's settings have them. An empty `mark` is none."""
        if viewer:
            return self.student(viewer, rate_limits.WORD_SEARCHES).words_in(word_list, mark)
        self._limits.spend(rate_limits.WORD_SEARCHES, None)
        return self._words(word_list, mark or None)

    def with_everyday_words(self, words: Words) -> Words:
        self._once(engine_tasks.find_everyday_words, words._index, Priority.SEARCH).result()
        return words

    def compare(self, viewer: Person | None, first: str, second: str) -> Comparison:
        self._limits.spend(rate_limits.BULK_WORDS, viewer)
        task = partial(
            engine_tasks.compare,
            word_lists.load_by_name(first).name,
            word_lists.load_by_name(second).name,
        )
        return self._pool.submit(EngineJob(task, Priority.SEARCH, megabytes=_MEGABYTES)).result()

    def make_edition(self, asked: engine_tasks.EditionCreate) -> engine_tasks.EditionResult:
        for name in filter(None, (asked.base, *asked.join, asked.long_words)):
            word_lists.load_by_name(name)
        return self._edit(partial(engine_tasks.make_edition, asked))

    def remake_edition(self, name: str) -> engine_tasks.EditionResult:
        return self._edit(partial(engine_tasks.remake_edition, word_lists.load_by_name(name).name))

    def add_puzzles(self, person: Person, count: int) -> cards.CardsAdded:
        student = self.student(person, rate_limits.BULK_WORDS)
        self._limits.check(rate_limits.ENGINE_SECONDS, person)
        job = EngineJob(
            partial(engine_tasks.find_puzzles, student.words.lexicon.name, count), Priority.SEARCH
        )
        with self._limits.holding(rate_limits.SEARCHES, person):
            found = self._pool.submit(job).result()
        self._limits.charge(rate_limits.ENGINE_SECONDS, person, job.took)
        return lessons.add_puzzles(student, found)

    def learn(self, person: Person, game: str, seat: int, *, words: bool) -> lessons.LessonSummary:
        self._limits.spend(rate_limits.LOOKUPS, person)
        with self._database.writing() as db:
            table = require_finished(self._tables.read(db, game))
            row = db.execute(select(reviews).where(reviews.c.game == game)).first()
            if seat >= len(table.seats):
                raise NotFoundError("this game has no such seat")
            if row is None or row.result is None:
                raise ConflictError("review this game first")
            if row.status != "done" or row.inputs != review_inputs_key(table.state.started):
                raise ConflictError("this game's review is out of date. Open it to have it redone")
            return lessons.add_lessons_for_seat(
                db, person.id, table, GradedGameView.model_validate(row.result), seat, words=words
            )

    def open_station(
        self, person: Person, name: str, word_list: str | None, password: str
    ) -> StationRead:
        self._limits.spend(rate_limits.BULK_WORDS, person)
        self.check_not_playing(person)
        return self.stations.open(person.id, name, word_lists.load_by_name(word_list), password)

    def check_not_playing(self, person: Person) -> None:
        own = (
            select(games.c.id)
            .join(seats)
            .where(games.c.board_key.is_not(None), undecided_seats(person.id))
        )
        with self._database.reading() as db:
            tables = [self._tables.read(db, game) for game in db.scalars(own).all()]
            if open_round_racks(db, person.id):
                raise ForbiddenError("words are closed to you during a round of duplicate")
        playing = (x.state.rules for x in tables if x.seat_of(person) not in x.state.gone)
        if any(0 < rules.minutes <= _LIVE_MINUTES for rules in playing):
            raise ForbiddenError(
                "words are closed to you while you play a person, or a rated game, on a clock"
            )

    def _words(self, name: str | None, mark: str | None) -> Words:
        words = Words(_defined(name), mark=word_lists.load_by_name(mark) if mark else None)
        words._sources = SearchSources(word_lists.load_by_name, _no_lists, self._playability)
        return words

    def _playability(self, index: WordIndex) -> playability.Playability:
        if counted := playability.load_playability(index):
            return counted
        self._once(engine_tasks.count_playability, index, Priority.BACKGROUND)
        name = index.lexicon.name
        raise RateLimitError(
            f"the playability of {name} is being counted. Try again in a minute", 60
        )

    def _once(
        self, task: Callable[[str, TaskContext], None], index: WordIndex, urgency: Priority
    ) -> Future[None]:
        key = task.__name__, index.key
        known = self._jobs.get(key)
        if known is None or known.cancelled() or (known.done() and known.exception()):
            job = EngineJob(partial(task, index.lexicon.name), urgency, 3600, megabytes=_MEGABYTES)
            self._jobs[key] = self._pool.submit(job)
        return self._jobs[key]

    def _edit(
        self, task: Callable[[TaskContext], engine_tasks.EditionResult]
    ) -> engine_tasks.EditionResult:
        try:
            return self._pool.submit(
                EngineJob(task, Priority.SEARCH, 600, megabytes=_MEGABYTES)
            ).result()
        except InputError as error:
            error.cause = word_lists.without_flags(error.cause)
            raise


def _defined(name: str | None) -> Lexicon:
    """With its definitions, which games have no need of."""
    return Lexicon.load(word_lists.load_by_name(name).name)


def _no_lists(_: str) -> Iterable[str]:
    raise NotFoundError("you have no saved lists")
