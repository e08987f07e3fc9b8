"""Making events, finding them, and moving them in and out as files."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy import select

from tilewright.errors import error_source
from tilewright.sheets.options import ReadOptions
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.site.tournaments.access_codes import AccessCodes, add_director
from tilewright.site.tournaments.desk import Desk, DeskActionResult
from tilewright.site.tournaments.store import TournamentSnapshot, TournamentStore
from tilewright.site.tournaments.tables import events, passes
from tilewright.tournament import action_log
from tilewright.tournament.director import event_setup, rating_fill_in, registration
from tilewright.tournament.event import Action
from tilewright.tournament.files import exporter
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.import_advice import import_advice
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.files.spreadsheets import score_entry
from tilewright.tournament.files.spreadsheets.results import read_results
from tilewright.tournament.lookup import get_division
from tilewright.tournament.models import EventSettings
from tilewright.tournament.roster import MAX_LIST_PLAYERS, RosterEntry, open_table, read_roster
from tilewright.tournament.validation import MAX_PLAYERS

SheetKind = Literal["roster", "ratings", "results"]
ExportKind = Literal[exporter.ExportFormat, "event"]
_MOST_LISTED = 500


class EventCreate(RequestModel):
    name: Annotated[Label, Field(min_length=1)]
    date: datetime.date | None = None


class EventListing(View):
    id: str
    name: str
    date: datetime.date | None
    role: Literal["director", "assistant", "player"] | None
    archived: bool


class EventCreated(View):
    id: str
    warnings: list[str]


class TournamentDirectory:
    def __init__(
        self,
        database: Database,
        logs: TournamentStore,
        parts: AccessCodes,
        desk: Desk,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._logs, self._passes = database, logs, parts
        self._desk, self._limits = desk, allowed

    def events(self, person: Person | None) -> list[EventListing]:
        """Those in which one has a part, and those that their directors have listed."""
        theirs = select(passes).where(passes.c.person == getattr(person, "id", 0))
        newest = select(events).order_by(events.c.made.desc()).limit(_MOST_LISTED)
        with self._database.reading() as db:
            order = ("player", "assistant", "director")
            roles = {
                x.event: x.role
                for x in sorted(db.execute(theirs), key=lambda x: order.index(x.role))
            }
            own = db.execute(
                newest.where(events.c.id.in_(theirs.with_only_columns(passes.c.event)))
            )
            rows = {row.id: row for row in (*own, *db.execute(newest.where(events.c.listed)))}
        return [
            EventListing(
                id=x.id, name=x.name, date=x.date, role=roles.get(x.id), archived=x.archived
            )
            for x in rows.values()
            if not x.archived or roles.get(x.id) == "director"
        ]

    def create(self, person: Person, asked: EventCreate) -> EventCreated:
        return self._made(
            person, [event_setup.create_event(EventSettings(asked.name, asked.date))], []
        )

    def take_in(
        self, person: Person, files: Mapping[str, bytes], options: ReadOptions
    ) -> EventCreated:
        self._limits.check(rate_limits.NEW_EVENTS, person)
        imported = read_files(files, EventBuilder(options=options))
        notes = [f"{one.fact}, {one.on_site}." for one in import_advice(imported.event)]
        return self._made(person, imported.actions, imported.warnings + notes)

    def read_sheet(
        self,
        person: Person,
        id: str,
        kind: SheetKind,
        name: str,
        content: bytes,
        options: ReadOptions,
        division: int | None,
        sure: bool,
    ) -> DeskActionResult:
        part = self._passes.directing(person, id)
        with error_source(name):
            most = MAX_LIST_PLAYERS if kind == "ratings" else MAX_PLAYERS
            file = open_table(content, options, most)
            if kind == "results":
                rows = read_results(file, bye_spread=self._logs.get(id).event.settings.bye_spread)
            else:
                listed = read_roster(file, most)

        def decide(held: TournamentSnapshot) -> Action:
            if kind == "results":
                return score_entry.enter_sheet(held.event, rows, name, sure=sure)
            home = get_division(held.event, division) if division else None
            with error_source(name):
                return registration.enter_players(held.event, listed, home, sure=sure)

        if kind == "ratings":
            outcome = self._fill_in(person, id, listed)
        else:
            outcome = self._desk.do(person, part, id, decide, sure=sure)[1]
        return outcome.model_copy(update={"notes": file.warnings() + outcome.notes})

    def _fill_in(self, person: Person, id: str, listed: list[RosterEntry]) -> DeskActionResult:
        notes: list[str] = []

        def decide(held: TournamentSnapshot) -> Action:
            action, notes[:] = rating_fill_in.fill_in(held.event, listed)
            return action

        outcome = self._desk.do(person, self._passes.directing(person, id), id, decide)[1]
        return outcome.model_copy(update={"notes": notes})

    def export(
        self, person: Person, id: str, kind: ExportKind, division: int | None
    ) -> exporter.ExportedFile:
        self._passes.directing(person, id)
        self._limits.spend(rate_limits.LOOKUPS, person, 5)
        held = self._logs.get(id)
        if kind == "event":
            content = action_log.encode_log(map(action_log.encode_action, held.actions))
            return exporter.ExportedFile(f"{exporter.file_stem(held.event)}.event", content, [])
        return exporter.export_event(
            held.event, kind, get_division(held.event, division).name if division else None
        )

    def _made(self, person: Person, history: list[Action], warnings: list[str]) -> EventCreated:
        self._limits.spend(rate_limits.NEW_EVENTS, person)
        held = self._logs.create(history, person.name, lambda db, id: add_director(db, person, id))
        return EventCreated(id=held.id, warnings=warnings)
