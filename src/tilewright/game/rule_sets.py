"""Finds and reads named rule sets: the built-in ones, the user's own, and any TOML file."""

import logging
import os
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tilewright.errors import MalformedError, error_source, unknown_name
from tilewright.files.disk import MEGABYTE, FilePath
from tilewright.files.documents import parse_toml, require_type
from tilewright.files.folders import data_folder
from tilewright.files.text import read_text
from tilewright.tiles.catalogue import is_file_name, load_layout, load_tile_set

DEFAULT_RULES = "north-america"
_MAX_BASE_DEPTH = 10
_log = logging.getLogger("tilewright")
_ALIASES = {
    "united-kingdom": "uk",
    "usa": "united-states",
    "us": "united-states",
    "uae": "united-arab-emirates",
    "wsc": "world-championship",
}


@dataclass(frozen=True)
class RuleLayer:
    """The settings that one rule set changes, with the file that they came from, if any."""

    settings: dict[str, Any]
    path: Path | None = None
    text: str = ""

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path()

    def resolve(self, key: str) -> object:
        """Return a setting's value, loading any tile set or board that it names."""
        value = self.settings[key]
        if key in ("tiles", "board") and isinstance(value, str | os.PathLike):
            place = self.folder / value if is_file_name(value) else value
            return load_tile_set(place) if key == "tiles" else load_layout(place)
        is_choice = isinstance(value, str) and key not in ("name", "about", "word_list")
        return _normalise_name(value) if is_choice else value

    def error_source(self, key: str) -> AbstractContextManager[None]:
        """Return a context in which errors name this file and the line of the setting `key`."""
        pattern = rf"(?im)^[ \t]*\[?{re.escape(key).replace('_', '[-_]')}[ \t]*[=.\]]"
        found = re.search(pattern, self.text) if self.text else None
        line = self.text.count("\n", 0, found.start()) + 1 if found else None
        return error_source(str(self.path) if self.path else None, line)


def rules_folder() -> Path:
    return data_folder() / "rules"


def built_in_names() -> list[str]:
    return list(_built_in())


def rule_set_names() -> list[str]:
    return list(dict.fromkeys([*_built_in(), *_user_files()]))


def load_layers(name: FilePath, folder: Path, depth: int = 0) -> list[RuleLayer]:
    """Return the settings of each rule set in a `based_on` chain, ending with this set's own."""
    if depth > _MAX_BASE_DEPTH:
        raise MalformedError(f"rule sets are based on each other in a circle, or {depth} deep")
    key, user_files = _normalise_name(os.fspath(name)), _user_files()
    if key in _built_in():
        if not depth and key in user_files:
            _log.warning(f"{user_files[key]} is not used: a built-in rule set has its name.")
        layer = RuleLayer({"name": key, "about": "", **_built_in()[key]})
    elif key in user_files or is_file_name(name) or os.path.isfile(folder / name):
        layer = _read_layer(user_files.get(key) or folder / name)
    else:
        raise unknown_name("rule set", str(name), rule_set_names(), "See `tilewright rules`.")
    if key == DEFAULT_RULES:
        return [layer]
    with layer.error_source("based_on"):
        base = require_type(layer.settings.pop("based_on", DEFAULT_RULES), str, "based_on")
        return [*load_layers(base, layer.folder, depth + 1), layer]


def _read_layer(path: Path) -> RuleLayer:
    with error_source(str(path)):
        text = read_text(path, MEGABYTE, "a rule set")
        if not (table := parse_toml(text)):
            raise MalformedError("this rule set is empty")
    settings = {_normalise_name(key).replace("-", "_"): value for key, value in table.items()}
    return RuleLayer({"name": path.stem, "about": "", **settings}, path, text)


def _normalise_name(name: str) -> str:
    key = re.sub(r"[\s_]+", "-", name.strip().lower())
    return _ALIASES.get(key, key)


def _user_files() -> dict[str, Path]:
    return {_normalise_name(path.stem): path for path in sorted(rules_folder().glob("*.toml"))}


@cache
def _built_in() -> dict[str, Any]:
    return parse_toml((Path(__file__).parent / "data" / "rules.toml").read_text("utf-8"))
