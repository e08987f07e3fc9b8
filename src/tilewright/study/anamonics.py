"""An anamonic is a phrase whose letters are exactly those that make a word with a stem."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tilewright.errors import MalformedError
from tilewright.study.index import WordIndex, WordMask
from tilewright.study.letters import letters_in_set, parse_codes, parse_tiles
from tilewright.study.stems import describe_stem

MAX_PHRASE_LENGTH = 300
_MAX_SUGGESTIONS, _MAX_ENDINGS = 60, 5
_EVERYDAY_SHARES = (0.25, 0.35, 0.3, 0.2, 0.15, 0.1)  # of each length, from two letters on


@dataclass(frozen=True)
class AnamonicCheck:
    """Where no vowel fits the stem, any may be `filler`, and so may consonants where none does."""

    stem: str
    phrase: str
    letters: str
    missing: str
    surplus: str
    filler: str
    holds: bool
    marked: str  # the phrase, with * after it for filler vowels or @ for filler consonants


@dataclass(frozen=True)
class SuggestedWord:
    word: str
    adds: str  # of the letters that the phrase still lacks


@dataclass(frozen=True)
class AnamonicSuggestions:
    checked: AnamonicCheck
    words: list[SuggestedWord]  # everyday words first
    endings: list[str]  # that would each complete the phrase


@dataclass(frozen=True)
class _LetterSets:
    wanted: int
    filler: int
    used: int

    @staticmethod
    def of(index: WordIndex, stem: str, phrase: str) -> "_LetterSets":
        if len(phrase) > MAX_PHRASE_LENGTH:
            raise MalformedError(f"a phrase has at most {MAX_PHRASE_LENGTH} characters")
        alphabet = index.alphabet
        fitting = describe_stem(index, parse_codes(stem, alphabet), ranked=False).words
        own = re.escape("".join(set("".join(alphabet.letters))))
        plain = re.sub(f"[^{own}]+", " ", alphabet.spelling(phrase))
        wanted, vowels, every, used = (
            sum(1 << alphabet.numbers[letter] for letter in set(letters))
            for letters in (
                fitting,
                index.tiles.vowels,
                alphabet.letters,
                parse_tiles(plain, alphabet),
            )
        )
        filler = sum(kind for kind in (vowels, every ^ vowels) if wanted and not wanted & kind)
        return _LetterSets(wanted, filler, used)


def check_anamonic(index: WordIndex, stem: str, phrase: str) -> AnamonicCheck:
    sets, named = (
        _LetterSets.of(index, stem, phrase),
        partial(letters_in_set, alphabet=index.alphabet),
    )
    missing, surplus = sets.wanted & ~sets.used, sets.used & ~sets.wanted & ~sets.filler
    mark = (
        "*"
        if any(sets.filler >> index.alphabet.numbers[x] & 1 for x in index.tiles.vowels)
        else "@"
    )
    return AnamonicCheck(
        stem=describe_stem(index, parse_codes(stem, index.alphabet), ranked=False).name,
        phrase=phrase,
        letters=named(sets.wanted),
        missing=named(missing),
        surplus=named(surplus),
        filler=named(sets.used & sets.filler),
        holds=not missing and not surplus,
        marked=phrase.rstrip("*@ ") + mark * bool(sets.used & sets.filler),
    )


def suggest_words(index: WordIndex, stem: str, phrase: str = "") -> AnamonicSuggestions:
    sets = _LetterSets.of(index, stem, phrase)
    letters, missing = index.letters, sets.wanted & ~sets.used
    ids = np.flatnonzero(
        letters | np.uint64(sets.wanted | sets.filler) == sets.wanted | sets.filler
    )
    letters, everyday = letters[ids], everyday_word_mask(index)[ids]
    lengths = index.lengths[ids]

    def best(lacking: int) -> list[int]:
        """An everyday word is worth over two letters more, and a long one is hard to recall."""
        gains = np.bitwise_count(letters & np.uint64(lacking)).astype(int)
        useful = np.flatnonzero(gains)
        worth = (gains + 2.5 * everyday - np.maximum(lengths, 6) * 0.8)[useful]
        return list(useful[np.argsort(-worth, kind="stable")[:_MAX_SUGGESTIONS]])

    def word(at: int) -> str:
        return index.words(ids[at : at + 1].astype(np.int32))[0]

    suggested, endings = best(missing), []
    for first in suggested[:_MAX_ENDINGS]:
        chosen, lacking = [first], missing & ~int(letters[first])
        while following := best(lacking):
            chosen.append(following[0])
            lacking &= ~int(letters[following[0]])
        if not lacking:
            endings.append(" ".join(map(word, chosen)))
    adds = [letters_in_set(int(letters[at]) & missing, index.alphabet) for at in suggested]
    return AnamonicSuggestions(
        check_anamonic(index, stem, phrase),
        list(map(SuggestedWord, map(word, suggested), adds)),
        endings,
    )


def everyday_word_mask(index: WordIndex) -> WordMask:
    """Finding them takes a few seconds, once for each list."""

    def build() -> dict[str, Any]:
        from tilewright.engine.vocabulary import vocabulary

        return {"mask": index.mask_of_words(vocabulary(index.lexicon, _EVERYDAY_SHARES))}

    return np.frombuffer(index.cached_tables("everyday2", "", build)["mask"], np.bool_)
