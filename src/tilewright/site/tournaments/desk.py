"""The director's desk: what an event's staff see, and how their commands are carried out."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection

from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.tournaments import confirmations, online_games, player_results, schemas, views
from tilewright.site.tournaments.access_codes import AccessCodes, Participation
from tilewright.site.tournaments.commands.base import DeskCommand
from tilewright.site.tournaments.commands.rounds import ClearCommand, PairCommand, ScoreCommand
from tilewright.site.tournaments.commands.settings import UndoCommand
from tilewright.site.tournaments.history import is_author, list_entries, who_scored
from tilewright.site.tournaments.record_models import build_view
from tilewright.site.tournaments.schemas import DeskActionResult
from tilewright.site.tournaments.store import (
    TournamentSnapshot,
    TournamentStore,
    bump_revision,
    get_event_row,
)
from tilewright.tournament import stage
from tilewright.tournament.director import event_setup, undo
from tilewright.tournament.draft import NeedsConfirmationError, ResultConflictError, StaleError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_division
from tilewright.tournament.standings import final_warning


@dataclass(eq=False)
class Desk:
    """The views and actions of an event's staff. Each method checks the person's role first."""

    _database: Database
    _store: TournamentStore
    _access: AccessCodes
    _limits: rate_limits.RateLimiter

    def view(self, person: Person, id: str) -> schemas.DeskView:
        role, snapshot = self._access.require_staff(person, id).role, self._store.get(id)
        with self._database.reading() as db:
            row, event = get_event_row(db, id), snapshot.event
        divisions = [views.division_view(event, division) for division in event.all_divisions()]
        values = {"version": snapshot.version, "settings": event.settings, "divisions": divisions}
        return build_view(schemas.DeskView, row, role=role, **values)

    def round(self, person: Person, id: str, division: int, round: int) -> schemas.EventRoundView:
        self._access.require_staff(person, id)
        event = self._store.get(id).event
        shown = get_division(event, division)
        with self._database.reading() as db:
            sent = player_results.load_claims(db, id, round)
            online = online_games.of_round(db, id, round)
        games = [views.game_view(game, sent, online) for game in event.games(shown, round)]
        unpaired = [player.id for player in stage.unpaired(event, shown, round)]
        return schemas.EventRoundView(round=round, games=games, unpaired=unpaired)

    def propose_schedule(
        self, person: Person, id: str, division: int, rounds: int
    ) -> list[schemas.RoundPlanView]:
        self._access.require_staff(person, id)
        event = self._store.get(id).event
        schedule = event_setup.propose_schedule(event, get_division(event, division), rounds)
        return [build_view(schemas.RoundPlanView, plan) for plan in schedule]

    def history(
        self, person: Person, id: str, search: str, offset: int, count: int
    ) -> list[schemas.HistoryEntry]:
        self._access.require_staff(person, id)
        snapshot = self._store.get(id)
        with self._database.reading() as db:
            return list_entries(db, snapshot, person, search, offset, count)

    def set_visibility(self, person: Person, id: str, update: schemas.VisibilityUpdate) -> None:
        """List or unlist an event, or archive or restore it. Archiving ends its online games."""
        self._access.require_director(person, id)
        event = self._store.get(id).event
        with self._database.writing() as db:
            live = online_games.being_played(db, id) if update.archived else []
            if live and not update.sure:
                raise ConflictError(confirmations.describe_ending(event, live))
            online_games.stop_waiting(db, live)
            bump_revision(db, id, **update.model_dump(exclude_none=True, exclude={"sure"}))
        self._store.announce(id)

    def run_command(self, person: Person, id: str, command: DeskCommand) -> DeskActionResult:
        """Carry out a command, or return a question if the sender must confirm it first."""
        access = self._access
        require = access.require_staff if command.for_assistants else access.require_director
        staff = require(person, id)

        def decide(snapshot: TournamentSnapshot) -> Action:
            if staff.role != "director":
                self._check_assistant_may(person, snapshot, command)
            return _action_for(command, snapshot)

        request = command.request_id and f"{person.id} {command.request_id}"
        event, result = self.perform(staff, decide, request, command.sure, command.version)
        if result.done and isinstance(command, ScoreCommand):
            return _with_records(result, event, command)
        return result.model_copy(update={"notes": command.notes()})

    def perform(
        self,
        staff: Participation,
        decide: Callable[[TournamentSnapshot], Action],
        request: str | None = None,
        sure: bool = False,
        version: int | None = None,
    ) -> tuple[Event, DeskActionResult]:
        """Store the action that `decide` returns or, if it needs confirming, only return a
        question.

        `sure` means that the sender has confirmed. `version` is the event's, as they last saw it.
        """
        self._limits.spend(rate_limits.DESK_ACTIONS, staff.person)
        id, who = staff.event, staff.name

        def checked(snapshot: TournamentSnapshot) -> Action:
            try:
                action, doubts = decide(snapshot), []
            except NeedsConfirmationError as doubt:
                action, doubts = doubt.if_confirmed or Action(""), [str(doubt)]
            with self._database.reading() as db:
                action, questions = confirmations.review_action(db, snapshot, action, version)
            if doubts or (questions and not sure):
                raise NeedsConfirmationError(confirmations.join_questions(doubts + questions))
            return action

        def also(db: Connection, action: Action) -> None:
            player_results.delete_settled_claims(id, db, action)
            online_games.stop_waiting(db, confirmations.games_ended_by(db, id, action))

        try:
            after, number = self._store.append(id, who, checked, request, also, staff.pass_id)
        except NeedsConfirmationError as doubt:
            return self._store.get(id).event, DeskActionResult(done=False, message=str(doubt))
        if not number:
            return after.event, DeskActionResult(done=True, message="Nothing needed changing")
        message, is_undo = after.actions[number - 1].summary, undo.is_undo(after.actions, number)
        result = DeskActionResult(done=True, message=message, number=number, is_undo=is_undo)
        return after.event, result

    def _check_assistant_may(
        self, person: Person, snapshot: TournamentSnapshot, command: DeskCommand
    ) -> None:
        if isinstance(command, UndoCommand):
            with self._database.reading() as db:
                if not is_author(db, snapshot.id, command.number, person):
                    raise ForbiddenError("an assistant can undo only what they did themselves")
        elif isinstance(command, ClearCommand):
            game = snapshot.event.seats(command.round).get(command.player)
            if game and game.instead_of:
                raise ForbiddenError("only a director can take back a forfeit")


def _action_for(command: DeskCommand, snapshot: TournamentSnapshot) -> Action:
    """Turn a command into an action. If it needs confirming, the error may carry the action."""
    try:
        try:
            if isinstance(command, UndoCommand):
                return undo.undo_action(snapshot.event, snapshot.actions, command.number)
            return command.to_action(snapshot.event)
        except NeedsConfirmationError as doubt:
            if not isinstance(command, PairCommand):  # pairing is slow, and overwrites nothing
                confirmed = command.model_copy(update={"sure": True})
                doubt.if_confirmed = confirmed.to_action(snapshot.event)
            raise
    except StaleError as error:
        if isinstance(error, ResultConflictError) and isinstance(command, ScoreCommand):
            who = who_scored(snapshot.actions, command.round, command.player)
            raise ConflictError(f"{error}, as {who} entered it") from None
        raise ConflictError(str(error)) from None


def _with_records(result: DeskActionResult, event: Event, score: ScoreCommand) -> DeskActionResult:
    """Add both players' win-loss records to the reply to a score, and warn if finalists change."""
    if not (game := event.seats(score.round).get(score.player)):
        return result
    division = event.division_of(score.player)
    round = max(score.round, stage.last_played(event, division))
    players = sorted(game.players, key=lambda id: id != score.player)
    records = [views.record_view(event, event.players[id], round) for id in players]
    warning = "" if stage.is_final(division, score.round) else final_warning(event, division)
    return result.model_copy(update={"records": records, "notes": [warning] if warning else []})
