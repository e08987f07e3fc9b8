"""Hands one person's studies to another, as when a guest signs in."""

from sqlalchemy import Connection, Table, delete, select, tuple_, update

from tilewright.site.judge.tables import stations
from tilewright.site.study.tables import answers, cards, phrases, quizzes, saved_lists, students

TERMINAL_PLAYER = (
    "terminal_player"  # the setting that names whom commands serve until there is an owner
)
_COUNTS = ("right", "missed", "wrong_guesses")


def hand_over(db: Connection, giver: int, taker: int) -> None:
    """Of a card that both have, the counts add up and the later answer sets the schedule."""
    key = cards.c.kind, cards.c.question
    shared = tuple_(*key).in_(select(*key).where(cards.c.person == taker))
    for given in db.execute(select(cards).where(cards.c.person == giver, shared)).all():
        same = (
            cards.c.person == taker,
            cards.c.kind == given.kind,
            cards.c.question == given.question,
        )
        own = db.execute(select(cards).where(*same)).one()
        later = given if (given.last_asked or 0) > (own.last_asked or 0) else own
        counts = {name: getattr(own, name) + getattr(given, name) for name in _COUNTS}
        values = later._asdict() | counts | {"person": taker, "lesson": own.lesson or given.lesson}
        db.execute(update(cards).where(*same).values(values))
    names = set(db.scalars(select(saved_lists.c.name_key).where(saved_lists.c.person == taker)))
    ending = f" ({giver})"
    renamed = {"name": saved_lists.c.name + ending, "name_key": saved_lists.c.name_key + ending}
    taken = saved_lists.c.person == giver, saved_lists.c.name_key.in_(names)
    db.execute(update(saved_lists).where(*taken).values(renamed))
    for table in (cards, phrases, saved_lists, students):
        _drop_shared(db, table, giver, taker)
    for table in (cards, phrases, saved_lists, students, answers, quizzes, stations):
        db.execute(update(table).where(table.c.person == giver).values(person=taker))
    db.execute(update(students).where(students.c.person == taker).values(checked=""))


def _drop_shared(db: Connection, table: Table, giver: int, taker: int) -> None:
    other = table.alias()
    same = [
        column == other.c[column.name] for column in table.primary_key if column.name != "person"
    ]
    twin = select(other).where(other.c.person == taker, *same).exists()
    db.execute(delete(table).where(table.c.person == giver, twin))
