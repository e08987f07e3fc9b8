"""Loads and saves the database rows of a rating list's people and their links to players."""

import datetime
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Row, Table, bindparam, delete, insert, select, update

from tilewright.rating.people import People, PlayerLink, RatedPerson, RatingListing
from tilewright.rating.period import RatingRecord
from tilewright.site.ratings.tables import rated_people, rated_players, rating_lists


def load_people(db: Connection, id: str) -> People:
    starts = db.execute(select(rating_lists.c.start).where(rating_lists.c.id == id)).scalar_one()
    persons = db.execute(select(rated_people).filter_by(list=id).order_by(rated_people.c.id))
    people = [_decode_person(row, starts.get(str(row.id))) for row in persons]
    links = db.execute(select(rated_players).filter_by(list=id))
    return People(people, {(event, player): PlayerLink(*link) for _, event, player, *link in links})


def save_people(db: Connection, id: str, old: People, new: People) -> None:
    """Write only the rows that differ between the old and the new people."""
    gone, added = _differences(old.persons, new.persons)
    rows = [_row(new.persons[x], list=id) for x in added]
    _replace_rows(db, rated_people, [(id, person) for person in gone], rows)
    if [old.persons[x].start for x in gone] != [new.persons[x].start for x in added]:
        start = {str(x.id): _encode_listing(x.start) for x in new.persons.values() if x.start}
        db.execute(update(rating_lists).where(rating_lists.c.id == id).values(start=start))
    gone, added = _differences(old.links, new.links)
    rows = [_row(new.links[x], list=id, event=x[0], player=x[1]) for x in added]
    _replace_rows(db, rated_players, [(id, *key) for key in gone], rows)


def _differences(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> tuple[list[Any], list[Any]]:
    """Return the keys of the rows to delete, and of those to insert. A changed row is in both."""
    gone = [key for key, value in old.items() if new.get(key) != value]
    return gone, [key for key, value in new.items() if old.get(key) != value]


def _row(item: RatedPerson | PlayerLink, **keys: object) -> dict[str, object]:
    return keys | {name: getattr(item, name) for name in item.__slots__ if name != "start"}


def _replace_rows(
    db: Connection, table: Table, gone: list[tuple[object, ...]], rows: list[dict[str, object]]
) -> None:
    if gone:
        names = [column.name for column in table.primary_key]
        each = delete(table).where(*(table.c[name] == bindparam(name) for name in names))
        db.execute(each, [dict(zip(names, key, strict=True)) for key in gone])
    if rows:
        db.execute(insert(table), rows)


def _encode_listing(start: RatingListing) -> list[object]:
    record = start.record
    last_played = record.last_played and record.last_played.isoformat()
    figures = record.rating, record.games, record.deviation
    return [start.name, start.membership, start.aliases, last_played, *figures]


def _decode_listing(stored: list[Any]) -> RatingListing:
    name, membership, aliases, last_played, rating, games, deviation = stored
    day = datetime.date.fromisoformat(last_played) if last_played else None
    record = RatingRecord(rating, games, deviation, last_played=day)
    return RatingListing(name, record, membership, tuple(aliases))


def _decode_person(row: Row[Any], start: list[Any] | None) -> RatedPerson:
    identity = row.id, row.name, row.page, row.membership, tuple(row.aliases)
    merging = tuple(row.apart_from), row.merged_into, row.merge_order, tuple(row.overrides)
    return RatedPerson(*identity, _decode_listing(start) if start else None, *merging)
