"""The conditions of a word search, such as `length:7`, and the filter that each one builds."""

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
from tilewright.lexicon.recipes import normalise_words
from tilewright.lexicon.typed_words import split_words
from tilewright.study.definitions import DefinitionIndex
from tilewright.study.groups import group_mask
from tilewright.study.index import WordIndex, WordMask
from tilewright.study.index_builder import WordIds, trim_ends
from tilewright.study.letters import parse_codes
from tilewright.study.patterns import WordPattern
from tilewright.study.playability import Playability
from tilewright.study.probability import MAX_BLANKS
from tilewright.study.query import SearchTerm, parse_range

WordFilter = Callable[[WordIds], WordMask]
ValueKind = Literal[
    "pattern", "range", "letters", "share", "lexicon", "list", "group", "order", "text"
]
COLUMN, SCAN, SLOW, LIMIT = range(4)  # the stages of a search, cheapest first


@dataclass(frozen=True)
class SearchSources:
    """The functions that a search calls to load word lists, saved lists and playability counts."""

    lexicon: Callable[[str], Lexicon]
    saved_list: Callable[[str], Iterable[str]]
    playability: Callable[[WordIndex], Playability]


class Condition(NamedTuple):
    """One kind of condition, with its help text and the function that builds its filter."""

    label: str
    takes: ValueKind
    example: str
    meaning: str  # what the example finds
    stage: int
    build: Callable[[WordIndex, SearchSources, SearchTerm], WordFilter]


class RankRange(NamedTuple):
    """A range of probability or playability ranks. `lax` adds words that tie with either end."""

    least: int
    most: int
    blanks: int
    lax: bool


def parse_rank_range(term: SearchTerm) -> RankRange:
    """Parse a value such as `1-500,lax,blanks=1`: a range, followed by optional settings."""
    span, *settings = re.split(r",(?=\s*[^\d\s])", term.value.lower())
    blanks, lax = MAX_BLANKS, False
    for setting in map(str.strip, settings):
        if setting == "lax" and term.name != "ways":
            lax = True
        elif re.fullmatch("blanks?[=:][012]", setting) and "playability" not in term.name:
            blanks = int(setting[-1])
        else:
            allowed = "blanks=0, 1 or 2"
            if term.name != "ways":
                allowed = "only lax" if "playability" in term.name else f"lax, or {allowed}"
            raise MalformedError(f"{quoted(setting)} cannot follow the range. It takes {allowed}")
    return RankRange(*parse_range(span, alone_is_top=term.name != "ways"), blanks, lax)


def _within(values: NDArray[Any], least: int, most: int) -> WordMask:
    return (values >= least) & (values <= most)


def _pattern_filter(match: Callable[..., WordMask]) -> Callable[..., WordFilter]:
    return lambda index, _, x: partial(match, WordPattern.parse(x.value, index.alphabet), index)


def _range_filter(column: str) -> Callable[..., WordFilter]:
    return lambda index, _, term: _within(getattr(index, column), *parse_range(term.value)).take


def _includes_filter(index: WordIndex, _: SearchSources, term: SearchTerm) -> WordFilter:
    """Match words that have all the letters. When negated, a word must have none of them."""
    codes = parse_codes(term.value, index.alphabet)
    if not term.negated:
        return lambda among: index.count_covered(among, codes) == len(codes)
    counts = Counter(codes)
    single = bytes(code for code, times in counts.items() if times == 1)

    def has_any(among: WordIds) -> WordMask:
        mask = index.count_covered(among, single) > 0
        for code, times in counts.items():
            if times > 1:
                mask[~mask] = index.count_covered(among[~mask], bytes([code]) * times) == times
        return mask

    return has_any


def _consists_filter(index: WordIndex, _: SearchSources, term: SearchTerm) -> WordFilter:
    """Match words in which the given letters make up the given percentage of the length."""
    letters, _comma, span = term.value.replace(":", ",").partition(",")
    least, most = parse_range(span) if span else (100, 100)
    tiles = bytes(set(parse_codes(letters, index.alphabet))) * index.longest

    def test(among: WordIds) -> WordMask:
        covered = index.count_covered(among, tiles).astype(np.uint16)
        return _within(100 * covered // index.lengths.take(among), least, most)

    return test


def _affix_filter(index: WordIndex, _: SearchSources, term: SearchTerm) -> WordFilter:
    """Match words that make another word when the given prefix or suffix is added."""
    codes, at_front = parse_codes(term.value, index.alphabet), term.name == "takes-prefix"
    if len(codes) == 1:
        hooks = index.front_hooks if at_front else index.back_hooks
        return lambda among: hooks.take(among) >> np.uint64(codes[0]) & np.uint64(1) != 0
    places = tuple(frozenset([code]) for code in codes)
    front, back = (len(codes), 0) if at_front else (0, len(codes))
    ends = WordPattern(places, frozenset([front]), len(index.alphabet.letters))
    longer = index.rows[ends.matches(index, index.all_ids)]
    if not len(longer):
        return index.mask_of(index.all_ids[:0]).take
    ids = index.ids_of(trim_ends(longer, front, back))
    return index.mask_of(ids[ids >= 0]).take


def _ranking(
    index: WordIndex, sources: SearchSources, term: SearchTerm
) -> tuple[RankRange, NDArray[Any], WordIds, WordIds]:
    """Return a rank condition's range, and the words' draw or play counts, order and ranks."""
    order = parse_rank_range(term)
    if "playability" in term.name:
        counted = sources.playability(index)
        return order, counted.plays, counted.order, counted.ranks
    return order, index.ways[order.blanks], index.by_ways[order.blanks], index.ranks[order.blanks]


def _rank_filter(index: WordIndex, sources: SearchSources, term: SearchTerm) -> WordFilter:
    """Match words by their rank among all the words of the same length."""
    order, values, _, ranks = _ranking(index, sources, term)
    inside = _within(ranks, order.least, order.most)
    if not order.lax:
        return inside.take
    low, high = np.full(index.longest + 1, np.inf), np.full(index.longest + 1, -np.inf)
    np.minimum.at(low, index.lengths[inside], values[inside].astype(float))
    np.maximum.at(high, index.lengths[inside], values[inside].astype(float))

    def test(among: WordIds) -> WordMask:
        found, lengths = values.take(among), index.lengths.take(among)
        return (found >= low[lengths]) & (found <= high[lengths])

    return test


def _limit_filter(index: WordIndex, sources: SearchSources, term: SearchTerm) -> WordFilter:
    """Match words by their rank among the words that the other conditions have left."""
    order, values, best_first, _ = _ranking(index, sources, term)

    def test(among: WordIds) -> WordMask:
        left = best_first[index.mask_of(among).take(best_first)]
        chosen = left[max(order.least, 1) - 1 : order.most]
        if order.lax and len(chosen):
            return _within(values.take(among), values[chosen[-1]], values[chosen[0]])
        return index.mask_of(chosen).take(among)

    return test


def _ways_filter(index: WordIndex, _: SearchSources, term: SearchTerm) -> WordFilter:
    order = parse_rank_range(term)
    return _within(index.ways[order.blanks], order.least, order.most).take


def _words_filter(index: WordIndex, _: SearchSources, term: SearchTerm) -> WordFilter:
    return index.mask_of_words(normalise_words(split_words(term.value), index.tiles)).take


# fmt: off
CONDITIONS = {
    "anagram": Condition("Anagram of", "pattern", "RETINA?", "All these tiles, in any order",
        SCAN, _pattern_filter(WordPattern.anagrams)),
    "subanagram": Condition("Made from", "pattern", "QUIZ?", "Some or all of these tiles",
        SCAN, _pattern_filter(WordPattern.subanagrams)),
    "pattern": Condition("Pattern", "pattern", "[JQ]?*ING", "In this order",
        SCAN, _pattern_filter(WordPattern.matches)),
    "length": Condition("Length", "range", "7-8", "Also 7, 7+ or <9",
        COLUMN, _range_filter("lengths")),
    "anagrams": Condition("Number of anagrams", "range", "1", "The only word of its letters",
        COLUMN, _range_filter("anagrams")),
    "vowels": Condition("Number of vowels", "range", "5+", "Y is not a vowel",
        COLUMN, _range_filter("vowels")),
    "unique": Condition("Number of unique letters", "range", "2-3", "Different letters",
        COLUMN, _range_filter("unique")),
    "points": Condition("Point value", "range", "30+", "The tiles at face value",
        COLUMN, _range_filter("points")),
    "includes": Condition("Includes letters", "letters", "ZZ", "Two Zs. Negated, it excludes each",
        SCAN, _includes_filter),
    "consists": Condition("Consists of", "share", "AEIOU,70-100", "From 70 to 100% these letters",
        SCAN, _consists_filter),
    "takes-prefix": Condition("Takes prefix", "letters", "OUT", "OUT before it makes a word",
        COLUMN, _affix_filter),
    "takes-suffix": Condition("Takes suffix", "letters", "S", "S after it makes a word",
        COLUMN, _affix_filter),
    "in": Condition("In word list", "lexicon", "open", "Also in that installed list",
        COLUMN, lambda index, sources, term: index.shared_mask(sources.lexicon(term.value)).take),
    "list": Condition("In my list", "list", "Fours", "In a list that you saved",
        COLUMN, lambda index, sources, x: index.mask_of_words(sources.saved_list(x.value)).take),
    "words": Condition("Among the words", "text", "QI,ZA,XU", "One of these",
        COLUMN, _words_filter),
    "group": Condition("Belongs to group", "group", "high-fives", "See the groups below",
        COLUMN, lambda index, _, term: group_mask(index, term.value).take),
    "probability": Condition("Probability order", "order", "1-500", "Among all words of its length",
        COLUMN, _rank_filter),
    "limit-probability": Condition("Limit by probability", "order", "50", "The likeliest 50 found",
        LIMIT, _limit_filter),
    "ways": Condition("Ways to draw", "range", "1000000+", "Draws from a full bag that spell it",
        COLUMN, _ways_filter),
    "playability": Condition("Playability order", "order", "1-500", "Among all words of its length",
        COLUMN, _rank_filter),
    "limit-playability": Condition("Limit by playability", "order", "50", "The most played 50",
        LIMIT, _limit_filter),
    "part": Condition("Part of speech", "text", "verb", "If the list has definitions",
        SLOW, lambda index, _, x: partial(DefinitionIndex(index).with_part_of_speech, x.value)),
    "definition": Condition("Definition", "text", '"a bird"', "Its definition has this text",
        SLOW, lambda index, _, term: partial(DefinitionIndex(index).containing, term.value)),
}
# fmt: on
SYNTAX_HELP = (
    "Letters alone are an anagram. In them, ? or . is any letter, * is any run of letters, [ABC] "
    "is one of those letters and [^ABC] is any other. A word must meet every condition. Put `not` "
    "before a condition to negate it. After a probability or playability range, `,lax` includes "
    "ties at its ends, and `,blanks=0` counts probability without blanks."
)
