"""Who has a part in an event. Everyone but its maker comes in by a code."""

import re
import secrets
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Label, RequestModel, View, new_id
from tilewright.site.core.tables import people
from tilewright.site.tournaments import online_games
from tilewright.site.tournaments.store import TournamentStore, bump_revision, get_event_row
from tilewright.site.tournaments.tables import passes

StaffRole = Literal["director", "assistant"]
_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6
_MOST_STAFF = 100
_OWN_PASSES = (
    select(passes)
    .where(passes.c.event == bindparam("event"), passes.c.person == bindparam("person"))
    .order_by(passes.c.role != "director", passes.c.id.desc())
)


@dataclass(frozen=True)
class Participation:
    """What one person is in one event."""

    role: StaffRole | None
    name: str  # under which their actions are recorded
    player: int | None
    pass_id: int | None  # of their pass to the desk, by which their actions are known as theirs


class StaffInviteRequest(RequestModel):
    role: StaffRole = "assistant"
    name: Annotated[Label, Field(min_length=1, description="As the history will show them.")]


class EventJoinRequest(RequestModel):
    code: Annotated[str, Field(max_length=40)]


class StaffMember(View):
    id: int
    role: StaffRole
    name: str
    code: str | None  # until it is used
    you: bool
    saw_codes: bool  # if so, removing them replaces the players' codes


class PlayerCode(View):
    id: int
    player: int
    name: str
    code: str
    used: bool


def get_participation(db: Connection, person: Person | None, event: str) -> Participation:
    """Return someone's part in an event. One that is put away is closed to all but directors."""
    archived = get_event_row(db, event).archived
    rows = db.execute(_OWN_PASSES, {"event": event, "person": person.id if person else 0}).all()
    staff = next((row for row in rows if row.role != "player"), None)
    role, pass_id = (staff.role, staff.id) if staff else (None, None)
    if archived and role != "director":
        raise NotFoundError("this event has been put away by its director")
    name = staff.label if staff and staff.label else person.name if person else ""
    return Participation(role, name, next((x.player for x in rows if x.player), None), pass_id)


def add_director(db: Connection, person: Person, event: str) -> None:
    db.execute(insert(passes), {"event": event, "role": "director", "person": person.id})


class AccessCodes:
    def __init__(
        self, database: Database, logs: TournamentStore, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._logs, self._limits = database, logs, allowed

    def part(self, person: Person | None, event: str) -> Participation:
        with self._database.reading() as db:
            return get_participation(db, person, event)

    def at_desk(self, person: Person | None, event: str) -> Participation:
        if (part := self.part(person, event)).role is None:
            raise ForbiddenError("this desk is for the event's director and those whom they invite")
        return part

    def directing(self, person: Person | None, event: str) -> Participation:
        if (part := self.at_desk(person, event)).role != "director":
            raise ForbiddenError("only a director can do this. An assistant enters results")
        return part

    def staff(self, person: Person, event: str) -> list[StaffMember]:
        self.directing(person, event)
        found = select(passes, people.c.name).outerjoin(people).order_by(passes.c.id)
        with self._database.reading() as db:
            return [
                StaffMember(
                    id=x.id,
                    role=x.role,
                    name=x.label or x.name,
                    code=x.code,
                    you=x.person == person.id,
                    saw_codes=x.saw_codes,
                )
                for x in db.execute(found.where(passes.c.event == event, passes.c.role != "player"))
            ]

    def invite(self, person: Person, event: str, invitation: StaffInviteRequest) -> StaffMember:
        if len(self.staff(person, event)) >= _MOST_STAFF:
            raise InputError(f"an event may have {_MOST_STAFF} directors and assistants")
        if not invitation.name:
            raise InputError("give their name, so that the history can say who did what")
        code, role, name = new_id(), invitation.role, invitation.name
        with self._database.writing() as db:
            added = insert(passes).values(event=event, role=role, label=name, code=code)
            id = db.execute(added.returning(passes.c.id)).scalar_one()
        return StaffMember(id=id, role=role, name=name, code=code, you=False, saw_codes=False)

    def revoke(self, person: Person, event: str, id: int) -> None:
        """Take away a player's code, or someone's whole part at the desk.

        The player is given a new code the next time that the codes are listed. Whatever a removed
        helper could have noted down is replaced: the unused links, and the players' codes.
        """
        self.directing(person, event)
        with self._database.writing() as db:
            ours = passes.c.event == event
            maker = db.scalar(select(func.min(passes.c.id)).where(ours))
            if id == maker:
                raise ForbiddenError("whoever made the event stays its director")
            if not (row := db.execute(select(passes).where(ours, passes.c.id == id)).first()):
                raise NotFoundError("there is no such pass")
            gone, staff = passes.c.id == id, ours & (passes.c.role != "player")
            if row.role != "player" and row.person:
                gone |= staff & (passes.c.person == row.person) & (passes.c.id != maker)
            removed = db.execute(delete(passes).where(gone).returning(passes)).all()
            if any(one.saw_codes for one in removed):
                _replace_player_codes(db, event, row.person)
            if row.person and any(one.role == "director" for one in removed):
                unused = select(passes.c.id).where(staff, passes.c.code.is_not(None))
                for link in db.scalars(unused).all():
                    db.execute(update(passes).where(passes.c.id == link).values(code=new_id()))
            games = online_games.reseat(db, event, person)
            bump_revision(db, event)
        self._logs.announce(event, games)

    def player_codes(self, person: Person, event: str) -> list[PlayerCode]:
        """List the codes. Only directors may, since a code gives a player's seat and rack."""
        self.directing(person, event)
        players = self._logs.get(event).event.players
        with self._database.writing() as db:
            _add_player_codes(db, event, players.keys())
            own = update(passes).where(passes.c.event == event, passes.c.person == person.id)
            db.execute(own.where(passes.c.role != "player").values(saw_codes=True))
            found = [
                PlayerCode(
                    id=x.id,
                    player=x.player,
                    name=players[x.player].name,
                    code=x.code,
                    used=bool(x.person),
                )
                for x in _player_passes(db, event)
                if x.player in players
            ]
        return sorted(found, key=lambda one: one.name.casefold())

    def hand_out(self, event: str, accounts: Mapping[int, int]) -> None:
        """As if each player's account had entered their code, unless it is a player's already."""
        players = self._logs.get(event).event.players
        ours = (passes.c.event == event) & (passes.c.role == "player")
        with self._database.writing() as db:
            _add_player_codes(db, event, players.keys())
            playing = set(db.scalars(select(passes.c.person).where(ours)))
            for player, account in accounts.items():
                if account not in playing:
                    theirs = update(passes).where(ours, passes.c.player == player)
                    db.execute(theirs.values(person=account))
            bump_revision(db, event)
        self._logs.announce(event)

    def use(self, person: Person, event: str, asked: EventJoinRequest) -> None:
        """Take a part by its code. A link to the desk works once.

        A player's code may be used again, as on another phone, and brings along their seat in any
        online game.
        """
        self._limits.check(rate_limits.WRONG_CODES, person)
        code = re.sub(r"[^A-Za-z0-9]", "", asked.code)
        with self._database.writing() as db:
            ours, part = passes.c.event == event, get_participation(db, person, event)
            row = db.execute(
                select(passes).where(ours, passes.c.code.in_([code, code.upper()]))
            ).first()
            if row is None:
                self._limits.charge(rate_limits.WRONG_CODES, person, 1)
                raise NotFoundError("this code is not known, or has been used. Ask the director")
            if row.role == "player":
                earlier = (passes.c.role == "player") & (passes.c.person == person.id)
                db.execute(update(passes).where(ours, earlier).values(person=None))
            elif part.role == "director":
                raise InputError("you direct this event already. This link is for someone else")
            kept = row.code if row.role == "player" else None
            db.execute(
                update(passes).where(passes.c.id == row.id).values(person=person.id, code=kept)
            )
            games = online_games.reseat(db, event, person)
            bump_revision(db, event)
        self._logs.announce(event, games)


def _player_passes(db: Connection, event: str) -> Sequence[Row[Any]]:
    theirs = select(passes).where(passes.c.event == event, passes.c.role == "player")
    return db.execute(theirs).all()


def _new_codes(taken: set[str]) -> Iterator[str]:
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        if code not in taken:
            taken.add(code)
            yield code


def _add_player_codes(db: Connection, event: str, players: Set[int]) -> None:
    """Give a code to each of these players who has none."""
    known = {row.player: row.code for row in _player_passes(db, event)}
    codes = _new_codes(set(known.values()))
    rows = [
        {"event": event, "role": "player", "player": id, "code": next(codes)}
        for id in players - known.keys()
    ]
    if rows:
        db.execute(insert(passes), rows)


def _replace_player_codes(db: Connection, event: str, removed: int) -> None:
    """Replace every code. Whoever has entered one keeps their place, unless they are `removed`."""
    rows = _player_passes(db, event)
    codes = _new_codes({row.code for row in rows})
    for row in rows:
        holder = None if row.person == removed else row.person
        changed = update(passes).where(passes.c.id == row.id)
        db.execute(changed.values(code=next(codes), person=holder))
