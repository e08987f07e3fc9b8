"""Turns a search, a saved list or the top stems into the words and questions to study."""

import random
from contextlib import suppress

import numpy as np

from tilewright.errors import InputError, MalformedError
from tilewright.site.study.schemas import QuestionOrder, WordSource
from tilewright.study import stems
from tilewright.study.letters import parse_codes
from tilewright.study.questions import KIND_TITLES, QuestionKind, make_questions
from tilewright.study.search import sort_word_ids
from tilewright.study.words import Words

MAX_SOURCE_WORDS = 150_000
MAX_SOURCE_WORDS_BY_KIND = {"recall": 5000, "stems": 5000, "valid-or-phony": 5000}


def load_words(words: Words, source: WordSource, order: QuestionOrder) -> list[bytes]:
    """Return the words of a search, list or top stems as letter codes. "random" is not shuffled.

    A saved list's phonies and alphagrams are kept, and are sorted as their anagrams would be.
    """
    index, sort = words._index, "alphabetical" if order == "random" else order
    if not source.name:
        raise MalformedError("give a search, a saved list or a number of top stems")
    if source.top_stems:
        top = stems.ranked_stems(index, source.stem_length)[: source.top_stems]
        found = [row.tobytes() for row in top]
        return sorted(found) if order == "alphabetical" else found
    if source.query is not None:
        return list(index.keys[words._find(source.query, sort).ids].tolist())
    found = []
    for word in words._sources.saved_list(source.saved_list or ""):
        with suppress(MalformedError):  # the word was saved with another alphabet
            found.append(parse_codes(word, index.alphabet))
    if sort == "alphabetical":
        return found
    places = np.empty(len(index.all_ids), np.int64)
    places[sort_word_ids(index, words._sources, index.all_ids, sort)] = index.all_ids
    last = len(places)
    return sorted(found, key=lambda x: min(places[index.anagrams_of(x)].tolist(), default=last))


def load_questions(
    words: Words, kind: QuestionKind, source: WordSource, order: QuestionOrder, seed: int | None
) -> list[str]:
    """Return the questions of this kind for the source's words, in order."""
    found, rng = load_words(words, source, order), random.Random(seed)
    check_source_size(kind, len(found))
    if order == "random":
        rng.shuffle(found)
    questions = list(make_questions(words._index, kind, found, rng))
    if not questions:
        wanted = KIND_TITLES[kind].lower()
        raise InputError(f"none of these has any {wanted} in the {words.lexicon.name} word list")
    return sorted(questions) if order == "alphabetical" else questions


def check_source_size(kind: QuestionKind, count: int) -> None:
    if not count:
        raise InputError("this finds no words")
    if count > (limit := MAX_SOURCE_WORDS_BY_KIND.get(kind, MAX_SOURCE_WORDS)):
        raise InputError(
            f"this finds {count:,} words, and {KIND_TITLES[kind].lower()} can take {limit:,} at "
            f"once. Narrow it, as with limit-probability:{limit}"
        )
