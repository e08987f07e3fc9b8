"""Moves one person's cards and other study data to another, as when a guest signs in."""

from sqlalchemy import Connection, delete, select, tuple_, update

from tilewright.site.study.tables import answers, cards, phrases, quizzes, saved_lists, students
from tilewright.study.card_state import COUNT_FIELDS

# The setting that holds the id of the guest who stands in for the owner until the site has one.
TERMINAL_PLAYER = "terminal_player"


def transfer_studies(db: Connection, giver: int, taker: int) -> None:
    """Move all of the giver's study data to the taker.

    For a card that both have, the counts are added and the later answer sets the schedule. A
    list whose name is taken is renamed. The taker's own anamonics and settings are kept.
    """
    key = cards.c.kind, cards.c.question
    shared = tuple_(*key).in_(select(*key).filter_by(person=taker))
    for given in db.execute(select(cards).filter_by(person=giver).where(shared)).all():
        same = {"person": taker, "kind": given.kind, "question": given.question}
        own = db.execute(select(cards).filter_by(**same)).one()
        later = given if (given.last_asked or 0) > (own.last_asked or 0) else own
        counts = {name: getattr(own, name) + getattr(given, name) for name in COUNT_FIELDS}
        values = later._asdict() | counts | {"person": taker, "lesson": own.lesson or given.lesson}
        db.execute(update(cards).filter_by(**same).values(values))
    names = set(db.scalars(select(saved_lists.c.name_key).filter_by(person=taker)))
    suffix = f" ({giver})"
    renamed = {"name": saved_lists.c.name + suffix, "name_key": saved_lists.c.name_key + suffix}
    taken = saved_lists.c.person == giver, saved_lists.c.name_key.in_(names)
    db.execute(update(saved_lists).where(*taken).values(renamed))
    for table in (cards, phrases, saved_lists, students):  # drop the rows that the taker has too
        other = table.alias()
        same_key = [x == other.c[x.name] for x in table.primary_key if x.name != "person"]
        duplicate = select(other).where(other.c.person == taker, *same_key).exists()
        db.execute(delete(table).where(table.c.person == giver, duplicate))
    for table in (cards, phrases, saved_lists, students, answers, quizzes):
        db.execute(update(table).filter_by(person=giver).values(person=taker))
    db.execute(update(students).filter_by(person=taker).values(checked=""))
