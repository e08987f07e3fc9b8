"""A guest who signs in brings all that they have done."""

from sqlalchemy import Connection, delete, select, update

from tilewright.errors import InputError
from tilewright.site.core.credentials import revoke_all
from tilewright.site.core.people import (
    Person,
)
from tilewright.site.duplicate.tables import entrants, sittings, submissions
from tilewright.site.play.tables import designs, games, joiners, remarks, reviews, seats, seeks
from tilewright.site.study.account_merge import hand_over
from tilewright.site.tournaments.tables import passes


def take_over(db: Connection, guest: Person, member: Person) -> None:
    """All that was the guest's, except their seats in games against this same member."""
    members_own = select(seats.c.game).where(seats.c.person == member.id)
    taken = (seats.c.person == guest.id) & seats.c.game.not_in(members_own)
    if db.execute(
        select(seats.c.game)
        .join(games)
        .where(seats.c.person == guest.id, seats.c.game.in_(members_own), games.c.live)
    ).first():
        raise InputError(f"you are playing {member.name} now. Finish that game first")
    touched = games.c.id.in_(select(seats.c.game).where(taken)) | (games.c.keeper == guest.id)
    db.execute(update(games).where(touched).values(revision=games.c.revision + 1))
    db.execute(update(seats).where(taken).values(person=member.id, name=member.name))
    db.execute(update(games).where(games.c.keeper == guest.id).values(keeper=member.id))
    for table in (remarks, reviews, seeks, passes, designs, sittings):
        db.execute(update(table).where(table.c.person == guest.id).values(person=member.id))
    made_or_joined = (
        select(seeks.c.id)
        .where(seeks.c.person == member.id)
        .union(select(joiners.c.seek).where(joiners.c.person == member.id))
    )
    waiting = joiners.c.person == guest.id, joiners.c.seek.not_in(made_or_joined)
    db.execute(update(joiners).where(*waiting).values(person=member.id))
    own = joiners.c.seek.in_(select(seeks.c.id).where(seeks.c.person == member.id))
    db.execute(
        delete(joiners).where(
            (joiners.c.person == guest.id) | own & (joiners.c.person == member.id)
        )
    )
    _take_over_duplicate(db, guest.id, member.id)
    hand_over(db, guest.id, member.id)
    revoke_all(db, guest.id)


def _take_over_duplicate(db: Connection, guest: int, member: int) -> None:
    both = db.scalars(select(entrants.c.sitting).where(entrants.c.person == member)).all()
    theirs = sittings.c.id.in_(select(entrants.c.sitting).where(entrants.c.person == guest))
    db.execute(update(sittings).where(theirs).values(revision=sittings.c.revision + 1))
    for table in (entrants, submissions):
        own = table.c.person == guest, table.c.sitting.not_in(both)
        db.execute(update(table).where(*own).values(person=member))
