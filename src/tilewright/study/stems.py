"""Describes and ranks stems: sets of letters that make a word when one more letter is added."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tilewright.files.documents import check_range
from tilewright.lexicon.word_arrays import WordRows
from tilewright.study.index import WordIndex
from tilewright.study.index_builder import find_keys, row_keys
from tilewright.study.letters import codes_to_text, letters_in_set
from tilewright.study.probability import count_ways

MIN_STEM_LENGTH, MAX_STEM_LENGTH = 2, 9  # only stems of these lengths are ranked
# Players know these stems by these words, rather than by their other anagrams.
_CUSTOMARY_NAMES = (
    "TISANE SATIRE RETINA ARSINE SENIOR REASON STERNA INSERT ORATES EASTER TONERS TORIES SERIAL "
    "NASTIER STONIER ENTRIES"
)
_BONUS_FOR_AN_S = 1.5  # players keep an S, so it is on more racks than chance would put it on


@dataclass(frozen=True)
class Stem:
    name: str  # as it was typed, except that an alphagram is replaced by a word that it makes
    alphagram: str
    is_word: bool
    letters: str  # the letters that make a word with it
    tiles: int  # how many of the other tiles are those letters, or blanks
    rank: int | None  # its rank by usefulness, among stems of its length
    words: dict[str, list[str]]  # the words that each of those letters makes


def describe_stem(index: WordIndex, codes: bytes, *, ranked: bool = True) -> Stem:
    """Find the letters that complete a stem, and the words made. `ranked=False` skips its rank."""
    alphabet, alphagram = index.alphabet, bytes(sorted(codes))
    made = {
        code: ids
        for code in range(1, len(alphabet.letters) + 1)
        if len(ids := index.anagrams_of(alphagram + bytes([code])))
    }
    anagrams = index.words(index.anagrams_of(alphagram))
    name = codes_to_text(codes, alphabet)
    if anagrams and codes == alphagram and name not in anagrams:
        name = next((x for x in anagrams if x in _CUSTOMARY_NAMES.split()), anagrams[0])
    left = sum(max(index.tiles.counts[code - 1] - alphagram.count(code), 0) for code in made)
    return Stem(
        name=name,
        alphagram=codes_to_text(alphagram, alphabet),
        is_word=name in anagrams,
        letters=letters_in_set(sum(1 << code for code in made), alphabet),
        tiles=left + index.tiles.blanks if made else 0,
        rank=_rank(index, alphagram) if ranked and made else None,
        words={alphabet.letters[code - 1]: index.words(ids) for code, ids in made.items()},
    )


def ranked_stems(index: WordIndex, length: int) -> WordRows:
    """Return all stems of a length, by the chance of drawing each and then a tile that fits it."""
    check_range(length, MIN_STEM_LENGTH, MAX_STEM_LENGTH, "the length of a stem")
    tables = index.cached_tables("stems1", str(length), partial(_build_ranking, index, length))
    return np.frombuffer(tables["stems"], np.uint8).reshape(-1, length)


def _rank(index: WordIndex, alphagram: bytes) -> int | None:
    if not MIN_STEM_LENGTH <= len(alphagram) <= MAX_STEM_LENGTH:
        return None
    return int(np.argmax(row_keys(ranked_stems(index, len(alphagram))) == alphagram)) + 1


def _build_ranking(index: WordIndex, length: int) -> dict[str, Any]:
    tiles = index.tiles
    longer = index.alphagrams[index.lengths[index.by_alphagram] == length + 1][:, : length + 1]
    if not len(longer):
        return {"stems": b""}
    parts = np.concatenate([np.delete(longer, place, axis=1) for place in range(length + 1)])
    keys = np.unique(row_keys(parts))
    stems = keys.view(np.uint8).reshape(-1, length)
    fits = np.zeros((len(tiles.counts) + 1, len(stems)), np.bool_)
    fits[longer.T.ravel(), find_keys(keys, row_keys(parts))] = True
    usable = tiles.blanks + sum(
        fits[code] * np.maximum(in_bag - (stems == code).sum(axis=1), 0)
        for code, in_bag in enumerate(tiles.counts, 1)
    )
    has_s = (stems == tiles.alphabet.numbers.get("S", -1)).any(axis=1)
    worth = count_ways(stems, tiles)[0] * usable * np.where(has_s, _BONUS_FOR_AN_S, 1)
    return {"stems": stems[np.argsort(-worth, kind="stable")]}
