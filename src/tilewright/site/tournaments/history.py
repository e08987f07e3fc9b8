"""Lists who did what in an event, for the History tab.

The event's log names each action's author. The action's database row also points to the author's
row in `passes` (their role in the event), which decides who may undo the action.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Row, select

from tilewright.names import name_key
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import to_datetime
from tilewright.site.tournaments.record_models import build_view
from tilewright.site.tournaments.schemas import HistoryEntry
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.site.tournaments.tables import actions, passes
from tilewright.tournament.director import undo
from tilewright.tournament.event import Action
from tilewright.tournament.models import Entity, EventGame


def list_entries(
    db: Connection,
    snapshot: TournamentSnapshot,
    viewer: Person,
    search: str,
    offset: int,
    count: int,
) -> list[HistoryEntry]:
    """List the actions that contain every word of the search, the latest first."""
    words, undone = name_key(search).split(), undo.undone_numbers(snapshot.actions)
    latest_first = zip(range(snapshot.version, 0, -1), reversed(snapshot.actions), strict=True)
    matching = (
        (number, action)
        for number, action in latest_first
        if all(word in name_key(f"{action.who} {action.summary}") for word in words)
    )
    found = dict(islice(matching, offset, offset + count))
    authors = _authors(db, snapshot.id, list(found))
    return [
        build_view(
            HistoryEntry,
            action,
            number=number,
            when=to_datetime(action.when),
            undone=number in undone,
            is_undo=undo.is_undo(snapshot.actions, number),
            role=authors[number].role if number in authors else None,
            yours=number in authors and authors[number].person == viewer.id,
        )
        for number, action in found.items()
    ]


def is_author(db: Connection, event: str, number: int, person: Person) -> bool:
    author = _authors(db, event, [number]).get(number)
    return author is not None and author.person == person.id


def who_scored(log: Sequence[Action], round: int, player: int) -> str:
    """Return the name of whoever last changed the scores or high words of a player's game."""

    def results(entities: Sequence[Entity]) -> list[object]:
        games = (x for x in entities if isinstance(x, EventGame) and x.round == round)
        return [(sorted(x.scores), x.words) for x in games if player in x.players]

    return next((x.who for x in reversed(log) if results(x.added) != results(x.removed)), "")


def _authors(db: Connection, event: str, numbers: list[int]) -> dict[int, Row[Any]]:
    """Return the person and role behind each action, if its author is still on the staff."""
    found = select(actions.c.number, passes.c.person, passes.c.role)
    found = found.join(passes, passes.c.id == actions.c.author)
    rows = db.execute(found.where(actions.c.event == event, actions.c.number.in_(numbers)))
    return {row.number: row for row in rows}
