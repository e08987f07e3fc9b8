"""A club's members, results and nights as the database holds them."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from tilewright.club.book import Bingo, Change, Member, Night, Recorded, Result, Visit

KINDS = ("members", "results", "nights")


class Row(NamedTuple):
    kind: str
    key: str
    entry: str
    person: int | None


def rows_of(change: Change) -> list[Row]:
    encode, rows = json.JSONEncoder(separators=(",", ":")).encode, []
    for kind in KINDS:
        for entry in getattr(change, kind):
            usual, fields = entry._field_defaults, zip(entry._fields, entry, strict=True)
            told = {name: x for name, x in fields if name not in usual or x != usual[name]}
            person = entry.account if kind == "members" and not entry.void else None
            rows.append(Row(kind, str(entry[0]), encode(told), person))
    return rows


def change_of(rows: Iterable[tuple[str, str]]) -> Change:
    """Each row is a kind and an entry."""
    change, shared = Change(), dict[object, Any]()
    for kind, text in rows:
        entry = json.loads(text)
        for name, value in entry.items():
            if name in _PARTS:
                entry[name] = _PARTS[name](value)
            elif isinstance(value, list):
                entry[name] = tuple(value)
            elif name in ("date", "word_list", "division"):
                entry[name] = shared.setdefault(value, value)
        getattr(change, kind).append(_TYPES[kind](**entry))
    return change


_TYPES: dict[str, Any] = dict(zip(KINDS, (Member, Result, Night), strict=True))
_PARTS: dict[str, Any] = {
    "bingos": lambda listed: tuple(map(Bingo._make, listed)),
    "visits": lambda listed: tuple(map(Visit._make, listed)),
    "record": lambda one: Recorded(one[0], one[1], tuple(one[2])),
}
