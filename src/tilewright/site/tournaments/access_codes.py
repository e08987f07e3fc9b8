"""Who directs, assists at or plays in an event. Everyone but its creator joins with a code.

Each such role is a row of the `passes` table.
"""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import new_id
from tilewright.site.core.tables import people
from tilewright.site.tournaments import online_games
from tilewright.site.tournaments.record_models import build_view
from tilewright.site.tournaments.schemas import PlayerCode, StaffInvite, StaffMember, StaffRole
from tilewright.site.tournaments.store import TournamentStore, bump_revision, get_event_row
from tilewright.site.tournaments.tables import passes

_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6
_MAX_STAFF = 100
_OWN_PASSES = (
    select(passes)
    .where(passes.c.event == bindparam("event"), passes.c.person == bindparam("person"))
    .order_by(passes.c.role != "director", passes.c.id.desc())
)


@dataclass(frozen=True)
class Participation:
    """One person's role at an event's desk, and which of its players they are, if any."""

    person: Person | None
    event: str
    role: StaffRole | None
    name: str  # the name under which their actions are recorded
    player: int | None
    pass_id: int | None  # their row in `passes` as staff, which marks their actions as theirs


def get_participation(db: Connection, person: Person | None, event: str) -> Participation:
    """Return a person's roles in an event. An archived event is closed to all but its directors."""
    archived = get_event_row(db, event).archived
    rows = db.execute(_OWN_PASSES, {"event": event, "person": person.id if person else 0}).all()
    staff = next((row for row in rows if row.role != "player"), None)
    role, pass_id = (staff.role, staff.id) if staff else (None, None)
    if archived and role != "director":
        raise NotFoundError("this event has been put away by its director")
    name = staff.label if staff and staff.label else person.name if person else ""
    player = next((row.player for row in rows if row.player), None)
    return Participation(person, event, role, name, player, pass_id)


def add_director(db: Connection, person: Person, event: str) -> None:
    db.execute(insert(passes), {"event": event, "role": "director", "person": person.id})


@dataclass(eq=False)
class AccessCodes:
    """Checks people's roles in an event, and issues, redeems and revokes the codes for them."""

    _database: Database
    _store: TournamentStore
    _limits: rate_limits.RateLimiter

    def __post_init__(self) -> None:
        # Each is called with the event's id, to replace another feature's secrets.
        self.on_director_removed: list[Callable[[Connection, str], None]] = []

    def participation(self, person: Person | None, event: str) -> Participation:
        with self._database.reading() as db:
            return get_participation(db, person, event)

    def require_staff(self, person: Person | None, event: str) -> Participation:
        if (part := self.participation(person, event)).role is None:
            raise ForbiddenError("this desk is for the event's director and those whom they invite")
        return part

    def require_director(self, person: Person | None, event: str) -> Participation:
        if (part := self.require_staff(person, event)).role != "director":
            raise ForbiddenError("only a director can do this. An assistant enters results")
        return part

    def list_staff(self, person: Person, event: str) -> list[StaffMember]:
        self.require_director(person, event)
        found = select(passes, people.c.name).outerjoin(people).order_by(passes.c.id)
        with self._database.reading() as db:
            rows = db.execute(found.where(passes.c.event == event, passes.c.role != "player")).all()
        return [
            build_view(StaffMember, x, name=x.label or x.name, you=x.person == person.id)
            for x in rows
        ]

    def invite(self, person: Person, event: str, invitation: StaffInvite) -> StaffMember:
        if len(self.list_staff(person, event)) >= _MAX_STAFF:
            raise InputError(f"an event may have {_MAX_STAFF} directors and assistants")
        if not invitation.name:
            raise InputError("give their name, so that the history can say who did what")
        code, role, name = new_id(), invitation.role, invitation.name
        with self._database.writing() as db:
            added = insert(passes).values(event=event, role=role, label=name, code=code)
            id = db.execute(added.returning(passes.c.id)).scalar_one()
        return StaffMember(id=id, role=role, name=name, code=code, you=False, saw_codes=False)

    def revoke(self, person: Person, event: str, id: int) -> None:
        """Cancel a player's access code, or remove a director or an assistant from the event.

        The player gets a new code when the codes are next listed. Any secret that a removed person
        could have seen is replaced: the unused invitations, and the players' codes.
        """
        self.require_director(person, event)
        with self._database.writing() as db:
            ours = passes.c.event == event
            creator = db.scalar(select(func.min(passes.c.id)).where(ours))
            if id == creator:
                raise ForbiddenError("whoever made the event stays its director")
            if not (row := db.execute(select(passes).where(ours, passes.c.id == id)).first()):
                raise NotFoundError("there is no such helper or code in this event")
            gone, staff = passes.c.id == id, ours & (passes.c.role != "player")
            if row.role != "player" and row.person:
                gone |= staff & (passes.c.person == row.person) & (passes.c.id != creator)
            removed = db.execute(delete(passes).where(gone).returning(passes)).all()
            if any(other.saw_codes for other in removed):
                _replace_player_codes(db, event, row.person)
            if row.person and any(other.role == "director" for other in removed):
                unused = select(passes.c.id).where(staff, passes.c.code.is_not(None))
                for link in db.scalars(unused).all():
                    db.execute(update(passes).where(passes.c.id == link).values(code=new_id()))
                for replace_secrets in self.on_director_removed:
                    replace_secrets(db, event)
            games = online_games.reseat(db, event, person)
            bump_revision(db, event)
        self._store.announce(event, games)

    def list_player_codes(self, person: Person, event: str) -> list[PlayerCode]:
        """List players' access codes. Only directors may: a code reveals its player's rack."""
        self.require_director(person, event)
        players = self._store.get(event).event.players
        with self._database.writing() as db:
            _add_player_codes(db, event, players.keys())
            own = update(passes).where(passes.c.event == event, passes.c.person == person.id)
            db.execute(own.where(passes.c.role != "player").values(saw_codes=True))
            rows = [row for row in _player_passes(db, event) if row.player in players]
        codes = [
            build_view(PlayerCode, x, name=players[x.player].name, used=bool(x.person))
            for x in rows
        ]
        return sorted(codes, key=lambda code: code.name.casefold())

    def assign_accounts(self, event: str, accounts: Mapping[int, int]) -> None:
        """Link each player to an account, unless that account is already playing in the event."""
        players = self._store.get(event).event.players
        ours = (passes.c.event == event) & (passes.c.role == "player")
        with self._database.writing() as db:
            _add_player_codes(db, event, players.keys())
            playing = set(db.scalars(select(passes.c.person).where(ours)))
            for player, account in accounts.items():
                if account not in playing:
                    theirs = update(passes).where(ours, passes.c.player == player)
                    db.execute(theirs.values(person=account))
            bump_revision(db, event)
        self._store.announce(event)

    def redeem(self, person: Person, event: str, typed: str) -> None:
        """Give a person the role in an event that their access code grants.

        A director's or an assistant's invitation works once. A player's code may be used again, as
        on another phone, and their seat in any online game moves with it.
        """
        self._limits.check(rate_limits.WRONG_CODES, person)
        code = re.sub(r"[^A-Za-z0-9]", "", typed)
        with self._database.writing() as db:
            ours, part = passes.c.event == event, get_participation(db, person, event)
            matching = select(passes).where(ours, passes.c.code.in_([code, code.upper()]))
            if (row := db.execute(matching).first()) is None:
                self._limits.charge(rate_limits.WRONG_CODES, person, 1)
                raise NotFoundError("this code is not known, or has been used. Ask the director")
            if row.role == "player":
                earlier = update(passes).filter_by(event=event, role="player", person=person.id)
                db.execute(earlier.values(person=None))
            elif part.role == "director":
                raise InputError("you direct this event already. This link is for someone else")
            kept = row.code if row.role == "player" else None
            db.execute(update(passes).filter_by(id=row.id).values(person=person.id, code=kept))
            games = online_games.reseat(db, event, person)
            bump_revision(db, event)
        self._store.announce(event, games)


def _player_passes(db: Connection, event: str) -> Sequence[Row[Any]]:
    return db.execute(select(passes).filter_by(event=event, role="player")).all()


def _new_codes(taken: set[str]) -> Iterator[str]:
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        if code not in taken:
            taken.add(code)
            yield code


def _add_player_codes(db: Connection, event: str, players: Set[int]) -> None:
    """Create an access code for each of the given players who does not have one yet."""
    known = {row.player: row.code for row in _player_passes(db, event)}
    codes = _new_codes(set(known.values()))
    if rows := [{"player": id, "code": next(codes)} for id in players - known.keys()]:
        db.execute(insert(passes).values(event=event, role="player"), rows)


def _replace_player_codes(db: Connection, event: str, removed: int) -> None:
    """Replace all players' access codes. Those who have joined stay in, except person `removed`."""
    rows = _player_passes(db, event)
    codes = _new_codes({row.code for row in rows})
    for row in rows:
        holder = None if row.person == removed else row.person
        db.execute(update(passes).filter_by(id=row.id).values(code=next(codes), person=holder))
