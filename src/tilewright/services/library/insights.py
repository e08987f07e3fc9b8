"""What a player loses, over the reviewed games of a library, by event and by phase."""

from collections import Counter, defaultdict
from typing import Annotated, get_args

from pydantic import Field
from sqlalchemy import select

from tilewright.postmortem.model import Phase
from tilewright.services.accounts.people import Person, name_key
from tilewright.services.analysis.tally import Fault, Tally, Totals, added
from tilewright.services.library.shelf import Filter, matching
from tilewright.services.shapes import View
from tilewright.store.database import Database
from tilewright.store.tables import games, reviews, seats

_MOST_GAMES = 2000  # the latest
_MOST_FAULTS = 300


class Group(Totals):
    name: str
    games: int


class GameFault(Fault):
    game: str
    event: str
    round: str


class Insights(View):
    players: Annotated[list[str], Field(description="Everyone in these games, the busiest first.")]
    player: str | None
    overall: Group
    events: list[Group]
    phases: list[Group]
    faults: list[GameFault]


def insights(database: Database, person: Person, wanted: Filter, player: str | None) -> Insights:
    """A name is one player however it is capitalised or spaced."""
    chosen = (
        select(
            games.c.id, games.c.event, games.c.round, seats.c.seat, seats.c.name, reviews.c.tally
        )
        .select_from(games.join(reviews).join(seats, seats.c.game == games.c.id))
        .where(*matching(person, wanted), reviews.c.status == "done")
        .order_by(games.c.made.desc(), seats.c.seat)
    )
    with database.reading() as db:
        rows = db.execute(chosen.limit(2 * _MOST_GAMES)).all()
    spelled = {name_key(row.name): row.name for row in rows}
    counts = Counter(name_key(row.name) for row in rows)
    busiest = sorted(counts, key=lambda key: (-counts[key], key != name_key(person.name), key))
    key = name_key(player) if player else next(iter(busiest), "")
    own = [
        (row, Tally.model_validate(row.tally[row.seat]))
        for row in rows
        if name_key(row.name) == key
    ]
    by_event = defaultdict(list)
    for row, tally in own:
        by_event[row.event].append(added(tally.phases.values()))
    return Insights(
        players=[spelled[key] for key in busiest],
        player=spelled.get(key),
        overall=_group("", [totals for event in by_event.values() for totals in event]),
        events=[_group(event, totals) for event, totals in by_event.items()],
        phases=[_group(x, [tally.phases[x] for _, tally in own]) for x in get_args(Phase)],
        faults=[
            GameFault(**fault.model_dump(), game=row.id, event=row.event, round=row.round)
            for row, tally in own
            for fault in tally.faults
        ][:_MOST_FAULTS],
    )


def _group(name: str, each_game: list[Totals]) -> Group:
    return Group(**added(each_game).model_dump(), name=name, games=len(each_game))
