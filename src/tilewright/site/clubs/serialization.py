"""A club's members, results, nights and imports as the database holds them."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from tilewright.club.models import (
    AttachedRecord,
    Attendance,
    Bingo,
    ClubChange,
    ClubImport,
    ClubMember,
    ClubNight,
    ClubResult,
    ClubState,
)

KINDS = ("members", "results", "nights", "imports")
_Entry = ClubMember | ClubResult | ClubNight | ClubImport


class Row(NamedTuple):
    kind: str
    key: str
    entry: str
    person: int | None


def serialize_change(change: ClubChange, after: ClubState) -> list[Row]:
    encode = json.JSONEncoder(separators=(",", ":")).encode
    return [
        Row(kind, str(entry[0]), encode(_fields_of(entry)), _account(entry, after))
        for kind in KINDS
        for entry in getattr(change, kind)
    ]


def deserialize_change(rows: Iterable[tuple[str, str]]) -> ClubChange:
    """Each row is a kind and an entry."""
    change, shared = ClubChange(), dict[object, Any]()
    for kind, text in rows:
        getattr(change, kind).append(_entry_of(_TYPES[kind], json.loads(text), shared))
    return change


def _account(entry: object, book: ClubState) -> int | None:
    """Return a member's account, unless a merge has set it aside for another."""
    if isinstance(entry, ClubMember) and entry.account and not entry.void:
        return entry.account if book.member(entry.id).account == entry.account else None
    return None


def _fields_of(entry: _Entry) -> dict[str, Any]:
    usual, fields = entry._field_defaults, zip(entry._fields, entry, strict=True)
    told: dict[str, Any] = {name: x for name, x in fields if name not in usual or x != usual[name]}
    if isinstance(entry, ClubResult) and entry.replaced:
        told["replaced"] = [(batch, _fields_of(earlier)) for batch, earlier in entry.replaced]
    return told


def _entry_of(kind: type[_Entry], fields: dict[str, Any], shared: dict[object, Any]) -> _Entry:
    for name, value in fields.items():
        if name in _PARTS:
            fields[name] = _PARTS[name](value)
        elif isinstance(value, list):
            fields[name] = tuple(map(tuple, value) if isinstance(value[0], list) else value)
        elif name in ("date", "word_list", "division"):
            fields[name] = shared.setdefault(value, value)
    return kind(**fields)


_TYPES: dict[str, Any] = dict(
    zip(KINDS, (ClubMember, ClubResult, ClubNight, ClubImport), strict=True)
)
_PARTS: dict[str, Any] = {
    "bingos": lambda listed: tuple([Bingo(*one) for one in listed]),
    "visits": lambda listed: tuple(map(Attendance._make, listed)),
    "record": lambda one: AttachedRecord(one[0], one[1], tuple(one[2]), *one[3:]),
    "replaced": lambda listed: tuple((n, _entry_of(ClubResult, x, {})) for n, x in listed),
}
