"""Gives a guest's games, chat and seeks to the account that they sign in to."""

from sqlalchemy import Connection, delete, select, update

from tilewright.errors import InputError
from tilewright.site.core.people import Person
from tilewright.site.play.tables import games, joiners, remarks, seats, seeks


def transfer_games(db: Connection, guest: Person, member: Person) -> None:
    """Transfer everything except the guest's seats in games against this same member."""
    members_own = select(seats.c.game).where(seats.c.person == member.id)
    taken = (seats.c.person == guest.id) & seats.c.game.not_in(members_own)
    together = seats.c.person == guest.id, seats.c.game.in_(members_own)
    if db.scalar(select(seats.c.game).join(games).where(*together, games.c.live)):
        raise InputError(f"you are playing {member.name} now. Finish that game first")
    touched = games.c.id.in_(select(seats.c.game).where(taken)) | (games.c.keeper == guest.id)
    db.execute(update(games).where(touched).values(revision=games.c.revision + 1))
    db.execute(update(seats).where(taken).values(person=member.id, name=member.name))
    db.execute(update(games).where(games.c.keeper == guest.id).values(keeper=member.id))
    for table in (remarks, seeks):
        db.execute(update(table).where(table.c.person == guest.id).values(person=member.id))
    made = select(seeks.c.id).filter_by(person=member.id)
    made_or_joined = made.union(select(joiners.c.seek).filter_by(person=member.id))
    waiting = joiners.c.person == guest.id, joiners.c.seek.not_in(made_or_joined)
    db.execute(update(joiners).where(*waiting).values(person=member.id))
    joined_own = joiners.c.seek.in_(made) & (joiners.c.person == member.id)
    db.execute(delete(joiners).where((joiners.c.person == guest.id) | joined_own))
