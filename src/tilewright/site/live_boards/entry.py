"""Takes in a live board's score sheet from its annotator, and ends its game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, select

from tilewright.errors import IllegalError, InputError, MalformedError
from tilewright.game import events as ev
from tilewright.game.endings import ENDINGS_ON_POINTS
from tilewright.game.game import create_players
from tilewright.game.saved_games import game_from_dict
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.people import Person
from tilewright.site.core.uptime import Uptime
from tilewright.site.library.schemas import ScoreSheetForm, ScoreSheetPreview
from tilewright.site.library.score_sheets import parse_score_sheet
from tilewright.site.live_boards import engine_tasks, views
from tilewright.site.live_boards.access import read_settings, require_annotator
from tilewright.site.live_boards.advice import LiveAdviser
from tilewright.site.live_boards.pairings import find_pairing, get_pairing
from tilewright.site.live_boards.repository import LiveBoardRepository, find_board, get_version
from tilewright.site.live_boards.schemas import LiveEnding, LiveSheetUpdate, LiveSheetView
from tilewright.site.live_boards.tables import live_boards
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament import stage

T = TypeVar("T")
_IDLE_MS = 10 * 60_000  # after which a game that has a result at the desk is taken to be over
_ABANDONED_MS = 24 * 3_600_000
_CHANGED_ELSEWHERE = "this game has been changed on another device"


@dataclass(eq=False)
class LiveEntry:
    """In each method, `pairing` is a game's id and `key` is from the annotators' link."""

    _database: Database
    _store: TournamentStore
    _boards: LiveBoardRepository
    _adviser: LiveAdviser
    _access: AccessCodes
    _pool: EnginePool
    _uptime: Uptime
    _limits: rate_limits.RateLimiter

    def get_sheet(self, id: str, pairing: str, key: str) -> LiveSheetView:
        with self._database.reading() as db:
            require_annotator(db, id, key)
            board = find_board(db, id, pairing)
            latest = board and get_version(db, board, board.version)
        event = self._store.get(id).event
        game = get_pairing(event, pairing)
        return LiveSheetView(
            game=views.summary(event, game, board),
            version=latest.number if latest else 0,
            first=latest.first if latest else game.players[0],
            rows=latest.rows if latest else [],
        )

    def preview(self, id: str, pairing: str, key: str, sheet: LiveSheetUpdate) -> ScoreSheetPreview:
        task = partial(parse_score_sheet, wary=True)
        return self._read(id, pairing, key, sheet, task, with_names=True).preview

    def save(self, id: str, pairing: str, key: str, sheet: LiveSheetUpdate) -> LiveSheetView:
        """Store a score sheet, even one with a row that cannot be read.

        The same rows may be sent again. They are then read by the current rules and word list.
        """
        read = self._read(id, pairing, key, sheet, engine_tasks.read_sheet)
        typed = sheet.model_dump(include={"first", "rows"})
        with self._database.writing() as db:
            board = find_board(db, id, pairing)
            latest = board and get_version(db, board, board.version)
            stored, number = (latest._asdict(), latest.number) if latest else ({}, 0)
            if sheet.version != number and stored | typed != stored:
                raise ConflictError(_CHANGED_ELSEWHERE)
            version = typed | read._asdict()
            if latest and read.problem and _line_count(read.record) < _line_count(latest.record):
                # An earlier turn is being corrected, and viewers keep the game until that is done.
                version |= {"record": latest.record, "words": latest.words}
            is_new = stored | version != stored
            to_desk = is_new and self._add_version(db, id, pairing, board, version)
        self._boards.announce(id, to_desk=to_desk)
        self._adviser.job.run_soon()
        # Another device may have saved since, and this one must not take that version for its own.
        return self.get_sheet(id, pairing, key).model_copy(
            update={"version": number + is_new, "first": sheet.first, "rows": sheet.rows}
        )

    def end(self, id: str, pairing: str, key: str, ending: LiveEnding) -> LiveSheetView:
        """Mark a game as over, which shows its racks and offers its result, or take that back."""
        with self._database.writing() as db:
            require_annotator(db, id, key)
            if not ((board := find_board(db, id, pairing)) and board.is_started):
                raise IllegalError("enter the game's moves first")
            if ending.version != board.version:
                raise ConflictError(_CHANGED_ELSEWHERE)
            if ending.is_over and (problem := get_version(db, board, board.version).problem):
                raise MalformedError(problem)
            changes = {"is_over": ending.is_over, "changed": self._uptime.now()}
            self._boards.change(db, board, **changes, shows_racks=False)
        self._boards.announce(id, to_desk=True)
        return self.get_sheet(id, pairing, key)

    def delete(self, person: Person, id: str, pairing: str) -> None:
        """Empty a board's score sheet, which takes its game off the event's pages."""
        self._access.require_director(person, id)
        with self._database.writing() as db:
            if board := find_board(db, id, pairing):
                latest = get_version(db, board, board.version)
                empty = engine_tasks.ReadSheet(latest.record | {"events": []}, "", [])
                version = {"first": latest.first, "rows": []} | empty._asdict()
                self._add_version(db, id, pairing, board, version)
        self._boards.announce(id, to_desk=True)

    def end_abandoned(self) -> None:
        """End the games that have a result at the desk, and whose annotator has stopped."""
        now = self._uptime.now()
        idle = live_boards.c.changed.between(now - _ABANDONED_MS, now - _IDLE_MS)
        in_play = select(live_boards).where(~live_boards.c.is_over, live_boards.c.is_started, idle)
        with self._database.reading() as db:
            boards = db.execute(in_play).all()
        for board in boards:
            game = find_pairing(self._store.get(board.event).event, board.pairing)
            if game and game.played:
                with self._database.writing() as db:
                    if find_board(db, board.event, board.pairing) == board:
                        self._boards.change(db, board, is_over=True)
                self._boards.announce(board.event, to_desk=True)

    def _add_version(
        self, db: Connection, id: str, pairing: str, old: Row[Any] | None, new: Mapping[str, Any]
    ) -> bool:
        state, _ = game_from_dict(new["record"])
        is_lower_id_first = str(new["first"]) == pairing.split("-")[1]
        scores = list(state.scores if is_lower_id_first else state.scores[::-1])
        has_result = state.ended is not None and state.ended.how in ENDINGS_ON_POINTS
        is_started = bool(new["rows"])
        changes = {"is_started": is_started, "is_over": is_started and bool(old and old.is_over)}
        result = scores if has_result else None
        return self._boards.add_version(db, id, pairing, new, **changes, result=result)

    def _read(
        self,
        id: str,
        pairing: str,
        key: str,
        sheet: LiveSheetUpdate,
        task: Callable[[ScoreSheetForm, ev.Started, TaskContext], T],
        *,
        with_names: bool = False,
    ) -> T:
        """Run a task on a score sheet in an engine process, since placing its words may be slow.

        What is stored has no names, as they may change. They are for the annotator's messages.
        """
        with self._database.reading() as db:
            require_annotator(db, id, key)
            rule_set = read_settings(db, id).rule_set
        event = self._store.get(id).event
        game = get_pairing(event, pairing)
        if sheet.first not in game.players:
            raise InputError(f"player {sheet.first} is not in this game")
        self._limits.spend(rate_limits.LIVE_SHEETS, id)
        self._limits.check(rate_limits.ENGINE_SECONDS, id)
        word_list = stage.word_list(event, event.division_of(sheet.first), game.round)
        form, started = views.blank_sheet(word_list, rule_set)
        form = form.model_copy(update={"rows": sheet.rows})
        if with_names:
            seated = sorted(game.players, key=lambda player: player != sheet.first)
            players = create_players([event.players[player].name for player in seated])
            started = replace(started, players=players)
        job = EngineJob(partial(task, form, started), Priority.QUICK)
        try:
            return self._pool.submit(job).result()
        finally:
            self._limits.charge(rate_limits.ENGINE_SECONDS, id, job.took)


def _line_count(record: dict[str, Any]) -> int:
    return len(game_from_dict(record)[0].sheet)
