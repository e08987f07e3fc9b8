"""The director's desk: what it sees, and what it does."""

from collections.abc import Callable, Sequence
from datetime import datetime

from tilewright.names import name_key
from tilewright.services import limits
from tilewright.services.accounts.people import Person
from tilewright.services.events import boards, claims, views
from tilewright.services.events.commands.base import Command
from tilewright.services.events.commands.rounds import Score
from tilewright.services.events.commands.set_up import Undo
from tilewright.services.events.logs import Held, Logs, event_row
from tilewright.services.events.passes import Part, Passes, Role
from tilewright.services.refusals import ConflictError, ForbiddenError
from tilewright.services.shapes import View, moment
from tilewright.store.database import Database
from tilewright.tournament import stage
from tilewright.tournament.director import set_up, undoing
from tilewright.tournament.director.lookup import division_by_id
from tilewright.tournament.draft import DoubtError, StaleError
from tilewright.tournament.event import Action
from tilewright.tournament.pieces import Game
from tilewright.tournament.standings import doubt_about_final, record


class DeskView(View):
    id: str
    version: int
    role: Role
    listed: bool
    archived: bool
    settings: views.EventSettings
    divisions: list[views.DivisionView]


class Running(View):
    player: int
    name: str
    wins: float
    losses: float
    spread: int


class Outcome(View):
    done: bool
    message: str  # what was done; or else a question, to be answered with `sure`
    number: int = 0  # of the action, for undoing it; 0 if nothing needed changing
    records: list[Running] = []  # noqa: RUF012
    notes: list[str] = []  # noqa: RUF012


class Deed(View):
    number: int
    when: datetime
    who: str
    summary: str
    undone: bool
    undoes: int


class Desk:
    def __init__(
        self, database: Database, logs: Logs, passes: Passes, allowed: limits.Limits
    ) -> None:
        self._database, self._logs, self._passes, self._limits = database, logs, passes, allowed

    def view(self, person: Person, id: str) -> DeskView:
        role, held = self._passes.at_desk(person, id).role, self._logs.get(id)
        with self._database.reading() as db:
            row = event_row(db, id)
        return DeskView(
            id=id,
            version=held.version,
            role=role or "assistant",
            listed=row.listed,
            archived=row.archived,
            settings=views.EventSettings.model_validate(held.event.settings, from_attributes=True),
            divisions=[views.division_view(held.event, x) for x in held.event.all_divisions()],
        )

    def round(self, person: Person, id: str, division: int, round: int) -> views.RoundView:
        self._passes.at_desk(person, id)
        event = self._logs.get(id).event
        field = division_by_id(event, division)
        with self._database.reading() as db:
            sent, tables = claims.of_round(db, id, round), boards.of_round(db, id, round)
        return views.RoundView(
            round=round,
            games=[
                views.game_view(
                    game, claims.for_game(sent, game), tables.get(frozenset(game.players))
                )
                for game in event.games(field, round)
            ],
            unpaired=[player.id for player in stage.unpaired(event, field, round)],
        )

    def proposal(
        self, person: Person, id: str, division: int, rounds: int
    ) -> list[views.RoundPlan]:
        self._passes.at_desk(person, id)
        event = self._logs.get(id).event
        return views.plan_views(set_up.proposed(event, division_by_id(event, division), rounds))

    def history(self, person: Person, id: str, search: str, offset: int, count: int) -> list[Deed]:
        self._passes.at_desk(person, id)
        actions, words = self._logs.get(id).actions, name_key(search).split()
        undone, found = undoing.undone(actions), []
        for number in range(len(actions), 0, -1):
            action = actions[number - 1]
            if all(word in name_key(f"{action.who} {action.summary}") for word in words):
                found.append((number, action))
                if len(found) == offset + count:
                    break
        return [
            Deed(
                number=n,
                when=moment(x.when),
                who=x.who,
                summary=x.summary,
                undone=n in undone,
                undoes=x.undoes,
            )
            for n, x in found[offset:]
        ]

    def act(self, person: Person, id: str, command: Command) -> Outcome:
        check = self._passes.at_desk if command.for_assistants else self._passes.directing
        part = check(person, id)

        def decide(held: Held) -> Action:
            if isinstance(command, Undo) and part.role != "director":
                _check_own(held.actions[command.number - 1 : command.number], part)
            try:
                return command.decide(held)
            except StaleError as error:
                by = _who_scored(held.actions, command) if isinstance(command, Score) else ""
                raise ConflictError(f"{error}{by}") from None

        request = command.request_id and f"{person.id} {command.request_id}"
        held, outcome = self.do(person, part, id, decide, request)
        if not (outcome.done and isinstance(command, Score)):
            return outcome.model_copy(update={"notes": command.notes()})
        event = held.event
        game = event.seats(command.round).get(command.player)
        ids = sorted(game.players, key=lambda id: id != command.player) if game else []
        played = stage.last_played(event, event.division_of(command.player))
        lines = [record(event, event.players[id], max(command.round, played)) for id in ids]
        records = [
            Running(
                player=x.player.id,
                name=x.player.name,
                wins=x.wins,
                losses=x.losses,
                spread=x.spread,
            )
            for x in lines
        ]
        earlier = ids and not stage.is_final(division := event.division_of(ids[0]), command.round)
        notes = [doubt] if earlier and (doubt := doubt_about_final(event, division)) else []
        return outcome.model_copy(update={"records": records, "notes": notes})

    def do(
        self,
        person: Person,
        part: Part,
        id: str,
        decide: Callable[[Held], Action],
        request: str | None = None,
        *,
        sure: bool = False,
    ) -> tuple[Held, Outcome]:
        self._limits.spend(limits.DESK_ACTIONS, person)
        try:
            held, number = self._logs.do(
                id, part.name, decide, request, lambda db, x: claims.settle(db, id, x)
            )
        except DoubtError as doubt:
            return self._logs.get(id), Outcome(done=False, message=str(doubt))
        message = held.actions[number - 1].summary if number else "Nothing needed changing"
        return held, Outcome(done=True, message=message, number=number)


def _check_own(actions: Sequence[Action], part: Part) -> None:
    if any(action.who != part.name for action in actions):
        raise ForbiddenError("an assistant can undo only what they did themselves")


def _who_scored(actions: Sequence[Action], score: Score) -> str:
    for action in reversed(actions):
        for game in action.added:
            if (
                isinstance(game, Game)
                and game.round == score.round
                and score.player in game.players
            ):
                return f", as {action.who} entered it" if game.played else ""
    return ""
