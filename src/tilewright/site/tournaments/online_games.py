"""Queries on `event_games`, the table that ties online games to an event's pairings."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Row, select, update

from tilewright.errors import IllegalError
from tilewright.site.core.people import Person
from tilewright.site.play.tables import games, seats
from tilewright.site.tournaments.tables import event_games, events, passes

_WITH_STATE = select(event_games, games.c.live, games.c.how).join(games)


def of_round(db: Connection, event: str, round: int) -> dict[frozenset[int], Row[Any]]:
    """Return each pair of players' latest online game in a round, unless it was cancelled."""
    ours = _WITH_STATE.where(event_games.c.event == event, event_games.c.round == round)
    latest = {frozenset((x.first, x.second)): x for x in db.execute(ours.order_by(games.c.made))}
    return {
        pair: row
        for pair, row in latest.items()
        if row.how != "cancelled" and not (row.live and row.recorded)
    }


def being_played(db: Connection, event: str) -> list[Row[Any]]:
    """Return the live online games whose results the event is waiting for."""
    waiting = event_games.c.event == event, ~event_games.c.recorded, games.c.live
    return list(db.execute(_WITH_STATE.where(*waiting).order_by(games.c.made)))


def stop_waiting(db: Connection, rows: Iterable[Row[Any]]) -> None:
    """Mark online games so that their results are not entered. `OnlineRounds` cancels live ones."""
    if ids := [row.game for row in rows]:
        db.execute(update(event_games).where(event_games.c.game.in_(ids)).values(recorded=True))


def reseat(db: Connection, event: str, requester: Person) -> dict[str, int]:
    """Give each seat in the event's live games to the person who now holds that player's code.

    Return the new revision of each game that changed. Nobody is given both seats of a game.
    """
    codes = select(passes.c.player, passes.c.person).where(passes.c.event == event)
    holders = {row.player: row.person for row in db.execute(codes)}
    joined = event_games.join(games).join(seats)
    live = select(event_games, seats.c.seat, seats.c.person).select_from(joined)
    live = live.where(event_games.c.event == event, ~event_games.c.recorded, games.c.live)
    rows = db.execute(live).all()
    seated, revisions = {(row.game, row.person) for row in rows}, {}
    for row in rows:
        if (holder := holders.get(row.second if row.seat else row.first)) == row.person:
            continue
        if holder and (row.game, holder) in seated:
            if holder == requester.id:
                raise IllegalError("that is your opponent's code, in a game that you are playing")
            continue
        changed = update(games).where(games.c.id == row.game).values(revision=games.c.revision + 1)
        revisions[row.game] = db.execute(changed.returning(games.c.revision)).scalar_one()
        seat = update(seats).where(seats.c.game == row.game, seats.c.seat == row.seat)
        db.execute(seat.values(person=holder))
    return revisions


def find_event_of_game(db: Connection, viewer: Person | None, game: str) -> object:
    """Return the id, name and round of a game's event, and whether the viewer plays in that event.

    An unlisted event is returned only to people who have a role in it.
    """
    theirs = select(passes.c.event).where(passes.c.person == (viewer.id if viewer else 0))
    plays = events.c.id.in_(theirs.where(passes.c.role == "player")).label("plays")
    found = select(events.c.id, events.c.name, event_games.c.round, plays).join(event_games)
    is_open = ~events.c.archived & (events.c.listed | events.c.id.in_(theirs))
    return db.execute(found.where(event_games.c.game == game, is_open)).first()
