"""What a game is to be played under."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from tilewright.errors import InputError, unknown_name
from tilewright.game.rule_sets import DEFAULT_RULES, built_in_names, rule_set_names
from tilewright.game.rules import MAX_PLAYERS, ChallengeRule, Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core import word_lists
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Id, Label, RequestModel
from tilewright.site.workshop.designs import Design
from tilewright.tiles.catalogue import layouts, tile_sets
from tilewright.tiles.tileset import RACK_SIZE

BoardName = Literal["standard", "super"]


class Terms(RequestModel):
    """Whatever is left out is as the rule set has it."""

    rules: Annotated[
        Label | None,
        Field(description="From /api/choices. If null, north-america for two, and box for more."),
    ] = None
    players: Annotated[int, Field(ge=2, le=MAX_PLAYERS)] = 2
    design: Annotated[Id | None, Field(description="A board and tiles from the workshop.")] = None
    word_list: Annotated[Label | None, Field(description="The site's default if null.")] = None
    challenge: ChallengeRule | None = None
    board: BoardName | None = None
    minutes: Annotated[int | None, Field(ge=0, le=600, description="0 for no clock.")] = None
    increment: Annotated[int | None, Field(ge=0, le=600, description="Seconds a turn.")] = None
    overtime_limit: Annotated[int | None, Field(ge=0, le=60, description="Minutes.")] = None
    days: Annotated[int | None, Field(ge=1, le=30, description="A move, in place of a clock.")] = (
        None
    )
    bank: Annotated[int, Field(ge=0, le=60, description="More days, for the whole game.")] = 0
    rated: bool = False
    first: Literal["random", "me", "opponent"] = "random"

    @property
    def rule_set(self) -> str:
        return self.rules or (DEFAULT_RULES if self.players == 2 else "box")


def named_rules(name: str, board: BoardName | None, lexicon: Lexicon) -> Rules:
    if name in built_in_names():
        return _built_in_rules(name, board, lexicon)
    if name not in rule_set_names():
        raise unknown_name("rule set", name, rule_set_names(), "")
    return _equipped(name, board, lexicon)


def _equipped(name: str, board: BoardName | None, lexicon: Lexicon) -> Rules:
    rules = Rules.load(name)._with_lexicon_tiles(lexicon._tiles)
    if board == "super" and rules.tiles == tile_sets()["english"]:
        rules = replace(rules, tiles=tile_sets()["super"])
    return replace(rules, board=layouts()[board]) if board else rules


_built_in_rules = lru_cache(maxsize=64)(_equipped)  # the owner's own files may change


def settle(terms: Terms, design: Design | None = None) -> tuple[Rules, Lexicon]:
    """`design` is the one that the terms name."""
    if terms.design and not design:
        raise InputError("a design from the workshop cannot be used here")
    lexicon = word_lists.load_by_name(terms.word_list or (design.word_list if design else None))
    changes = terms.model_dump(
        include={"challenge", "minutes", "increment", "overtime_limit"}, exclude_none=True
    )
    if terms.days:
        changes |= {"days": terms.days, "minutes": terms.bank * 24 * 60}
        changes |= {"increment": 0, "overtime_limit": 0}
    elif terms.bank:
        raise InputError("a bank of days goes with days for each move")
    rules = named_rules(terms.rule_set, terms.board, lexicon)._with_settings(changes)
    if terms.players > 2:  # so that each has as many chances as among two
        rules = replace(rules, scoreless_turns=min(rules.scoreless_turns * terms.players // 2, 100))
    rules = design.equip(rules, lexicon) if design else rules
    if rules.tiles.size < RACK_SIZE * terms.players:
        raise InputError(
            f"{rules.tiles.size} tiles are too few to give {terms.players} a rack each"
        )
    return rules, lexicon


def check_may_play(person: Person, terms: Terms) -> None:
    if terms.rated and person.kind == "guest":
        raise InputError("a rated game needs an account. Make one, and your games come with you")
    if terms.rated and (terms.players > 2 or terms.design):
        raise InputError("only games for two, on a usual board, are rated")
    if terms.rated and terms.first != "random":
        raise InputError("in a rated game, who goes first is left to chance")
