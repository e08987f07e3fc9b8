"""What a game is to be played under."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from tilewright.errors import InputError, unknown_name
from tilewright.game.rule_books import built_in_names, rule_set_names
from tilewright.game.rules import DEFAULT_RULES, ChallengeRule, Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.services import word_lists
from tilewright.services.accounts.people import Person
from tilewright.services.shapes import Asked, Label
from tilewright.tiles.catalogue import layouts, tile_sets

BoardName = Literal["standard", "super"]


class Terms(Asked):
    """Whatever is left out is as the rule set has it."""

    rules: Annotated[Label, Field(description="A name from /api/choices.")] = DEFAULT_RULES
    word_list: Annotated[Label | None, Field(description="The site's default if null.")] = None
    challenge: ChallengeRule | None = None
    board: BoardName | None = None
    minutes: Annotated[int | None, Field(ge=0, le=600, description="0 for no clock.")] = None
    increment: Annotated[int | None, Field(ge=0, le=600, description="Seconds a turn.")] = None
    overtime_limit: Annotated[int | None, Field(ge=0, le=60, description="Minutes.")] = None
    rated: bool = False
    first: Literal["random", "me", "opponent"] = "random"


def named_rules(name: str, board: BoardName | None, lexicon: Lexicon) -> Rules:
    if name in built_in_names():
        return _built_in_rules(name, board, lexicon)
    if name not in rule_set_names():
        raise unknown_name("rule set", name, rule_set_names(), "")
    return _equipped(name, board, lexicon)


def _equipped(name: str, board: BoardName | None, lexicon: Lexicon) -> Rules:
    rules = Rules.load(name)._for_words(lexicon._tiles)
    if board == "super" and rules.tiles == tile_sets()["english"]:
        rules = replace(rules, tiles=tile_sets()["super"])
    return replace(rules, board=layouts()[board]) if board else rules


_built_in_rules = lru_cache(maxsize=64)(_equipped)  # the owner's own files may change


def settle(terms: Terms) -> tuple[Rules, Lexicon]:
    lexicon = word_lists.named(terms.word_list)
    changes = terms.model_dump(
        include={"challenge", "minutes", "increment", "overtime_limit"}, exclude_none=True
    )
    return named_rules(terms.rules, terms.board, lexicon).changed(changes), lexicon


def check_may_play(person: Person, terms: Terms) -> None:
    if terms.rated and person.kind == "guest":
        raise InputError("a rated game needs an account. Make one, and your games come with you")
    if terms.rated and terms.first != "random":
        raise InputError("in a rated game, who goes first is left to chance")
