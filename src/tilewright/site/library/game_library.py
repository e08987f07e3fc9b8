"""Each person's library: the games that they played here, uploaded or typed in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Connection, Select, and_, case, delete, func, not_, select, union, update

from tilewright.errors import InputError, MalformedError
from tilewright.game import events as ev
from tilewright.game.state import GameState
from tilewright.site.analysis.design_lookup import find_design_rules
from tilewright.site.analysis.review_queue import MAX_WAITING_REVIEWS
from tilewright.site.analysis.tables import reviews
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person, account_name_key
from tilewright.site.core.schemas import Id, Label, RequestModel, View, new_id
from tilewright.site.library.score_sheets import (
    GameLabels,
    ParsedScoreSheet,
    ScoreSheetForm,
    ScoreSheetPreview,
    parse_score_sheet,
    start_event_for,
    to_score_sheet,
    with_word_list,
)
from tilewright.site.library.search import Condition, LibraryFilter, filter_conditions, in_library
from tilewright.site.library.uploads import GameUpload, UploadedGame, read_upload
from tilewright.site.play.game_repository import GameRepository, GameTransaction
from tilewright.site.play.live_game import LiveGame, Seat
from tilewright.site.play.schemas import GamePage, GameSummary
from tilewright.site.play.summaries import SUMMARY_COLUMNS, load_summaries, undecided_seats
from tilewright.site.play.tables import games, seats

MAX_LIBRARY_GAMES = {"member": 20_000, "guest": 500}


class SetWordListRequest(RequestModel):
    games: Annotated[list[Id], Field(min_length=1, max_length=MAX_WAITING_REVIEWS)]
    word_list: Annotated[Label, Field(min_length=1, description="One that this site has.")]


class LibraryPage(GamePage):
    events: list[str]
    waiting: Annotated[int, Field(description="How many of your reviews are not yet done.")]


class GameSaveResult(View):
    """Of a file with several games, `game`, `new` and `warnings` are about the first."""

    game: GameSummary
    new: Annotated[bool, Field(description="False if the same game was there already.")]
    warnings: list[str]
    games: Annotated[int, Field(description="How many the file held.")]
    added: Annotated[int, Field(description="How many of them were not there already.")]
    notices: Annotated[list[str], Field(description="How it was read, and what was left out.")]
    every: Annotated[list[GameSummary], Field(description="Each game of the file, in order.")] = []  # noqa: RUF012


class GameLibrary:
    def __init__(
        self,
        database: Database,
        tables: GameRepository,
        pool: EnginePool,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._tables, self._pool, self._limits = database, tables, pool, allowed

    def find(self, person: Person, wanted: LibraryFilter, offset: int, count: int) -> LibraryPage:
        self._limits.spend(rate_limits.LOOKUPS, person)
        events = select(games.c.event).where(games.c.keeper == person.id, games.c.event != "")
        waiting = reviews.c.person == person.id, reviews.c.status.in_(["waiting", "outdated"])
        with self._database.reading() as db:
            shown = filter_conditions(db, person, wanted)
            newest = _newest(person, shown, offset + count)
            return LibraryPage(
                games=load_summaries(db, newest.offset(offset).limit(count), person),
                total=_total(db, person, wanted, shown),
                events=sorted(db.scalars(events.distinct()), key=account_name_key),
                waiting=_count(db, reviews, *waiting),
            )

    def ids(self, person: Person, wanted: LibraryFilter) -> Sequence[str]:
        with self._database.reading() as db:
            chosen = select(games.c.id).where(
                in_library(person), *filter_conditions(db, person, wanted)
            )
            return db.scalars(chosen.order_by(games.c.made)).all()

    def upload(self, person: Person, file: GameUpload, labels: GameLabels) -> GameSaveResult:
        """Add every game of a file in one transaction."""
        self._limits.spend(rate_limits.UPLOADS, person)
        notices: list[str] = []
        found = read_upload(file, notices, partial(find_design_rules, self._tables, person))
        if len(found) > 1:
            self._limits.spend(rate_limits.UPLOADS, person, len(found) - 1)
        with self._tables.writing() as writing:
            kept = [_add_upload(writing, person, game, file, labels) for game in found]
        added = sum(one.new for one in kept)
        about = {"games": len(kept), "added": added, "notices": notices}
        return kept[0].model_copy(update=about | {"every": [one.game for one in kept]})

    def preview(self, person: Person, sheet: ScoreSheetForm, game: str | None) -> ScoreSheetPreview:
        self._limits.spend(rate_limits.LOOKUPS, person)
        return self._read(
            person, sheet, _own(self._tables.get(game), person) if game else None
        ).preview

    def enter(self, person: Person, sheet: ScoreSheetForm) -> GameSaveResult:
        self._limits.spend(rate_limits.UPLOADS, person)
        reading = _whole(self._read(person, sheet, None))
        with self._tables.writing() as writing:
            labels = _labels(sheet) | {"warnings": reading.warnings}
            return _add(writing, person, reading.state, reading.events, labels)

    def sheet(self, person: Person, game: str) -> ScoreSheetForm:
        self._limits.spend(rate_limits.LOOKUPS, person)
        with self._database.reading() as db:
            table = _own(self._tables.read(db, game), person)
            row = db.execute(select(*SUMMARY_COLUMNS).where(games.c.id == game)).one()
        labels = GameLabels(event=row.event, round=row.round, date=row.date or None)
        return to_score_sheet(table.state, labels, table.version)

    def correct(self, person: Person, game: str, sheet: ScoreSheetForm) -> GameSaveResult:
        self._limits.spend(rate_limits.UPLOADS, person)
        reading = _whole(self._read(person, sheet, _own(self._tables.get(game), person)))
        with self._tables.writing() as writing:
            before = _own(writing.get(game), person)
            if sheet.version not in (None, before.version):
                raise ConflictError(
                    "this game has been changed in another window since you opened it"
                )
            table = _table(game, person, reading.state, reading.events)
            writing.rewrite(before, table, **_labels(sheet), warnings=reading.warnings)
            if _as_reviewed(before) != _as_reviewed(table):
                writing.db.execute(delete(reviews).where(reviews.c.game == game))
            return _kept(writing.db, game, person, new=False)

    def set_word_list(self, person: Person, asked: SetWordListRequest) -> None:
        """Store which list these games were played with, and drop the reviews that had another."""
        self._limits.spend(rate_limits.UPLOADS, person)
        name = word_lists.load_by_name(asked.word_list).name
        with self._tables.writing() as writing:
            for game in asked.games:
                _set_word_list(writing, _own(writing.get(game), person), name)

    def remove(self, person: Person, game: str) -> None:
        with self._tables.writing() as writing:
            _own(writing.get(game), person)
            writing.db.execute(delete(games).where(games.c.id == game))

    def _read(
        self, person: Person, sheet: ScoreSheetForm, table: LiveGame | None
    ) -> ParsedScoreSheet:
        started = start_event_for(sheet, table.state.started if table else None)
        self._limits.check(rate_limits.ENGINE_SECONDS, person)
        job = EngineJob(partial(parse_score_sheet, sheet, started), Priority.QUICK)
        try:
            with self._limits.holding(rate_limits.ENGINE_REQUESTS, person):
                return self._pool.submit(job).result()
        finally:
            self._limits.charge(rate_limits.ENGINE_SECONDS, person, job.took)


def _newest(person: Person, shown: Sequence[Condition], most: int) -> Select[Any]:
    """An event's games stay together, by round, at the place of the last to be added. Each kind is
    cut short before they are merged, since a player may have very many."""
    latest = func.max(games.c.made).over(partition_by=games.c.event)
    place = case((games.c.event == "", games.c.made), else_=latest).label("place")
    # The shorter first, so that round 2 comes before round 10.
    within = games.c.event, func.length(games.c.round), games.c.round, games.c.made.desc()
    kept = select(games.c.id, place).where(games.c.keeper == person.id)
    played = select(games.c.id, seats.c.made).join(seats).where(seats.c.person == person.id)
    parts = (kept.order_by(place.desc(), *within), played.order_by(seats.c.made.desc()))
    cut = (select(x.where(*shown).limit(most).subquery()) for x in parts)
    some = union(*cut).subquery()
    found = select(*SUMMARY_COLUMNS).join_from(some, games, games.c.id == some.c.id)
    return found.order_by(some.c.place.desc(), *within)


def _total(
    db: Connection, person: Person, wanted: LibraryFilter, shown: Sequence[Condition]
) -> int:
    if wanted.search or wanted.event is not None:
        return _count(db, games, in_library(person), *shown)
    left_out = undecided_seats(person.id), not_(and_(*shown))
    played = _count(db, seats, seats.c.person == person.id)
    kept = _count(db, games, games.c.keeper == person.id)
    return kept + played - _count(db, seats.join(games), *left_out)


def _count(db: Connection, table: Any, *conditions: Any) -> int:  # noqa: ANN401
    return db.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()


def _own(table: LiveGame, person: Person) -> LiveGame:
    if table.keeper != person.id:
        raise ForbiddenError("only a game that you uploaded or entered is yours to change")
    return table


def _whole(reading: ParsedScoreSheet) -> ParsedScoreSheet:
    if problem := reading.preview.problem:
        raise MalformedError(f"row {problem.row + 1}: {problem.message}")
    if not reading.state.sheet:
        raise InputError("enter at least one move")
    return reading


def _labels(labels: GameLabels) -> dict[str, Any]:
    told = {
        "event": labels.event,
        "round": labels.round,
        "event_key": account_name_key(labels.event),
    }
    return told | {"date": labels.date.isoformat() if labels.date else ""}


def _add_upload(
    writing: GameTransaction,
    person: Person,
    game: UploadedGame,
    file: GameUpload,
    labels: GameLabels,
) -> GameSaveResult:
    same = games.c.keeper == person.id, games.c.fingerprint == game.fingerprint
    known = writing.db.scalar(select(games.c.id).where(*same)) or _same_game(writing, person, game)
    if not known:
        more = {"fingerprint": game.fingerprint, "warnings": game.warnings}
        return _add(writing, person, game.state, game.events, _labels(labels) | more)
    before = writing.get(known)
    if file.encoding and _is_misread(before, game):
        table = _table(known, person, game.state, game.events)
        writing.rewrite(before, table, warnings=game.warnings)
        writing.db.execute(delete(reviews).where(reviews.c.game == known))
    _relabel(writing, known, labels, file.word_list)
    return _kept(writing.db, known, person, new=False)


def _same_game(writing: GameTransaction, person: Person, game: UploadedGame) -> str | None:
    """Find a game with the same players, moves and notes that came in another file."""

    def content(state: GameState) -> object:
        return state.started.players, state.started.details, state.opening_notes, state.sheet

    first = seats.c.seat == 0, seats.c.score == game.state.scores[0]
    alike = select(games.c.id).join(seats).where(games.c.keeper == person.id, *first)
    ids = writing.db.scalars(alike.where(seats.c.name == game.state.started.players[0].name)).all()
    return next((id for id in ids if content(writing.get(id).state) == content(game.state)), None)


def _is_misread(before: LiveGame, game: UploadedGame) -> bool:
    """The same file now gives other text, and its keeper has not corrected the game since."""

    def texts(state: GameState) -> list[str]:
        notes = (note for entry in state.sheet for note in entry.notes)
        names = (player.name for player in state.started.players)
        return [*names, *dict(state.started.details).values(), *state.opening_notes, *notes]

    def in_ascii(state: GameState) -> list[bytes]:
        return [text.encode("ascii", "ignore") for text in texts(state)]

    return (
        texts(before.state) != texts(game.state)
        and in_ascii(before.state) == in_ascii(game.state)
        and [x.total for x in before.state.sheet] == [x.total for x in game.state.sheet]
    )


def _relabel(writing: GameTransaction, game: str, labels: GameLabels, list_name: str) -> None:
    """A file that is added again may now come with its event, or with its word list."""
    if labels.event:
        unfiled = update(games).where(games.c.id == game, games.c.event == "")
        writing.db.execute(unfiled.values(_labels(labels)))
    if list_name:
        _set_word_list(writing, writing.get(game), list_name)


def _set_word_list(writing: GameTransaction, table: LiveGame, name: str) -> None:
    started = with_word_list(table.state.started, name)
    if started != table.state.started:
        writing.rewrite(table, replace(table, state=replace(table.state, started=started)))
        writing.db.execute(delete(reviews).where(reviews.c.game == table.id))


def _as_reviewed(table: LiveGame) -> object:
    """A review outlasts a change of names, notes or labels."""
    started = table.state.started
    lines = [(line.move, line.turn and line.rack, line.total) for line in table.lines_for(None)]
    return started.rules, started.lexicon, started.digest, started.refereed, lines


def _table(game: str, person: Person, state: GameState, events: Sequence[ev.Event]) -> LiveGame:
    seated = tuple(Seat(player.name) for player in state.started.players)
    how = state.ended.how if state.ended else None
    return LiveGame(game, state, tuple(events), seated, live=False, how=how, keeper=person.id)


def _add(
    writing: GameTransaction,
    person: Person,
    state: GameState,
    events: Sequence[ev.Event],
    labels: dict[str, Any],
) -> GameSaveResult:
    most = MAX_LIBRARY_GAMES[person.kind]
    if _count(writing.db, games, games.c.keeper == person.id) >= most:
        raise InputError(f"a {person.kind}'s library holds at most {most:,} games")
    table = writing.add(_table(new_id(), person, state, events), **labels)
    return _kept(writing.db, table.id, person, new=True)


def _kept(db: Connection, game: str, person: Person, *, new: bool) -> GameSaveResult:
    [about] = load_summaries(db, select(*SUMMARY_COLUMNS).where(games.c.id == game), person)
    warnings = db.execute(select(games.c.warnings).where(games.c.id == game)).scalar_one()
    return GameSaveResult(
        game=about, new=new, warnings=warnings, games=1, added=int(new), notices=[]
    )
