"""Reads and writes TOML and JSON documents, with errors that a user can act on.

Nearly every command reads a rule set and a tile set through these checks. They do not use Pydantic,
since loading it would make a quick command take half as long again.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from tilewright.errors import MalformedError, quoted

T = TypeVar("T")
_TYPE_NAMES = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r" \(at line (\d+), column \d+\)", str(error))
        cause = str(error).replace(found[0], "") if found else str(error)
        line = int(found[1]) if found else None
        raise MalformedError(f"this is not valid TOML: {cause[:100]}", line=line) from None
    except (RecursionError, ValueError):
        raise MalformedError("this TOML is nested too deeply, or holds a huge number") from None


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise MalformedError(f"this is not valid JSON: {error.msg}", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise MalformedError("this JSON is nested too deeply, or holds a huge number") from None


def require_type(value: object, kind: type[T], name: str) -> T:
    """Return `value` if it is of this type. Otherwise raise an error that calls it `name`."""
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        found = "is missing" if value is None else f"is {quoted(value)}"
        bare = ", without quotes" if isinstance(value, str) and kind in (int, bool) else ""
        raise MalformedError(f"{name} {found}, but must be {_TYPE_NAMES[kind]}{bare}")
    return value


def require_list(value: object, kind: type[T], name: str) -> tuple[T, ...]:
    items = require_type(value, list, name)
    return tuple(require_type(item, kind, f"an item of {name}") for item in items)


def check_keys(table: Mapping[str, object], known: Iterable[str]) -> None:
    """Refuse a table that has a key outside `known`, which is usually a misspelt setting."""
    if unknown := [key for key in table if key not in known]:
        settings = ", ".join(known)
        raise MalformedError(f"{quoted(unknown[0])} is not a setting. The settings are: {settings}")


def check_range(value: float, least: int, most: int, name: str) -> None:
    if not least <= value <= most:
        raise MalformedError(f"{name} must be from {least:,} to {most:,}, not {quoted(value)}")


def format_toml(table: Mapping[str, Any]) -> str:
    """Write a table as TOML. It is all ASCII, so that any terminal can print it unchanged."""
    import tomli_w  # nearly every command loads this module, and few write TOML

    return re.sub(r"[^\0-~]", lambda c: f"\\U{ord(c[0]):08X}", tomli_w.dumps(table)).rstrip()
