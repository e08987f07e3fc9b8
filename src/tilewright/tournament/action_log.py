"""The stored form of an event: a line that names the format, then a line of JSON per action."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from tilewright.errors import MalformedError, error_source
from tilewright.files.disk import MEGABYTE
from tilewright.files.documents import parse_json
from tilewright.tournament import models
from tilewright.tournament.event import Action, Event
from tilewright.tournament.passwords import without_passwords
from tilewright.tournament.validation import check_entity, check_event

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT, VERSION = "tilewright-event", 1
MAX_LOG_BYTES, _MAX_TIMESTAMP = 400 * MEGABYTE, 32_000_000_000


@dataclass(frozen=True)
class _Entities:
    settings: tuple[models.EventSettings, ...] = ()
    divisions: tuple[models.Division, ...] = ()
    seedings: tuple[models.Seeding, ...] = ()
    players: tuple[models.EventPlayer, ...] = ()
    games: tuple[models.EventGame, ...] = ()

    @staticmethod
    def of(entities: tuple[models.Entity, ...]) -> "_Entities":
        kinds = get_args(models.Entity)  # in the same order as the fields
        groups: list[Any] = [tuple(x for x in entities if type(x) is kind) for kind in kinds]
        return _Entities(*groups)

    def all(self) -> tuple[models.Entity, ...]:
        return self.settings + self.divisions + self.seedings + self.players + self.games


@dataclass(frozen=True)
class _LogLine:
    summary: str
    who: str = ""
    when: float = 0
    undoes: int = 0
    removed: _Entities = _Entities()
    added: _Entities = _Entities()


@cache
def _line_adapter() -> "TypeAdapter[_LogLine]":
    from pydantic import TypeAdapter  # slow to import, and other formats do not need it

    return TypeAdapter(_LogLine)


def encode_action(action: Action) -> str:
    removed, added = _Entities.of(action.removed), _Entities.of(action.added)
    line = _LogLine(action.summary, action.who, action.when, action.undoes, removed, added)
    return _line_adapter().dump_json(line, exclude_defaults=True).decode()


def decode_action(text: str | bytes) -> Action:
    """Read one stored action, leaving out any passwords that an earlier version put in it."""
    from pydantic import ValidationError

    try:
        line = _line_adapter().validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part)[:30] for part in first["loc"][:6])
        raise MalformedError(f"this action is damaged: {place} {first['msg'][:80]}") from None
    if not (0 <= line.when < _MAX_TIMESTAMP and 0 <= line.undoes < 2**31):
        raise MalformedError("this action is damaged: its time or number is out of range")
    removed, added = (tuple(map(without_passwords, x.all())) for x in (line.removed, line.added))
    return Action(line.summary, removed, added, line.who, line.when, line.undoes)


def is_log(content: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in content[:80]


def encode_log(lines: Iterable[str]) -> bytes:
    head = json.dumps({"format": FORMAT, "version": VERSION})
    return "".join(f"{line}\n" for line in (head, *lines)).encode()


def read_log(content: bytes) -> tuple[Event, list[Action]]:
    """Replay an event file, and return the event with all of its actions."""
    head, *lines = content.split(b"\n")
    label = parse_json(head.decode("utf-8-sig", "replace")) if is_log(content) else None
    if not isinstance(label, dict):
        raise MalformedError("this is not an event file. `tilewright event import` makes one")
    if label.get("version") != VERSION:
        raise MalformedError("this event is from a later version of Tilewright")
    event, actions = Event(), []
    for number, line in enumerate(lines, 2):
        if line.strip():
            with error_source(line=number):
                actions.append(decode_action(line))
                for entity in actions[-1].added:
                    check_entity(entity)
                event.apply(actions[-1])
    if not actions:
        raise MalformedError("this event file is empty")
    check_event(event)
    return event, actions
