"""Parses and matches word patterns: ? is any letter, * any run of letters, and [ABC] a choice."""

import re
from dataclasses import dataclass

import numpy as np

from tilewright.errors import MalformedError, quoted
from tilewright.kernel import word_scan
from tilewright.study.index import LETTER_CODE_COUNT, WordIndex, WordMask
from tilewright.study.index_builder import WordIds
from tilewright.study.letters import MAX_TYPED_LETTERS, parse_tiles
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.layout import MAX_BOARD_SIDE

_TOKEN = re.compile(r"(?P<any>[?._])|(?P<run>\*)|\[(?P<set>[^\[\]]*)\]|(?P<plain>[^?._*\[\]]+)|.")
_WILD_CARDS = "Use letters, ? for any letter, * for any run of letters, and [ABC] for one of those"


class PatternError(MalformedError):
    """An error in a pattern. `start` and `end` give the characters that are at fault."""

    def __init__(self, cause: str, start: int, end: int) -> None:
        super().__init__(cause)
        self.start, self.end = start, end


@dataclass(frozen=True)
class WordPattern:
    """A parsed pattern. Each matching method returns a mask over the word ids in `among`."""

    places: tuple[frozenset[int], ...]  # the letter codes that each place allows
    runs: frozenset[int]  # where each * stands, as the number of places before it
    letters: int  # the size of the alphabet

    @staticmethod
    def parse(text: str, alphabet: Alphabet) -> "WordPattern":
        every = frozenset(range(1, len(alphabet.letters) + 1))
        places: list[frozenset[int]] = []
        runs = set()
        for token in _TOKEN.finditer(text):
            if token["any"]:
                places.append(every)
            elif token["run"]:
                runs.add(len(places))
            elif token["plain"]:
                places += (frozenset([code]) for code in _parse_letters(token, "plain", alphabet))
            elif token["set"] is None:
                partner = "]" if token[0] == "[" else "["
                raise PatternError(f"this {token[0]} has no {partner} to match", *token.span())
            else:
                named = frozenset(_parse_letters(token, "set", alphabet))
                places.append(every - named if token["set"].startswith("^") else named)
                if not (named and places[-1]):
                    raise PatternError(f"{quoted(token[0])} allows no letter", *token.span())
        if not (places or runs):
            raise PatternError(f"give some letters. {_WILD_CARDS}", 0, len(text))
        sets = sum(1 < len(place) < len(every) for place in places)
        if len(places) > MAX_TYPED_LETTERS or sets > MAX_BOARD_SIDE:
            limits = f"{MAX_TYPED_LETTERS} letters, and {MAX_BOARD_SIDE} sets among them"
            raise PatternError(f"the limit is {limits}", 0, len(text))
        return WordPattern(tuple(places), frozenset(runs), len(every))

    def matches(self, index: WordIndex, among: WordIds) -> WordMask:
        """Match the words that have the pattern's letters in the same order."""
        mask, fitting = self._long_enough(index, among)
        if len(fitting):
            accepts = np.zeros(LETTER_CODE_COUNT, np.uint32)
            for place, letters in enumerate(self.places, 1):
                accepts[list(letters)] |= 1 << place
            runs, matched = sum(1 << at for at in self.runs), np.empty(len(fitting), np.uint8)
            word_scan.match_pattern(index.rows, fitting, accepts, runs, len(self.places), matched)
            mask[mask] = matched
        return mask

    def anagrams(self, index: WordIndex, among: WordIds) -> WordMask:
        """Match the words that use all of the pattern's letters, in any order."""
        (fixed, sets, blanks), (mask, fitting) = self._rack(), self._long_enough(index, among)
        needed = np.uint64(sum(1 << code for code in set(fixed)))
        found = index.letters.take(fitting) & needed == needed
        found[found] = index.count_covered(fitting[found], fixed, sets) == len(self.places) - blanks
        mask[mask] = found
        return mask

    def subanagrams(self, index: WordIndex, among: WordIds) -> WordMask:
        """Match the words that can be made from some or all of the pattern's letters."""
        if self.runs:
            return np.ones(len(among), np.bool_)
        (fixed, sets, blanks), lengths = self._rack(), index.lengths.take(among)
        mask: WordMask = lengths <= len(self.places)
        mask[mask] = lengths[mask] - index.count_covered(among[mask], fixed, sets) <= blanks
        return mask

    def _long_enough(self, index: WordIndex, among: WordIds) -> tuple[WordMask, WordIds]:
        lengths = index.lengths if among is index.all_ids else index.lengths.take(among)
        mask = lengths >= len(self.places) if self.runs else lengths == len(self.places)
        return mask, among[mask]

    def _rack(self) -> tuple[bytes, list[frozenset[int]], int]:
        """Split the pattern into its fixed letters, its letter sets and its number of blanks."""
        fixed = bytes(code for place in self.places if len(place) == 1 for code in place)
        sets = [place for place in self.places if 1 < len(place) < self.letters]
        return fixed, sets, len(self.places) - len(fixed) - len(sets)


def _parse_letters(token: re.Match[str], group: str, alphabet: Alphabet) -> list[int]:
    text = token[group].removeprefix("^") if group == "set" else token[group]
    try:
        return [alphabet.numbers[tile] for tile in parse_tiles(text, alphabet)]
    except MalformedError as error:
        characters = set("".join(alphabet.letters)) | set(" |")
        for at, typed in enumerate(text, token.end(group) - len(text)):
            if not characters.issuperset(alphabet.spelling(typed)):
                cause = f"{quoted(typed)} is not a tile. {_WILD_CARDS}"
                raise PatternError(cause, at, at + 1) from None
        raise PatternError(error.cause, *token.span()) from None
