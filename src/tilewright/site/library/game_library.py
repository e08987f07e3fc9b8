"""Adds, finds, corrects and deletes the games in a user's library."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, Select, and_, case, delete, func, not_, select, union, update

from tilewright.errors import InputError, MalformedError
from tilewright.files.text import EncodingNotice
from tilewright.game import events as ev
from tilewright.game.state import GameState
from tilewright.site.analysis.design_lookup import find_design_rules
from tilewright.site.analysis.tables import reviews
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person, account_name_key
from tilewright.site.core.schemas import new_id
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
from tilewright.site.library.score_sheets import (
    ParsedScoreSheet,
    parse_score_sheet,
    start_event_for,
    to_score_sheet,
    with_word_list,
)
from tilewright.site.library.search import Condition, filter_conditions
from tilewright.site.library.uploads import GameUpload, UploadedGame, read_upload
from tilewright.site.play.game_repository import GameRepository, GameTransaction
from tilewright.site.play.live_game import LiveGame, Seat
from tilewright.site.play.summaries import (
    SUMMARY_COLUMNS,
    in_library,
    load_summaries,
    undecided_seats,
)
from tilewright.site.play.tables import games, seats

MAX_LIBRARY_GAMES = {"member": 20_000, "guest": 500}


class GameLibrary:
    """The games that each user has played here, uploaded or typed in.

    The user who uploaded or typed in a game is its keeper. Only the keeper can change it.
    """

    def __init__(
        self,
        database: Database,
        repository: GameRepository,
        pool: EnginePool,
        limits: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._repository, self._pool, self._limits = (
            database,
            repository,
            pool,
            limits,
        )

    def search(self, person: Person, wanted: LibraryFilter, offset: int, count: int) -> LibraryPage:
        self._limits.spend(rate_limits.LOOKUPS, person)
        events = select(games.c.event).where(games.c.keeper == person.id, games.c.event != "")
        waiting = reviews.c.person == person.id, reviews.c.status.in_(["waiting", "outdated"])
        with self._database.reading() as db:
            shown = filter_conditions(db, person, wanted)
            newest = _select_newest(person, shown, offset + count)
            return LibraryPage(
                games=load_summaries(db, newest.offset(offset).limit(count), person),
                total=_count_matches(db, person, wanted, shown),
                events=sorted(db.scalars(events.distinct()), key=account_name_key),
                waiting=_count(db, reviews, *waiting),
            )

    def list_ids(self, person: Person, wanted: LibraryFilter) -> Sequence[str]:
        with self._database.reading() as db:
            shown = in_library(person), *filter_conditions(db, person, wanted)
            return db.scalars(select(games.c.id).where(*shown).order_by(games.c.made)).all()

    def upload(self, person: Person, file: GameUpload, labels: GameLabels) -> GameSaveResult:
        """Add every game of a file in one transaction."""
        self._limits.spend(rate_limits.UPLOADS, person)
        notices: list[str] = []
        found = read_upload(file, notices, partial(find_design_rules, self._repository, person))
        if len(found) > 1:
            self._limits.spend(rate_limits.UPLOADS, person, len(found) - 1)
        with self._repository.writing() as writing:
            saved = [_add_upload(writing, person, game, file, labels) for game in found]
        whole_file = {
            "games": len(saved),
            "added": sum(result.new for result in saved),
            "notices": list(map(str, notices)),
            "encoding_in_doubt": any(isinstance(notice, EncodingNotice) for notice in notices),
            "every": [result.game for result in saved],
        }
        return saved[0].model_copy(update=whole_file)

    def preview(self, person: Person, sheet: ScoreSheetForm, game: str | None) -> ScoreSheetPreview:
        self._limits.spend(rate_limits.LOOKUPS, person)
        return self._read(person, sheet, game).preview

    def enter(self, person: Person, sheet: ScoreSheetForm) -> GameSaveResult:
        self._limits.spend(rate_limits.UPLOADS, person)
        parsed = _require_complete(self._read(person, sheet, None))
        with self._repository.writing() as writing:
            labels = _label_columns(sheet) | {"warnings": parsed.warnings}
            return _add_game(writing, person, parsed.state, parsed.events, labels)

    def get_sheet(self, person: Person, game: str) -> ScoreSheetForm:
        self._limits.spend(rate_limits.LOOKUPS, person)
        with self._database.reading() as db:
            stored = _require_keeper(self._repository.read(db, game), person)
            row = db.execute(select(*SUMMARY_COLUMNS).where(games.c.id == game)).one()
        labels = GameLabels(event=row.event, round=row.round, date=row.date or None)
        return to_score_sheet(stored.state, labels, stored.version)

    def correct(self, person: Person, game: str, sheet: ScoreSheetForm) -> GameSaveResult:
        """Replace a game with a score sheet. Delete its review if the moves or rules changed."""
        self._limits.spend(rate_limits.UPLOADS, person)
        parsed = _require_complete(self._read(person, sheet, game))
        with self._repository.writing() as writing:
            before = _require_keeper(writing.get(game), person)
            if sheet.version not in (None, before.version):
                raise ConflictError("this game was changed in another window since you opened it")
            stored = _finished_game(game, person, parsed.state, parsed.events)
            writing.rewrite(before, stored, **_label_columns(sheet), warnings=parsed.warnings)
            if _reviewed_content(before) != _reviewed_content(stored):
                writing.db.execute(delete(reviews).where(reviews.c.game == game))
            return _save_result(writing.db, game, person, new=False)

    def set_word_list(self, person: Person, request: SetWordListRequest) -> None:
        """Store which word list these games used, and delete any review that used another."""
        self._limits.spend(rate_limits.UPLOADS, person)
        name = word_lists.load_by_name(request.word_list).name
        with self._repository.writing() as writing:
            for game in request.games:
                _set_word_list(writing, _require_keeper(writing.get(game), person), name)

    def delete(self, person: Person, game: str) -> None:
        with self._repository.writing() as writing:
            _require_keeper(writing.get(game), person)
            writing.db.execute(delete(games).where(games.c.id == game))

    def _read(self, person: Person, sheet: ScoreSheetForm, game: str | None) -> ParsedScoreSheet:
        """Read a score sheet in an engine process. `game` is the game that it corrects, if any."""
        before = _require_keeper(self._repository.get(game), person).state.started if game else None
        started = start_event_for(sheet, before)
        self._limits.check(rate_limits.ENGINE_SECONDS, person)
        job = EngineJob(partial(parse_score_sheet, sheet, started), Priority.QUICK)
        try:
            with self._limits.holding(rate_limits.ENGINE_REQUESTS, person):
                return self._pool.submit(job).result()
        finally:
            self._limits.charge(rate_limits.ENGINE_SECONDS, person, job.took)


def _select_newest(person: Person, shown: Sequence[Condition], limit: int) -> Select[Any]:
    """Select a person's games, newest first, but with each event's games together in round order.

    Added and played games are each cut to `limit` before they are merged, since a player may have
    very many.
    """
    latest = func.max(games.c.made).over(partition_by=games.c.event)
    place = case((games.c.event == "", games.c.made), else_=latest).label("place")
    # Shorter names of rounds sort first, so that round 2 comes before round 10.
    within = games.c.event, func.length(games.c.round), games.c.round, games.c.made.desc()
    added = select(games.c.id, place).where(games.c.keeper == person.id)
    played = select(games.c.id, seats.c.made).join(seats).where(seats.c.person == person.id)
    parts = (added.order_by(place.desc(), *within), played.order_by(seats.c.made.desc()))
    limited = (select(x.where(*shown).limit(limit).subquery()) for x in parts)
    merged = union(*limited).subquery()
    found = select(*SUMMARY_COLUMNS).join_from(merged, games, games.c.id == merged.c.id)
    return found.order_by(merged.c.place.desc(), *within)


def _count_matches(
    db: Connection, person: Person, wanted: LibraryFilter, shown: Sequence[Condition]
) -> int:
    """Count the matching games. With no filter, use the indexes and avoid reading every game."""
    if wanted.search or wanted.event is not None:
        return _count(db, games, in_library(person), *shown)
    left_out = undecided_seats(person.id), not_(and_(*shown))
    played = _count(db, seats, seats.c.person == person.id)
    added = _count(db, games, games.c.keeper == person.id)
    return added + played - _count(db, seats.join(games), *left_out)


def _count(db: Connection, table: Any, *conditions: Any) -> int:  # noqa: ANN401
    return db.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()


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


def _label_columns(labels: GameLabels) -> dict[str, Any]:
    columns = {
        "event": labels.event,
        "round": labels.round,
        "event_key": account_name_key(labels.event),
    }
    return columns | {"date": labels.date.isoformat() if labels.date else ""}


def _add_upload(
    writing: GameTransaction,
    person: Person,
    game: UploadedGame,
    file: GameUpload,
    labels: GameLabels,
) -> GameSaveResult:
    """Add an uploaded game, or update the library's copy if it has the same game already."""
    same = games.c.keeper == person.id, games.c.fingerprint == game.fingerprint
    known = writing.db.scalar(select(games.c.id).where(*same)) or _find_duplicate(
        writing, person, game
    )
    if not known:
        more = {"fingerprint": game.fingerprint, "warnings": game.warnings}
        return _add_game(writing, person, game.state, game.events, _label_columns(labels) | more)
    before = writing.get(known)
    if file.encoding and _was_misdecoded(before, game):
        stored = _finished_game(known, person, game.state, game.events)
        writing.rewrite(before, stored, warnings=game.warnings)
        writing.db.execute(delete(reviews).where(reviews.c.game == known))
    _relabel(writing, known, labels, file.word_list)
    return _save_result(writing.db, known, person, new=False)


def _find_duplicate(writing: GameTransaction, person: Person, game: UploadedGame) -> str | None:
    """Find a game with the same players, moves and notes that came in another file."""

    def content(state: GameState) -> object:
        return state.started.players, state.started.details, state.opening_notes, state.sheet

    first = seats.c.seat == 0, seats.c.score == game.state.scores[0]
    alike = select(games.c.id).join(seats).where(games.c.keeper == person.id, *first)
    ids = writing.db.scalars(alike.where(seats.c.name == game.state.started.players[0].name)).all()
    return next((id for id in ids if content(writing.get(id).state) == content(game.state)), None)


def _was_misdecoded(before: LiveGame, game: UploadedGame) -> bool:
    """Tell whether a stored game differs from a new reading of it only in non-ASCII text."""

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
    """Apply a repeated upload's word list, and its event if the stored game has none."""
    if labels.event:
        unfiled = update(games).where(games.c.id == game, games.c.event == "")
        writing.db.execute(unfiled.values(_label_columns(labels)))
    if list_name:
        _set_word_list(writing, writing.get(game), list_name)


def _set_word_list(writing: GameTransaction, stored: LiveGame, name: str) -> None:
    started = with_word_list(stored.state.started, name)
    if started != stored.state.started:
        writing.rewrite(stored, replace(stored, state=replace(stored.state, started=started)))
        writing.db.execute(delete(reviews).where(reviews.c.game == stored.id))


def _reviewed_content(stored: LiveGame) -> object:
    """Return the parts of a game that its review depends on. Names and notes are not among them."""
    started = stored.state.started
    lines = [(line.move, line.turn and line.rack, line.total) for line in stored.lines_for(None)]
    return started.rules, started.lexicon, started.digest, started.refereed, lines


def _finished_game(
    game: str, person: Person, state: GameState, events: Sequence[ev.Event]
) -> LiveGame:
    seated = tuple(Seat(player.name) for player in state.started.players)
    how = state.ended.how if state.ended else None
    return LiveGame(game, state, tuple(events), seated, live=False, how=how, keeper=person.id)


def _add_game(
    writing: GameTransaction,
    person: Person,
    state: GameState,
    events: Sequence[ev.Event],
    labels: dict[str, Any],
) -> GameSaveResult:
    limit = MAX_LIBRARY_GAMES[person.kind]
    if _count(writing.db, games, games.c.keeper == person.id) >= limit:
        raise InputError(f"a {person.kind}'s library holds at most {limit:,} games")
    stored = writing.add(_finished_game(new_id(), person, state, events), **labels)
    return _save_result(writing.db, stored.id, person, new=True)


def _save_result(db: Connection, game: str, person: Person, *, new: bool) -> GameSaveResult:
    about, warnings = summary_and_warnings(db, game, person)
    return GameSaveResult(
        game=about, new=new, warnings=warnings, games=1, added=int(new), notices=[]
    )
