"""A rule set: everything that differs from one association or club to the next."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_keys, check_range, require_type
from tilewright.game.rule_sets import DEFAULT_RULES, RuleLayer, load_layers, rule_set_names
from tilewright.tiles.catalogue import layouts, tile_sets
from tilewright.tiles.detection import mark_assumed
from tilewright.tiles.layout import BoardLayout
from tilewright.tiles.tileset import RACK_SIZE, TileSet

MAX_PLAYERS = 4
ChallengeRule = Literal[
    "void", "single", "double", "5-a-word", "5-once", "10-once", "first-free", "triple"
]
_RANGES = {
    "scoreless_turns": (2, 100),
    "exchange_minimum": (1, 1000),
    "bingo_bonus": (0, 1000),
    "minutes": (0, 1_000_000),
    "increment": (0, 1_000_000),
    "days": (0, 365),
    "overtime_penalty": (0, 1000),
    "overtime_limit": (0, 1_000_000),
    "overdraw_spare": (0, RACK_SIZE),
}


def check_variant(name: str) -> None:
    """Refuse a record of any variant but the classic game."""
    if name.lower() not in ("classic", "classic_super", ""):
        raise MalformedError(f"the variant {quoted(name)} is not supported")


@cache
def _default_equipment() -> tuple[TileSet, BoardLayout]:
    return mark_assumed(tile_sets()["english"]), mark_assumed(layouts()["standard"])


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A rule set. The defaults are North American; docs/reference/rules.md lists them."""

    name: str = field(default=DEFAULT_RULES, compare=False)
    about: str = field(default="", compare=False)
    word_list: str = field(default="", compare=False)
    challenge: ChallengeRule = "double"
    challenge_points: Literal["added", "deducted"] = "added"
    going_out: Literal["double", "add-and-deduct"] = "double"
    scoreless_turns: int = 6
    exchange_in_run: Literal["counts", "ignored", "resets"] = "counts"
    exchange_minimum: int = 7
    bingo_bonus: int = 50
    ties: Literal["stand", "lead-before-racks"] = "stand"
    aim: Literal["win", "high-score"] = "win"
    minutes: int = 25
    increment: int = 0
    days: int = 0
    overtime_penalty: int = 10
    overtime_limit: int = 10
    overdraw_spare: int = 2
    tiles: TileSet = field(default_factory=lambda: _default_equipment()[0], repr=False)
    board: BoardLayout = field(default_factory=lambda: _default_equipment()[1], repr=False)

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, value = setting.name, getattr(self, setting.name)
            if choices := get_args(setting.type):
                if value not in choices:
                    listed = ", ".join(choices)
                    raise MalformedError(f"{name} cannot be {quoted(value)}. Use: {listed}")
            elif name in _RANGES:
                check_range(require_type(value, int, name), *_RANGES[name], name)
            elif setting.type is str:
                require_type(value, str, name)
        if not isinstance(self.tiles, TileSet) or not isinstance(self.board, BoardLayout):
            raise TypeError("tiles takes a TileSet and board a BoardLayout; Rules.load takes names")

    @staticmethod
    def load(name: FilePath = DEFAULT_RULES, **changes: str | int | FilePath) -> "Rules":
        """Load a rule set by name or from a TOML file, and apply any `changes` to its settings."""
        rules = Rules()
        for layer in (*load_layers(name, Path()), RuleLayer(changes)):
            for key in layer.settings:
                with layer.error_source(key):
                    change = {key: layer.resolve(key)}
                    if change.get("board") == layouts()["super"] and rules.tiles.assumed:
                        change["tiles"] = tile_sets()["super"]
                    rules = rules._with_settings(change)
        return rules

    @property
    def _timed(self) -> bool:
        return bool(self.minutes or self.days)

    def _with_lexicon_tiles(self, tiles: TileSet) -> "Rules":
        """Return these rules with a word list's tile set, unless the user chose the tiles."""
        return replace(self, tiles=mark_assumed(tiles)) if self.tiles.assumed else self

    def _scoreless_after_exchange(self, scoreless: int) -> int:
        return {"counts": scoreless + 1, "ignored": scoreless, "resets": 0}[self.exchange_in_run]

    def _to_dict(self) -> dict[str, Any]:
        table = {setting.name: getattr(self, setting.name) for setting in fields(self)}
        return table | {"tiles": self.tiles.to_dict(), "board": self.board.to_dict()}

    def _with_settings(self, table: Mapping[str, Any]) -> "Rules":
        """Return these rules with some settings changed. Tiles and board may be dicts."""
        check_keys(table, [setting.name for setting in fields(self)])
        settings = dict(table)
        if not isinstance(tiles := settings.get("tiles", self.tiles), TileSet):
            settings["tiles"] = TileSet.from_dict(require_type(tiles, dict, "tiles"))
        if not isinstance(board := settings.get("board", self.board), BoardLayout):
            settings["board"] = BoardLayout.from_dict(require_type(board, dict, "board"))
        return replace(self, **settings)


def all_rule_sets() -> dict[str, Rules]:
    """Load every named rule set. A user's file that cannot be read is skipped with a notice."""
    found = {}
    for name in rule_set_names():
        try:
            found[name] = Rules.load(name)
        except InputError as error:
            logging.getLogger("tilewright").warning(str(error))
    return found


def has_own_equipment(rules: Rules) -> bool:
    """Say whether the rules use a custom tile set or board, and not only built-in ones."""
    return rules.board not in layouts().values() or rules.tiles not in tile_sets().values()


def coerce_rules(rules: Rules | FilePath | None) -> Rules | None:
    """Return a `Rules`, given one, its name or its file. Return None for None."""
    return rules if isinstance(rules, Rules) else Rules.load(rules) if rules else None
