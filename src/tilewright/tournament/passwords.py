"""Keeps passwords out of the settings and the players' fields that an event holds for tsh."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tilewright.tournament.models import Entity, EventPlayer, EventSettings

_SECRET_NAME = re.compile(
    r"passw(?:or)?d|passphrase|secret|token|(?:api|access|private)_?key|(?<![a-z])(?:pass|pwd?)(?![a-z])",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:config\s++)?(\w*+)")
# The password of an address such as ftp://user:password@host, or of a bare user:password@host.
_IN_ADDRESS = re.compile(r"""((?:://|= ')(?!mailto:)[^\s/:@'"]++):[^\s/'"]*@""")


def is_secret(name: str) -> bool:
    """Say whether a setting or field of this name holds a password, a token or a key."""
    return _SECRET_NAME.search(name) is not None


def lines_without_passwords(lines: Iterable[str]) -> tuple[str, ...]:
    """Drop the settings or fields that are secret, and take the password out of any address."""
    named = ((line, found[1]) for line in lines if (found := _NAME.match(line)))
    return tuple(_IN_ADDRESS.sub(r"\1@", line) for line, name in named if not is_secret(name))


def without_passwords(entity: Entity) -> Entity:
    """Return an entity without any passwords, which version 0.1.0 stored when it imported one."""
    if isinstance(entity, EventSettings) and entity.tsh_lines:
        return replace(entity, tsh_lines=lines_without_passwords(entity.tsh_lines))
    if isinstance(entity, EventPlayer) and entity.tags:
        return replace(entity, tags=lines_without_passwords(entity.tags))
    return entity


def safe_to_show(line: str) -> str:
    """Return a line of a file for use in a message, cut short before any password."""
    found = _SECRET_NAME.search(line)
    return f"{line[: found.end()]}..." if found else _IN_ADDRESS.sub(r"\1@", line)
