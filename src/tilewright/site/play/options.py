"""The robots, rule sets, word lists and tile sets that a new game can use."""

from tilewright.engine.levels import LEVELS
from tilewright.game.rule_descriptions import CHALLENGE_DESCRIPTIONS
from tilewright.game.rules import Rules, all_rule_sets
from tilewright.site.core import word_lists
from tilewright.site.play.schemas import GameOptions, RobotLevelView, RulesBase, RuleSetView
from tilewright.tiles.catalogue import tile_sets

_LEVELS = {
    "beginner": "Plays only everyday words",
    "casual": "Everyday words, and some rare ones",
    "club": "Knows most short words, and saves good tiles",
    "greedy": "Every word, always the top score",
    "static": "Every word, but does not plan ahead",
    "network": "Every word, and knows when to open or close the board",
    "expert": "Sees the board, and plans the end of the game",
    "champion": "Sees the board, and plans every move",
}
_TITLES = {"uk": "United Kingdom", "box": "Box rules", "high-score": "High score"}


def rule_set_title(name: str) -> str:
    return _TITLES.get(name, name.replace("-", " ").title())


def list_robot_levels() -> list[RobotLevelView]:
    return [RobotLevelView(name=name, about=_LEVELS[name]) for name in LEVELS]


def list_game_options() -> GameOptions:
    return GameOptions(
        levels=list_robot_levels(),
        rule_sets=[_rule_set_view(*pair) for pair in all_rule_sets().items()],
        challenge_rules=CHALLENGE_DESCRIPTIONS,
        word_lists=word_lists.list_installed(),
        tile_sets=list(tile_sets()),
    )


def _rule_set_view(name: str, rules: Rules) -> RuleSetView:
    settings = {field: getattr(rules, field) for field in RulesBase.model_fields}
    labels = {"name": name, "title": rule_set_title(name), "about": rules.about}
    return RuleSetView.model_validate(settings | labels)
