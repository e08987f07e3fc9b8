"""What a game can be played with on this site."""

from tilewright.engine.levels import LEVELS
from tilewright.game.rule_descriptions import CHALLENGE_DESCRIPTIONS
from tilewright.game.rules import ChallengeRule, all_rule_sets
from tilewright.site.core import word_lists
from tilewright.site.core.schemas import View
from tilewright.tiles.catalogue import tile_sets

_LEVELS = {
    "beginner": "Plays only everyday words",
    "casual": "Everyday words, and some rare ones",
    "club": "Knows most short words, and saves good tiles",
    "greedy": "Every word, always the top score",
    "static": "Every word, but does not plan ahead",
    "expert": "Every word, and plans its last moves",
    "champion": "Every word, and plans every move",
}
_TITLES = {"uk": "United Kingdom", "box": "Box rules", "high-score": "High score"}


class Level(View):
    name: str
    about: str


class RuleSet(View):
    name: str
    title: str
    about: str
    challenge: ChallengeRule
    minutes: int
    increment: int
    overtime_limit: int


class Choices(View):
    levels: list[Level]
    rule_sets: list[RuleSet]
    challenge_rules: dict[str, str]
    word_lists: list[word_lists.WordListView]
    tile_sets: list[str]


def title_of(rule_set: str) -> str:
    return _TITLES.get(rule_set, rule_set.replace("-", " ").title())


def levels() -> list[Level]:
    return [Level(name=name, about=_LEVELS[name]) for name in LEVELS]


def choices() -> Choices:
    return Choices(
        levels=levels(),
        rule_sets=[
            RuleSet(
                name=name,
                title=title_of(name),
                about=rules.about,
                challenge=rules.challenge,
                minutes=rules.minutes,
                increment=rules.increment,
                overtime_limit=rules.overtime_limit,
            )
            for name, rules in all_rule_sets().items()
        ],
        challenge_rules=CHALLENGE_DESCRIPTIONS,
        word_lists=word_lists.list_installed(),
        tile_sets=list(tile_sets()),
    )
