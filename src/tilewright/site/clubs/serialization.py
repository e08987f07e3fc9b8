"""Converts a club's members, results, nights and imports to and from rows of JSON."""

import json
from collections.abc import Iterable
from typing import Any

from tilewright.club import models
from tilewright.club.models import ClubChange, ClubMember, ClubResult, ClubState

_Entry = ClubMember | ClubResult | models.ClubNight | models.ClubImport
KINDS: dict[str, type[_Entry]] = {
    "members": ClubMember,
    "results": ClubResult,
    "nights": models.ClubNight,
    "imports": models.ClubImport,
}


def serialize_change(change: ClubChange, after: ClubState) -> list[dict[str, Any]]:
    """Return the rows of `club_entries` for a change. `after` is the state with it applied."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    return [
        {"kind": kind, "key": str(x[0]), "entry": encode(_fields(x)), "person": _account(x, after)}
        for kind in KINDS
        for x in getattr(change, kind)
    ]


def deserialize_change(rows: Iterable[tuple[str, str]]) -> ClubChange:
    """Rebuild a change from the `kind` and `entry` columns of its rows."""
    change, shared = ClubChange(), dict[object, Any]()
    for kind, text in rows:
        getattr(change, kind).append(_entry_of(KINDS[kind], json.loads(text), shared))
    return change


def _account(entry: object, state: ClubState) -> int | None:
    """Return a member's account id, or None if a merge kept the other member's account instead."""
    if isinstance(entry, ClubMember) and entry.account and not entry.void:
        return entry.account if state.member(entry.id).account == entry.account else None
    return None


def _fields(entry: _Entry) -> dict[str, Any]:
    """Return a record's fields by name, leaving out those that have their default values."""
    defaults, fields = entry._field_defaults, zip(entry._fields, entry, strict=True)
    stored: dict[str, Any] = {
        name: x for name, x in fields if name not in defaults or x != defaults[name]
    }
    if isinstance(entry, ClubResult) and entry.replaced:
        stored["replaced"] = [(batch, _fields(earlier)) for batch, earlier in entry.replaced]
    return stored


def _entry_of(kind: type[_Entry], fields: dict[str, Any], shared: dict[object, Any]) -> _Entry:
    for name, value in fields.items():
        if name in _NESTED_FIELDS:
            fields[name] = _NESTED_FIELDS[name](value)
        elif isinstance(value, list):
            fields[name] = tuple(map(tuple, value) if isinstance(value[0], list) else value)
        elif name in ("date", "word_list", "division"):
            fields[name] = shared.setdefault(value, value)
    return kind(**fields)


_NESTED_FIELDS: dict[str, Any] = {
    "bingos": lambda listed: tuple([models.Bingo(*bingo) for bingo in listed]),
    "visits": lambda listed: tuple(map(models.Attendance._make, listed)),
    "record": lambda x: models.AttachedRecord(x[0], x[1], tuple(x[2]), *x[3:]),
    "replaced": lambda listed: tuple((n, _entry_of(ClubResult, x, {})) for n, x in listed),
}
