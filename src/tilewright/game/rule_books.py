"""The named rule sets: those that ship, the user's own, and any TOML file."""

import logging
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tilewright.errors import InputError, MalformedError, error_source, unknown_name
from tilewright.files.disk import MEGABYTE, FilePath
from tilewright.files.documents import parse_toml, require_type
from tilewright.files.folders import data_folder
from tilewright.files.text import read_text
from tilewright.game.rules import DEFAULT_RULES, Rules
from tilewright.tiles.catalogue import is_file_name, layouts, load_layout, load_tile_set, tile_sets

_MAX_BASE_DEPTH = 10
_log = logging.getLogger("tilewright")
_ALIASES = {
    "united-kingdom": "uk",
    "usa": "united-states",
    "us": "united-states",
    "uae": "united-arab-emirates",
    "wsc": "world-championship",
}


def rules_folder() -> Path:
    return data_folder() / "rules"


def built_in_names() -> list[str]:
    return list(_built_in())


def rule_set_names() -> list[str]:
    return list(dict.fromkeys([*_built_in(), *_user_files()]))


def all_rule_sets() -> dict[str, Rules]:
    """A file of the user's that cannot be read is left out, with a notice."""
    found = {}
    for name in rule_set_names():
        try:
            found[name] = load_rules(name, {})
        except InputError as error:
            _log.warning(str(error))
    return found


def load_rules(name: FilePath, changes: Mapping[str, Any]) -> Rules:
    return _apply(_load(name, Path(), 0), changes, Path())


def _load(name: FilePath, folder: Path, depth: int) -> Rules:
    if depth > _MAX_BASE_DEPTH:
        raise MalformedError(f"rule sets are based on each other in a circle, or {depth} deep")
    key, own_files = _normalise_name(os.fspath(name)), _user_files()
    if key in _built_in():
        if not depth and key in own_files:
            _log.warning(f"{own_files[key]} is not used: a built-in rule set has its name.")
        return _build(_built_in()[key], key, folder, depth)
    path = own_files.get(key) or folder / name
    if key not in own_files and not (is_file_name(name) or os.path.isfile(path)):
        raise unknown_name("rule set", str(name), rule_set_names(), "See `tilewright rules`.")
    with error_source(str(path)):
        text = read_text(path, MEGABYTE, "a rule set")
        try:
            table = parse_toml(text)
            if not table:
                raise MalformedError("this rule set is empty")
            return _build(table, path.stem, path.parent, depth)
        except MalformedError as error:
            if error.source is None:
                error.line = error.line or _line_of_setting(text, error.cause)
            raise


def _build(table: Mapping[str, Any], name: str, folder: Path, depth: int) -> Rules:
    settings = {"name": name, "about": ""} | {
        _normalise_name(k).replace("-", "_"): v for k, v in table.items()
    }
    base = require_type(settings.pop("based_on", DEFAULT_RULES), str, "based_on")
    own = table is _built_in()[DEFAULT_RULES]
    return _apply(Rules() if own else _load(base, folder, depth + 1), settings, folder)


def _apply(rules: Rules, table: Mapping[str, Any], folder: Path) -> Rules:
    settings = dict(table)
    for key, value in table.items():
        if key in ("tiles", "board") and isinstance(value, str | os.PathLike):
            place = folder / value if is_file_name(value) else value
            settings[key] = load_tile_set(place) if key == "tiles" else load_layout(place)
        elif isinstance(value, str) and key not in ("name", "about", "word_list"):
            settings[key] = _normalise_name(value)
    if settings.get("board") == layouts()["super"] and rules.tiles.assumed:
        settings.setdefault("tiles", tile_sets()["super"])
    return rules._with_settings(settings)


def _line_of_setting(text: str, cause: str) -> int | None:
    setting = re.escape(cause.split()[0].strip("'"))
    found = re.search(rf"^[ \t]*{setting}[ \t]*=", text, re.MULTILINE | re.IGNORECASE)
    return text.count("\n", 0, found.start()) + 1 if found else None


def _normalise_name(name: str) -> str:
    key = re.sub(r"[\s_]+", "-", name.strip().lower())
    return _ALIASES.get(key, key)


def _user_files() -> dict[str, Path]:
    return {_normalise_name(path.stem): path for path in sorted(rules_folder().glob("*.toml"))}


@cache
def _built_in() -> dict[str, Any]:
    return parse_toml((Path(__file__).parent / "data" / "rules.toml").read_text("utf-8"))
