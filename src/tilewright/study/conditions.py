"""Every condition of a search: how it is written, and which words it lets through."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.errors import MalformedError, quoted
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.recipes import spelled
from tilewright.lexicon.typed import split_words
from tilewright.study.groups import members_of
from tilewright.study.index import Mask, WordIndex
from tilewright.study.index_tables import Ids, without_ends
from tilewright.study.letters import codes_of
from tilewright.study.meanings import Meanings
from tilewright.study.patterns import Pattern
from tilewright.study.playability import Playability
from tilewright.study.probability import MOST_BLANKS
from tilewright.study.query import Term, range_of

Test = Callable[[Ids], Mask]
Takes = Literal["pattern", "range", "letters", "share", "lexicon", "list", "group", "order", "text"]
COLUMN, SCAN, SLOW, LIMIT = range(4)  # the order in which conditions are tried


@dataclass(frozen=True)
class Sources:
    """Where a search finds what its conditions name."""

    lexicon: Callable[[str], Lexicon]
    saved_list: Callable[[str], Iterable[str]]
    playability: Callable[[WordIndex], Playability]


class Condition(NamedTuple):
    label: str
    takes: Takes
    example: str
    meaning: str  # of the example
    stage: int
    build: Callable[[WordIndex, Sources, Term], Test]


class Order(NamedTuple):
    least: int
    most: int
    blanks: int
    lax: bool


def order_of(term: Term) -> Order:
    """A range, and after commas perhaps `lax` and `blanks=1`."""
    span, *settings = re.split(r",(?=\s*[^\d\s])", term.value.lower())
    blanks, lax = MOST_BLANKS, False
    for setting in map(str.strip, settings):
        if setting == "lax" and term.name != "ways":
            lax = True
        elif re.fullmatch("blanks?[=:][012]", setting) and "playability" not in term.name:
            blanks = int(setting[-1])
        else:
            allowed = "only lax" if "playability" in term.name else "lax, or blanks=0, 1 or 2"
            allowed = allowed.removeprefix("lax, or ") if term.name == "ways" else allowed
            raise MalformedError(f"{quoted(setting)} cannot follow the range. It takes {allowed}")
    return Order(*range_of(span, alone_is_top=term.name != "ways"), blanks, lax)


def _within(values: NDArray[Any], least: int, most: int) -> Mask:
    return (values >= least) & (values <= most)


def _matching(way: Callable[[Pattern, WordIndex, Ids], Mask]) -> Callable[..., Test]:
    return lambda index, _, term: partial(way, Pattern.read(term.value, index.alphabet), index)


def _ranged(column: str) -> Callable[..., Test]:
    return lambda index, _, term: _within(getattr(index, column), *range_of(term.value)).take


def _includes(index: WordIndex, _: Sources, term: Term) -> Test:
    """Negated, it excludes each of the letters, and not only their all being there."""
    codes = codes_of(term.value, index.alphabet)
    if not term.negated:
        return lambda among: index.covered(among, codes) == len(codes)
    counts = Counter(codes)
    single = bytes(code for code, times in counts.items() if times == 1)

    def has_any(among: Ids) -> Mask:
        mask = index.covered(among, single) > 0
        for code, times in counts.items():
            if times > 1:
                mask[~mask] = index.covered(among[~mask], bytes([code]) * times) == times
        return mask

    return has_any


def _consists(index: WordIndex, _: Sources, term: Term) -> Test:
    letters, _comma, span = term.value.replace(":", ",").partition(",")
    least, most = range_of(span) if span else (100, 100)
    held = bytes(set(codes_of(letters, index.alphabet))) * index.longest

    def test(among: Ids) -> Mask:
        share = 100 * index.covered(among, held).astype(np.uint16) // index.lengths.take(among)
        return _within(share, least, most)

    return test


def _takes(index: WordIndex, _: Sources, term: Term) -> Test:
    codes, at_front = codes_of(term.value, index.alphabet), term.name == "takes-prefix"
    if len(codes) == 1:
        hooks = index.front_hooks if at_front else index.back_hooks
        return lambda among: hooks.take(among) >> np.uint64(codes[0]) & np.uint64(1) != 0
    places = tuple(frozenset([code]) for code in codes)
    ends = Pattern(places, frozenset([len(codes) * at_front]), len(index.alphabet.letters))
    longer = index.rows[ends.matches(index, index.every)]
    if not len(longer):
        return index.mask_of(index.every[:0]).take
    ids = index.ids_of(without_ends(longer, len(codes) * at_front, len(codes) * (not at_front)))
    return index.mask_of(ids[ids >= 0]).take


def _ordering(
    index: WordIndex, sources: Sources, term: Term
) -> tuple[Order, NDArray[Any], Ids, Ids]:
    """Also each word's value, the words from the greatest down, and their ranks by length."""
    order = order_of(term)
    if "playability" in term.name:
        counted = sources.playability(index)
        return order, counted.plays, counted.order, counted.ranks
    return order, index.ways[order.blanks], index.by_ways[order.blanks], index.ranks[order.blanks]


def _ranked(index: WordIndex, sources: Sources, term: Term) -> Test:
    order, values, _, ranks = _ordering(index, sources, term)
    inside = _within(ranks, order.least, order.most)
    if not order.lax:
        return inside.take
    low, high = np.full(index.longest + 1, np.inf), np.full(index.longest + 1, -np.inf)
    np.minimum.at(low, index.lengths[inside], values[inside].astype(float))
    np.maximum.at(high, index.lengths[inside], values[inside].astype(float))

    def test(among: Ids) -> Mask:
        own, lengths = values.take(among), index.lengths.take(among)
        return (own >= low[lengths]) & (own <= high[lengths])

    return test


def _limited(index: WordIndex, sources: Sources, term: Term) -> Test:
    order, values, best_first, _ = _ordering(index, sources, term)

    def test(among: Ids) -> Mask:
        left = best_first[index.mask_of(among).take(best_first)]
        chosen = left[max(order.least, 1) - 1 : order.most]
        if order.lax and len(chosen):
            return _within(values.take(among), values[chosen[-1]], values[chosen[0]])
        return index.mask_of(chosen).take(among)

    return test


def _ways(index: WordIndex, _: Sources, term: Term) -> Test:
    order = order_of(term)
    return _within(index.ways[order.blanks], order.least, order.most).take


def _named(index: WordIndex, _: Sources, term: Term) -> Test:
    return index.holding(spelled(split_words(term.value), index.tiles)).take


# fmt: off
CONDITIONS = {
    "anagram": Condition("Anagram of", "pattern", "RETINA?", "All these tiles, in any order",
        SCAN, _matching(Pattern.anagrams)),
    "subanagram": Condition("Made from", "pattern", "QUIZ?", "Some or all of these tiles",
        SCAN, _matching(Pattern.subanagrams)),
    "pattern": Condition("Pattern", "pattern", "[JQ]?*ING", "In this order",
        SCAN, _matching(Pattern.matches)),
    "length": Condition("Length", "range", "7-8", "Also 7, 7+ or <9",
        COLUMN, _ranged("lengths")),
    "anagrams": Condition("Number of anagrams", "range", "1", "The only word of its letters",
        COLUMN, _ranged("anagrams")),
    "vowels": Condition("Number of vowels", "range", "5+", "Y is not one",
        COLUMN, _ranged("vowels")),
    "unique": Condition("Number of unique letters", "range", "2-3", "Different letters",
        COLUMN, _ranged("unique")),
    "points": Condition("Point value", "range", "30+", "The tiles at face value",
        COLUMN, _ranged("points")),
    "includes": Condition("Includes letters", "letters", "ZZ", "Two Zs. Negated, it excludes each",
        SCAN, _includes),
    "consists": Condition("Consists of", "share", "AEIOU,70-100", "From 70 to 100% these letters",
        SCAN, _consists),
    "takes-prefix": Condition("Takes prefix", "letters", "OUT", "OUT before it makes a word",
        COLUMN, _takes),
    "takes-suffix": Condition("Takes suffix", "letters", "S", "S after it makes a word",
        COLUMN, _takes),
    "in": Condition("In word list", "lexicon", "open", "Also in that installed list",
        COLUMN, lambda index, sources, term: index.shared_with(sources.lexicon(term.value)).take),
    "list": Condition("In my list", "list", "Fours", "In a list that you saved",
        COLUMN, lambda index, sources, term: index.holding(sources.saved_list(term.value)).take),
    "words": Condition("Among the words", "text", "QI,ZA,XU", "One of these",
        COLUMN, _named),
    "group": Condition("Belongs to group", "group", "high-fives", "See the groups below",
        COLUMN, lambda index, _, term: members_of(index, term.value).take),
    "probability": Condition("Probability order", "order", "1-500", "Among all words of its length",
        COLUMN, _ranked),
    "limit-probability": Condition("Limit by probability", "order", "50", "The likeliest 50 found",
        LIMIT, _limited),
    "ways": Condition("Ways to draw", "range", "1000000+", "Draws from a full bag that spell it",
        COLUMN, _ways),
    "playability": Condition("Playability order", "order", "1-500", "Among all words of its length",
        COLUMN, _ranked),
    "limit-playability": Condition("Limit by playability", "order", "50", "The most played 50",
        LIMIT, _limited),
    "part": Condition("Part of speech", "text", "verb", "If the list has definitions",
        SLOW, lambda index, _, term: partial(Meanings(index).used_as, term.value)),
    "definition": Condition("Definition", "text", '"a bird"', "Its definition has this text",
        SLOW, lambda index, _, term: partial(Meanings(index).containing, term.value)),
}
# fmt: on
SYNTAX = (
    "Letters alone are an anagram: ? or . is any letter, * any run, [ABC] one of those and [^ABC] "
    "any other. Conditions may repeat, and all must hold. Put `not` before one to negate it. "
    "After an order, `,lax` admits whole ties, and `,blanks=0` counts without blanks."
)
