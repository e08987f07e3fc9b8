"""Gathers the details of one word: which lists have it, and the words that are related to it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tilewright.errors import MalformedError
from tilewright.lexicon import corrections, editions, registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.study.entries import WordEntry, build_entries, marked_words
from tilewright.study.index import WordIndex
from tilewright.study.index_builder import WordIds
from tilewright.study.letters import codes_to_tiles, parse_codes
from tilewright.study.patterns import WordPattern
from tilewright.study.stems import describe_stem
from tilewright.tiles.layout import MAX_BOARD_SIDE

MAX_RELATED_WORDS = 600


@dataclass(frozen=True)
class RelatedWords:
    """Up to 600 words related to a word in one way, such as its extensions, and their total number.

    The shortest come first, except that subanagrams start with the longest.
    """

    total: int
    words: list[str]


@dataclass(frozen=True)
class WordDetails:
    """A word's validity, anagrams, hooks, extensions and near misses."""

    word: str
    tiles: list[tuple[str, int]]  # with their points
    entry: WordEntry | None  # None for a phony
    lists: dict[str, bool]  # whether each installed list has it
    notes: list[str]  # the published or local corrections that added or deleted it
    anagrams: list[WordEntry]
    hooks: RelatedWords
    front_extensions: RelatedWords
    back_extensions: RelatedWords
    double_extensions: RelatedWords
    anagram_hooks: dict[str, list[str]]  # by the letter that is added
    blank_anagrams: RelatedWords  # one letter changed, and all rearranged
    blank_matches: RelatedWords  # one letter changed, and none moved
    transpositions: RelatedWords
    subanagrams: RelatedWords


def describe_word(index: WordIndex, typed: str, mark: Lexicon | None = None) -> WordDetails:
    """Return the details of a word or a phony. Words missing from the word list `mark` get a #."""
    codes = parse_codes(typed.rstrip("#*$ "), index.alphabet)
    if len(codes) > MAX_BOARD_SIDE:
        raise MalformedError(f"no word has more than {MAX_BOARD_SIDE} letters")
    tiles, size = codes_to_tiles(codes, index.alphabet), len(codes)
    word, word_id, anagrams = "".join(tiles), index.id_of(codes), index.anagrams_of(codes)
    places, letters = tuple(frozenset([code]) for code in codes), len(index.alphabet.letters)

    def related(ids: WordIds, *, longest_first: bool = False) -> RelatedWords:
        lengths = index.lengths.take(ids)
        shown = ids[np.argsort(~lengths if longest_first else lengths, kind="stable")]
        return RelatedWords(len(ids), marked_words(index, shown[:MAX_RELATED_WORDS], mark))

    def extended(before: int, after: int) -> WordIds:
        anything = (frozenset(range(1, letters + 1)),)
        runs = frozenset([0] * before + [before + size + after] * after)
        pattern = WordPattern(anything * before + places + anything * after, runs, letters)
        return index.all_ids[pattern.matches(index, index.all_ids)]

    front, back, alike = extended(1, 0), extended(0, 1), index.ids_of_length(size)
    ends = np.union1d(front, back)
    differing = (index.rows[alike, :size] != list(codes)[: index.longest + 1]).sum(axis=1)
    swaps = {codes[:at] + codes[at : at + 2][::-1] + codes[at + 2 :] for at in range(size)}
    swapped = [at for swap in sorted(swaps - {codes}) if (at := index.id_of(swap)) is not None]
    shorter = index.ids_of_length(2, size - 1)
    subanagrams = shorter[index.count_covered(shorter, codes) == index.lengths.take(shorter)]
    entries = build_entries(index, anagrams, mark)
    return WordDetails(
        word=word,
        tiles=[(tile, index.tiles.value([tile])) for tile in tiles],
        entry=next((x for x, at in zip(entries, anagrams, strict=True) if at == word_id), None),
        lists=_validity_by_list(index, word),
        notes=_correction_notes(index.lexicon, word),
        anagrams=[entry for entry in entries if entry.word != word],
        hooks=related(ends[index.lengths.take(ends) == size + 1]),
        front_extensions=related(front[index.lengths.take(front) > size + 1]),
        back_extensions=related(back[index.lengths.take(back) > size + 1]),
        double_extensions=related(extended(1, 1)),
        anagram_hooks=describe_stem(index, codes, ranked=False).words,
        blank_anagrams=related(alike[index.count_covered(alike, codes) == size - 1]),
        blank_matches=related(alike[differing == 1]),
        transpositions=related(np.array(swapped, np.int32)),
        subanagrams=related(subanagrams, longest_first=True),
    )


def _validity_by_list(index: WordIndex, word: str) -> dict[str, bool]:
    letters = index.tiles.to_dict()["letters"]
    alike = [other for other in registry.list_installed() if other.tiles["letters"] == letters]
    return {other.name: f"\n{word}\n" in _list_text(other.digest) for other in alike}


@lru_cache(maxsize=16)
def _list_text(digest: str) -> str:
    """Return a word list as text, a word per line. This loads far faster than the list's index."""
    return f"\n{registry.load_text(digest)}\n"


def _correction_notes(lexicon: Lexicon, word: str) -> list[str]:
    recipe = editions.find_recipe(lexicon._data)
    published = [note for x in corrections.published_corrections() if (note := x.note_on(word))]
    return list(dict.fromkeys(published + (recipe.notes_on(word) if recipe else [])))
