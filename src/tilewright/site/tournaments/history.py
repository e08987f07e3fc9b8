"""Who did what in an event. The log has their names, and each row has the id of their pass."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Row, select

from tilewright.names import name_key
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import View, to_datetime
from tilewright.site.tournaments.access_codes import StaffRole
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.site.tournaments.tables import actions, passes
from tilewright.tournament.director import undo
from tilewright.tournament.event import Action
from tilewright.tournament.models import Entity, EventGame


class HistoryEntry(View):
    number: int
    when: datetime
    who: str
    summary: str
    undone: bool
    undoes: int
    is_undo: bool  # so that undoing it is a redo
    role: StaffRole | None  # that whoever did it has at the desk now
    yours: bool


def entries(
    db: Connection, held: TournamentSnapshot, viewer: Person, search: str, offset: int, count: int
) -> list[HistoryEntry]:
    """List the actions that have every word of the search, the latest first."""
    words, undone = name_key(search).split(), undo.undone_numbers(held.actions)
    matching = (
        (number, action)
        for number, action in zip(range(held.version, 0, -1), reversed(held.actions), strict=True)
        if all(word in name_key(f"{action.who} {action.summary}") for word in words)
    )
    found = dict(islice(matching, offset, offset + count))
    authors = _authors(db, held.id, list(found))
    return [
        HistoryEntry(
            number=number,
            when=to_datetime(action.when),
            who=action.who,
            summary=action.summary,
            undone=number in undone,
            undoes=action.undoes,
            is_undo=undo.is_undo(held.actions, number),
            role=authors[number].role if number in authors else None,
            yours=number in authors and authors[number].person == viewer.id,
        )
        for number, action in found.items()
    ]


def is_by(db: Connection, event: str, number: int, person: Person) -> bool:
    author = _authors(db, event, [number]).get(number)
    return author is not None and author.person == person.id


def who_scored(log: Sequence[Action], round: int, player: int) -> str:
    """Name whoever last changed the scores or the high words of a player's game."""

    def results(pieces: Sequence[Entity]) -> list[object]:
        games = (x for x in pieces if isinstance(x, EventGame) and x.round == round)
        return [(sorted(x.scores), x.words) for x in games if player in x.players]

    return next((x.who for x in reversed(log) if results(x.added) != results(x.removed)), "")


def _authors(db: Connection, event: str, numbers: list[int]) -> dict[int, Row[Any]]:
    """Return the person and the role behind each action, if they are still at the desk."""
    found = select(actions.c.number, passes.c.person, passes.c.role)
    found = found.join(passes, passes.c.id == actions.c.author)
    rows = db.execute(found.where(actions.c.event == event, actions.c.number.in_(numbers)))
    return {row.number: row for row in rows}
