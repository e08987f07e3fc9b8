"""The director's desk: what it sees, and what it does."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection

from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import RequestModel, View
from tilewright.site.tournaments import confirmations, history, online_games, player_results, views
from tilewright.site.tournaments.access_codes import AccessCodes, Participation, StaffRole
from tilewright.site.tournaments.commands.base import DeskCommand
from tilewright.site.tournaments.commands.rounds import ClearCommand, PairCommand, ScoreCommand
from tilewright.site.tournaments.commands.settings import UndoCommand
from tilewright.site.tournaments.history import HistoryEntry
from tilewright.site.tournaments.store import (
    TournamentSnapshot,
    TournamentStore,
    bump_revision,
    get_event_row,
)
from tilewright.tournament import stage
from tilewright.tournament.director import event_setup, undo
from tilewright.tournament.draft import NeedsConfirmationError, ResultConflictError, StaleError
from tilewright.tournament.event import Action
from tilewright.tournament.lookup import get_division
from tilewright.tournament.standings import final_warning, player_record


class VisibilityUpdate(RequestModel):
    listed: Annotated[bool | None, Field(description="For all visitors to see.")] = None
    archived: Annotated[bool | None, Field(description="Put away, with its pages closed.")] = None
    sure: Annotated[bool, Field(description="Even if that ends online games.")] = False


class DeskView(View):
    id: str
    version: int
    role: StaffRole
    listed: bool
    archived: bool
    settings: views.EventSettingsView
    divisions: list[views.DivisionView]


class PlayerRecordView(View):
    player: int
    name: str
    wins: float
    losses: float
    spread: int


class DeskActionResult(View):
    done: bool
    message: str  # what was done; or else a question, to be answered with `sure`
    number: int = 0  # of the action, for undoing it; 0 if nothing needed changing
    is_undo: bool = False  # so that undoing it is a redo
    records: list[PlayerRecordView] = []  # noqa: RUF012
    notes: list[str] = []  # noqa: RUF012


class Desk:
    def __init__(
        self,
        database: Database,
        logs: TournamentStore,
        passes: AccessCodes,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._logs, self._passes, self._limits = database, logs, passes, allowed

    def view(self, person: Person, id: str) -> DeskView:
        role, held = self._passes.at_desk(person, id).role, self._logs.get(id)
        with self._database.reading() as db:
            row = get_event_row(db, id)
        return DeskView(
            id=id,
            version=held.version,
            role=role or "assistant",
            listed=row.listed,
            archived=row.archived,
            settings=views.EventSettingsView.model_validate(
                held.event.settings, from_attributes=True
            ),
            divisions=[views.division_view(held.event, x) for x in held.event.all_divisions()],
        )

    def round(self, person: Person, id: str, division: int, round: int) -> views.EventRoundView:
        self._passes.at_desk(person, id)
        event = self._logs.get(id).event
        field = get_division(event, division)
        with self._database.reading() as db:
            sent, online = (
                player_results.of_round(db, id, round),
                online_games.of_round(db, id, round),
            )
        return views.EventRoundView(
            round=round,
            games=[
                views.game_view(game, player_results.for_game(sent, game), online)
                for game in event.games(field, round)
            ],
            unpaired=[player.id for player in stage.unpaired(event, field, round)],
        )

    def proposal(
        self, person: Person, id: str, division: int, rounds: int
    ) -> list[views.RoundPlanView]:
        self._passes.at_desk(person, id)
        event = self._logs.get(id).event
        return views.plan_views(
            event_setup.propose_schedule(event, get_division(event, division), rounds)
        )

    def history(
        self, person: Person, id: str, search: str, offset: int, count: int
    ) -> list[HistoryEntry]:
        self._passes.at_desk(person, id)
        held = self._logs.get(id)
        with self._database.reading() as db:
            return history.entries(db, held, person, search, offset, count)

    def publicise(self, person: Person, id: str, asked: VisibilityUpdate) -> None:
        """List an event or put it away. Putting it away ends its online games."""
        self._passes.directing(person, id)
        event = self._logs.get(id).event
        with self._database.writing() as db:
            live = online_games.being_played(db, id) if asked.archived else []
            if live and not asked.sure:
                raise ConflictError(confirmations.about_ending(event, live))
            online_games.settle(db, [row.game for row in live])
            bump_revision(db, id, **asked.model_dump(exclude_none=True, exclude={"sure"}))
        self._logs.announce(id)

    def act(self, person: Person, id: str, command: DeskCommand) -> DeskActionResult:
        check = self._passes.at_desk if command.for_assistants else self._passes.directing
        part = check(person, id)

        def decide(held: TournamentSnapshot) -> Action:
            if part.role != "director":
                self._check_assistant_may(person, held, command)
            try:
                return _decided(command, held)
            except StaleError as error:
                by = ""
                if isinstance(error, ResultConflictError) and isinstance(command, ScoreCommand):
                    who = history.who_scored(held.actions, command.round, command.player)
                    by = f", as {who} entered it"
                raise ConflictError(f"{error}{by}") from None

        request = command.request_id and f"{person.id} {command.request_id}"
        held, outcome = self.do(
            person, part, id, decide, request, sure=command.sure, version=command.version
        )
        if not (outcome.done and isinstance(command, ScoreCommand)):
            return outcome.model_copy(update={"notes": command.notes()})
        event = held.event
        game = event.seats(command.round).get(command.player)
        ids = sorted(game.players, key=lambda id: id != command.player) if game else []
        played = stage.last_played(event, event.division_of(command.player))
        lines = [player_record(event, event.players[id], max(command.round, played)) for id in ids]
        records = [
            PlayerRecordView(
                player=x.player.id,
                name=x.player.name,
                wins=x.wins,
                losses=x.losses,
                spread=x.spread,
            )
            for x in lines
        ]
        earlier = ids and not stage.is_final(division := event.division_of(ids[0]), command.round)
        notes = [doubt] if earlier and (doubt := final_warning(event, division)) else []
        return outcome.model_copy(update={"records": records, "notes": notes})

    def do(
        self,
        person: Person,
        part: Participation,
        id: str,
        decide: Callable[[TournamentSnapshot], Action],
        request: str | None = None,
        *,
        sure: bool = False,
        version: int | None = None,
    ) -> tuple[TournamentSnapshot, DeskActionResult]:
        """Store what `decide` answers, or else ask a question and store nothing.

        `sure` is the yes to that question, and `version` is the event's as the sender saw it.
        """
        self._limits.spend(rate_limits.DESK_ACTIONS, person)

        def checked(held: TournamentSnapshot) -> Action:
            try:
                action, doubts = decide(held), []
            except NeedsConfirmationError as doubt:
                action, doubts = doubt.if_confirmed or Action(""), [str(doubt)]
            with self._database.reading() as db:
                action, asked = confirmations.review(db, held, action, version)
            if doubts or (asked and not sure):
                raise NeedsConfirmationError(confirmations.in_one(doubts + asked))
            return action

        def also(db: Connection, action: Action) -> None:
            player_results.settle(db, id, action)
            online_games.settle(
                db, [row.game for row in confirmations.games_ended_by(db, id, action)]
            )

        try:
            held, number = self._logs.do(id, part.name, checked, request, also, part.pass_id)
        except NeedsConfirmationError as doubt:
            return self._logs.get(id), DeskActionResult(done=False, message=str(doubt))
        if not number:
            return held, DeskActionResult(done=True, message="Nothing needed changing")
        message, is_undo = held.actions[number - 1].summary, undo.is_undo(held.actions, number)
        return held, DeskActionResult(done=True, message=message, number=number, is_undo=is_undo)

    def _check_assistant_may(
        self, person: Person, held: TournamentSnapshot, command: DeskCommand
    ) -> None:
        if isinstance(command, UndoCommand):
            with self._database.reading() as db:
                if not history.is_by(db, held.id, command.number, person):
                    raise ForbiddenError("an assistant can undo only what they did themselves")
        elif isinstance(command, ClearCommand):
            game = held.event.seats(command.round).get(command.player)
            if game and game.instead_of:
                raise ForbiddenError("only a director can take back a forfeit")


def _decided(command: DeskCommand, held: TournamentSnapshot) -> Action:
    try:
        return command.decide(held)
    except NeedsConfirmationError as doubt:
        if not isinstance(command, PairCommand):  # which is slow, and overrides nothing
            doubt.if_confirmed = command.model_copy(update={"sure": True}).decide(held)
        raise
