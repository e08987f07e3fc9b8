"""Turns a new game's settings (its terms) into rules and a word list, and checks who may play."""

from dataclasses import replace
from functools import lru_cache

from tilewright.errors import InputError, unknown_name
from tilewright.game.rule_sets import built_in_names, rule_set_names
from tilewright.game.rules import Rules
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core import word_lists
from tilewright.site.core.people import Person
from tilewright.site.play.schemas import BoardName, GameTerms
from tilewright.site.workshop.designs import Design
from tilewright.tiles.catalogue import layouts, tile_sets
from tilewright.tiles.tileset import RACK_SIZE


def load_rules(name: str, board: BoardName | None, lexicon: Lexicon) -> Rules:
    """Load a rule set by name, with the tiles that suit the word list and the board."""
    if name in built_in_names():
        return _built_in_rules(name, board, lexicon)
    if name not in rule_set_names():
        raise unknown_name("rule set", name, rule_set_names(), "")
    return _read_rules(name, board, lexicon)


def _read_rules(name: str, board: BoardName | None, lexicon: Lexicon) -> Rules:
    rules = Rules.load(name)._with_lexicon_tiles(lexicon._tiles)
    if board == "super" and rules.tiles == tile_sets()["english"]:
        rules = replace(rules, tiles=tile_sets()["super"])
    return replace(rules, board=layouts()[board]) if board else rules


_built_in_rules = lru_cache(maxsize=64)(_read_rules)  # the owner's rule files are read afresh


def resolve_terms(terms: GameTerms, design: Design | None = None) -> tuple[Rules, Lexicon]:
    """Return the rules and word list for a new game. `design` is its custom board, if any."""
    if terms.design and not design:
        raise InputError("a design from the workshop cannot be used here")
    lexicon = word_lists.load_by_name(terms.word_list or (design.word_list if design else None))
    settings = {"challenge", "minutes", "increment", "overtime_limit"}
    changes = terms.model_dump(include=settings, exclude_none=True)
    if terms.days:
        changes |= {"days": terms.days, "minutes": terms.bank * 24 * 60}
        changes |= {"increment": 0, "overtime_limit": 0}
    elif terms.bank:
        raise InputError("a bank of days goes with days for each move")
    rules = load_rules(terms.rule_set, terms.board, lexicon)._with_settings(changes)
    if terms.players > 2:  # each player gets as many scoreless turns as in a game for two
        rules = replace(rules, scoreless_turns=min(rules.scoreless_turns * terms.players // 2, 100))
    rules = design.apply_to(rules, lexicon) if design else rules
    if rules.tiles.size < RACK_SIZE * terms.players:
        raise InputError(f"{rules.tiles.size} tiles are too few for {terms.players} racks")
    return rules, lexicon


def check_may_play(person: Person, terms: GameTerms) -> None:
    if terms.rated and person.kind == "guest":
        raise InputError("a rated game needs an account. Make one, and your games come with you")
    if terms.rated and (terms.players > 2 or terms.design):
        raise InputError("only games for two, on a usual board, are rated")
    if terms.rated and terms.first != "random":
        raise InputError("in a rated game, who goes first is left to chance")
