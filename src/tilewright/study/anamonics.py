"""Checks and suggests anamonics: phrases made of just the letters that form a word with a stem."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tilewright.errors import MalformedError
from tilewright.study.index import WordIndex, WordMask
from tilewright.study.letters import letter_set, letters_in_set, parse_codes, parse_tiles
from tilewright.study.stems import describe_stem

MAX_PHRASE_LENGTH = 300
_MAX_SUGGESTIONS, _MAX_ENDINGS = 60, 5
# The share of the words of each length, from two letters up, that count as everyday words.
_EVERYDAY_SHARES = (0.25, 0.35, 0.3, 0.2, 0.15, 0.1)


@dataclass(frozen=True)
class AnamonicCheck:
    """The result of comparing a phrase's letters with those that make a word when added to a stem.

    If no vowel makes a word with the stem, the phrase may use any vowel as `filler`. The same goes
    for consonants.
    """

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
    adds: str  # the missing letters that this word supplies


@dataclass(frozen=True)
class AnamonicSuggestions:
    """A check of an unfinished phrase, with words that would help to finish it."""

    checked: AnamonicCheck
    words: list[SuggestedWord]  # everyday words first
    endings: list[str]  # runs of words, each of which would complete the phrase


def check_anamonic(index: WordIndex, stem: str, phrase: str) -> AnamonicCheck:
    """Check that a phrase uses every letter that makes a word with the stem, and no other."""
    alphabet, (wanted, filler, used) = index.alphabet, _letter_sets(index, stem, phrase)
    missing, surplus = wanted & ~used, used & ~wanted & ~filler
    mark = "*" if filler & letter_set(index.tiles.vowels, alphabet) else "@"
    return AnamonicCheck(
        stem=describe_stem(index, parse_codes(stem, alphabet), ranked=False).name,
        phrase=phrase,
        letters=letters_in_set(wanted, alphabet),
        missing=letters_in_set(missing, alphabet),
        surplus=letters_in_set(surplus, alphabet),
        filler=letters_in_set(used & filler, alphabet),
        holds=not missing and not surplus,
        marked=phrase.rstrip("*@ ") + (mark if used & filler else ""),
    )


def suggest_words(index: WordIndex, stem: str, phrase: str = "") -> AnamonicSuggestions:
    """Suggest words that add the letters which a phrase lacks, without adding a wrong letter."""
    wanted, filler, used = _letter_sets(index, stem, phrase)
    allowed, missing = np.uint64(wanted | filler), wanted & ~used
    ids = np.flatnonzero(index.letters | allowed == allowed).astype(np.int32)
    letters, lengths = index.letters[ids], index.lengths[ids]
    everyday = everyday_word_mask(index)[ids]

    def best(lacking: int) -> list[int]:
        """Rank the words that supply `lacking` letters, favouring short and everyday words."""
        gains = np.bitwise_count(letters & np.uint64(lacking)).astype(int)
        useful = np.flatnonzero(gains)
        worth = (gains + 2.5 * everyday - np.maximum(lengths, 6) * 0.8)[useful]
        return list(useful[np.argsort(-worth, kind="stable")[:_MAX_SUGGESTIONS]])

    suggested, endings = best(missing), []
    for first in suggested[:_MAX_ENDINGS]:
        chosen, lacking = [first], missing & ~int(letters[first])
        while following := best(lacking):
            chosen.append(following[0])
            lacking &= ~int(letters[following[0]])
        if not lacking:
            endings.append(" ".join(index.words(ids[chosen])))
    adds = [letters_in_set(int(letters[at]) & missing, index.alphabet) for at in suggested]
    words = list(map(SuggestedWord, index.words(ids[suggested]), adds))
    return AnamonicSuggestions(check_anamonic(index, stem, phrase), words, endings)


def everyday_word_mask(index: WordIndex) -> WordMask:
    """Return a mask of the words that are likely to be familiar. The first call takes seconds."""

    def everyday_words() -> Iterable[str]:
        from tilewright.engine.vocabulary import vocabulary  # searches need no engine

        return vocabulary(index.lexicon, _EVERYDAY_SHARES)

    return index.cached_mask("everyday2", "", everyday_words)


def _letter_sets(index: WordIndex, stem: str, phrase: str) -> tuple[int, int, int]:
    """Return bit sets of the letters that complete the stem, are filler, and are in the phrase."""
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise MalformedError(f"a phrase has at most {MAX_PHRASE_LENGTH} characters")
    alphabet = index.alphabet
    stem_letters = describe_stem(index, parse_codes(stem, alphabet), ranked=False).words
    characters = re.escape("".join(set("".join(alphabet.letters))))
    only_letters = re.sub(f"[^{characters}]+", " ", alphabet.spelling(phrase))
    wanted, vowels = letter_set(stem_letters, alphabet), letter_set(index.tiles.vowels, alphabet)
    consonants = letter_set(alphabet.letters, alphabet) ^ vowels
    filler = sum(kind for kind in (vowels, consonants) if wanted and not wanted & kind)
    return wanted, filler, letter_set(parse_tiles(only_letters, alphabet), alphabet)
