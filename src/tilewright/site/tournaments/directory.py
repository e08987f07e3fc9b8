"""Lists, creates, imports and exports events."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select

from tilewright.sheets.options import ReadOptions
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.tournaments.access_codes import AccessCodes, add_director
from tilewright.site.tournaments.attachments import AttachmentService
from tilewright.site.tournaments.record_models import build_view
from tilewright.site.tournaments.schemas import EventCreate, EventCreated, EventListing, ExportKind
from tilewright.site.tournaments.store import TournamentStore, fingerprint
from tilewright.site.tournaments.tables import events, passes
from tilewright.tournament import action_log
from tilewright.tournament.director import event_setup
from tilewright.tournament.event import Action, Event
from tilewright.tournament.files import exporter
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.import_advice import import_advice
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.files.tsh_destination import tsh_destination
from tilewright.tournament.lookup import get_division
from tilewright.tournament.models import EventSettings

_MAX_LISTED = 500
_ROLES_BY_RANK = ("player", "assistant", "director")


@dataclass(eq=False)
class TournamentDirectory:
    _database: Database
    _store: TournamentStore
    _access: AccessCodes
    _attachments: AttachmentService
    _limits: rate_limits.RateLimiter

    def list_events(self, person: Person | None) -> list[EventListing]:
        """List the events in which a person has a role, and then those that are listed for all."""
        theirs = select(passes.c.event).where(passes.c.person == (person.id if person else 0))
        newest = select(events).order_by(events.c.made.desc()).limit(_MAX_LISTED)
        with self._database.reading() as db:
            own_passes = db.execute(theirs.add_columns(passes.c.role)).all()
            own = db.execute(newest.where(events.c.id.in_(theirs)))
            rows = {row.id: row for row in (*own, *db.execute(newest.where(events.c.listed)))}
        ranked = sorted(own_passes, key=lambda x: _ROLES_BY_RANK.index(x.role))
        roles = {x.event: x.role for x in ranked}  # the highest comes last, and so is kept
        shown = [x for x in rows.values() if not x.archived or roles.get(x.id) == "director"]
        return [build_view(EventListing, row, role=roles.get(row.id)) for row in shown]

    def create_event(self, person: Person, new: EventCreate) -> EventCreated:
        action = event_setup.create_event(EventSettings(new.name, new.date))
        return self._save(person, [action], [])

    def import_event(
        self, person: Person, files: Mapping[str, bytes], options: ReadOptions
    ) -> EventCreated:
        self._limits.check(rate_limits.NEW_EVENTS, person)
        imported = read_files(files, EventBuilder(options=options))
        copies = self.warn_of_copies(person, imported.event)
        advice = [f"{item.fact}, {item.on_site}." for item in import_advice(imported.event)]
        if offer := tsh_destination(imported.event.settings):
            fact = f"tsh published this event to {offer.host}. Nothing is sent there"
            advice.append(f"{fact} until the site's owner confirms it under Share.")
        return self._save(person, imported.actions, copies + imported.warnings + advice)

    def warn_of_copies(self, person: Person, event: Event) -> list[str]:
        """Warn if the person already directs an event with the same games, or name and date."""
        settings, digest = event.settings, fingerprint(event) if event.players else ""
        alike = events.c.fingerprint == digest
        if settings.date or settings.name != EventSettings().name:
            date = str(settings.date) if settings.date else None
            alike |= (events.c.name == settings.name) & (events.c.date == date)
        directed = select(passes.c.event).filter_by(person=person.id, role="director")
        query = select(events).where(events.c.id.in_(directed), alike).order_by(events.c.made)
        if not (row := self._database.first(query, {})):
            return []
        same = "players and results" if row.fingerprint == digest else "name and date"
        where = " It is put away." if row.archived else ""
        return [
            f"You already have an event with the same {same}: {row.name}.{where} "
            "An import makes a separate copy, and does not update that one."
        ]

    def export_event(
        self, person: Person, id: str, kind: ExportKind, division: int | None
    ) -> exporter.ExportedFile:
        self._access.require_director(person, id)
        self._limits.spend(rate_limits.LOOKUPS, person, 5)
        snapshot = self._store.get(id)
        if kind == "event":
            content = action_log.encode_log(map(action_log.encode_action, snapshot.actions))
            return exporter.ExportedFile(f"{exporter.file_stem(snapshot.event)}.event", content, [])
        if kind == "site":
            attached, files = self._attachments.get(id), self._attachments.files(id)
            return exporter.export_site(snapshot.event, attached, files)
        name = get_division(snapshot.event, division).name if division else None
        return exporter.export_event(snapshot.event, kind, name)

    def _save(self, person: Person, log: list[Action], warnings: list[str]) -> EventCreated:
        self._limits.spend(rate_limits.NEW_EVENTS, person)
        snapshot = self._store.create(log, person.name, lambda db, id: add_director(db, person, id))
        return EventCreated(id=snapshot.id, warnings=warnings)
