"""Adds, finds, corrects and deletes the games in a user's library."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, select

from tilewright.errors import InputError, MalformedError
from tilewright.files.text import EncodingNotice
from tilewright.site.analysis.design_lookup import find_design_rules
from tilewright.site.analysis.tables import reviews
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person, account_name_key
from tilewright.site.library import score_sheets, search
from tilewright.site.library.game_writer import LibraryWriter
from tilewright.site.library.records import summary_and_warnings
from tilewright.site.library.schemas import (
    GameLabels,
    GameSaveResult,
    LibraryFilter,
    LibraryPage,
    ScoreSheetForm,
    ScoreSheetPreview,
    SetWordListRequest,
)
from tilewright.site.library.score_sheets import ParsedScoreSheet
from tilewright.site.library.uploads import GameUpload, read_upload
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.summaries import SUMMARY_COLUMNS, in_library, load_summaries
from tilewright.site.play.tables import games

_SECONDS_TO_REPORT_FAILURE = 3600


@dataclass
class GameLibrary:
    """The games that each user has played here, uploaded or typed in.

    The user who uploaded or typed in a game is its keeper. Only the keeper can change it.
    """

    database: Database
    repository: GameRepository
    pool: EnginePool
    limits: rate_limits.RateLimiter

    def search(self, person: Person, wanted: LibraryFilter, offset: int, count: int) -> LibraryPage:
        self.limits.spend(rate_limits.LOOKUPS, person)
        events = select(games.c.event).where(games.c.keeper == person.id, games.c.event != "")
        waiting = reviews.c.person == person.id, reviews.c.status.in_(["waiting", "outdated"])
        failed = select(reviews.c.game).filter_by(person=person.id, status="failed")
        failed = failed.where(reviews.c.finished > time.time() - _SECONDS_TO_REPORT_FAILURE)
        with self.database.reading() as db:
            shown = search.filter_conditions(db, person, wanted)
            newest = search.select_newest(person, shown, offset + count)
            return LibraryPage(
                games=load_summaries(db, newest.offset(offset).limit(count), person),
                total=search.count_matches(db, person, wanted, shown),
                events=sorted(db.scalars(events.distinct()), key=account_name_key),
                waiting=search.count_rows(db, reviews, *waiting),
                failed=list(db.scalars(failed.limit(5))),
            )

    def list_ids(self, person: Person, wanted: LibraryFilter) -> Sequence[str]:
        with self.database.reading() as db:
            shown = in_library(person), *search.filter_conditions(db, person, wanted)
            return db.scalars(select(games.c.id).where(*shown).order_by(games.c.made)).all()

    def upload(self, person: Person, file: GameUpload, labels: GameLabels) -> GameSaveResult:
        """Add every game of a file in one transaction."""
        self.limits.spend(rate_limits.UPLOADS, person)
        notices: list[str] = []
        found = read_upload(file, notices, partial(find_design_rules, self.repository, person))
        if len(found) > 1:
            self.limits.spend(rate_limits.UPLOADS, person, len(found) - 1)
        with self.repository.writing() as transaction:
            writer, saved = LibraryWriter(transaction, person), []
            for game in found:
                id, is_new = writer.add_upload(game, file, labels)
                saved.append(_save_result(transaction.db, id, person, new=is_new))
        whole_file = {
            "games": len(saved),
            "added": sum(result.new for result in saved),
            "notices": list(map(str, notices)),
            "encoding_in_doubt": any(isinstance(notice, EncodingNotice) for notice in notices),
            "every": [result.game for result in saved],
        }
        return saved[0].model_copy(update=whole_file)

    def preview(self, person: Person, sheet: ScoreSheetForm, game: str | None) -> ScoreSheetPreview:
        self.limits.spend(rate_limits.LOOKUPS, person)
        return self._read(person, sheet, game).preview

    def enter(self, person: Person, sheet: ScoreSheetForm) -> GameSaveResult:
        self.limits.spend(rate_limits.UPLOADS, person)
        parsed = _require_complete(self._read(person, sheet, None))
        with self.repository.writing() as transaction:
            game = LibraryWriter(transaction, person).add(parsed, sheet)
            return _save_result(transaction.db, game, person, new=True)

    def get_sheet(self, person: Person, game: str) -> ScoreSheetForm:
        self.limits.spend(rate_limits.LOOKUPS, person)
        with self.database.reading() as db:
            stored = _require_keeper(self.repository.read(db, game), person)
            row = db.execute(select(*SUMMARY_COLUMNS).where(games.c.id == game)).one()
        labels = GameLabels(event=row.event, round=row.round, date=row.date or None)
        return score_sheets.to_score_sheet(stored.state, labels, stored.version)

    def correct(self, person: Person, game: str, sheet: ScoreSheetForm) -> GameSaveResult:
        self.limits.spend(rate_limits.UPLOADS, person)
        parsed = _require_complete(self._read(person, sheet, game))
        with self.repository.writing() as transaction:
            before = _require_keeper(transaction.get(game), person)
            if sheet.version not in (None, before.version):
                raise ConflictError("this game was changed in another window since you opened it")
            LibraryWriter(transaction, person).correct(before, parsed, sheet)
            return _save_result(transaction.db, game, person, new=False)

    def set_word_list(self, person: Person, request: SetWordListRequest) -> None:
        self.limits.spend(rate_limits.UPLOADS, person)
        name = word_lists.load_by_name(request.word_list).name
        with self.repository.writing() as transaction:
            writer = LibraryWriter(transaction, person)
            for game in request.games:
                writer.set_word_list(_require_keeper(transaction.get(game), person), name)

    def delete(self, person: Person, game: str) -> None:
        with self.repository.writing() as transaction:
            stored = _require_keeper(transaction.get(game), person)
            LibraryWriter(transaction, person).delete(stored)

    def _read(self, person: Person, sheet: ScoreSheetForm, game: str | None) -> ParsedScoreSheet:
        """Read a score sheet in an engine process. `game` is the game that it corrects, if any."""
        before = _require_keeper(self.repository.get(game), person).state.started if game else None
        started = score_sheets.start_event_for(sheet, before)
        self.limits.check(rate_limits.ENGINE_SECONDS, person)
        job = EngineJob(partial(score_sheets.parse_score_sheet, sheet, started), Priority.QUICK)
        try:
            with self.limits.holding(rate_limits.ENGINE_REQUESTS, person):
                return self.pool.submit(job).result()
        finally:
            self.limits.charge(rate_limits.ENGINE_SECONDS, person, job.took)


def _require_keeper(stored: LiveGame, person: Person) -> LiveGame:
    if stored.keeper != person.id:
        raise ForbiddenError("only a game that you uploaded or entered is yours to change")
    return stored


def _require_complete(parsed: ParsedScoreSheet) -> ParsedScoreSheet:
    if problem := parsed.preview.problem:
        raise MalformedError(f"row {problem.row + 1}: {problem.message}")
    if not parsed.state.sheet:
        raise InputError("enter at least one move")
    return parsed


def _save_result(db: Connection, game: str, person: Person, *, new: bool) -> GameSaveResult:
    about, warnings = summary_and_warnings(db, game, person)
    return GameSaveResult(
        game=about, new=new, warnings=warnings, games=1, added=int(new), notices=[]
    )
