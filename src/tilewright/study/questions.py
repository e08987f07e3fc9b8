"""The kinds of question, and their answers. A question is only text, so that a card outlives any
edition of the word list."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

import numpy as np

from tilewright import progress
from tilewright.errors import MalformedError
from tilewright.files.text import tidy
from tilewright.study.index import WordIndex
from tilewright.study.index_builder import WordIds
from tilewright.study.letters import (
    MAX_TYPED_LETTERS,
    alphagram_codes,
    codes_in_set,
    codes_to_text,
    parse_codes,
)
from tilewright.study.patterns import WordPattern
from tilewright.study.phonies import make_phony, similarity_test
from tilewright.study.stems import describe_stem

CardKind = Literal["anagrams", "anagrams-with-hooks", "hooks", "stems", "valid-or-phony"]
QuestionKind = CardKind | Literal["recall", "puzzles"]
VALID, PHONY = "valid", "phony"
QUESTION_KINDS: dict[QuestionKind, tuple[str, str]] = {
    "anagrams": ("Anagrams", "Find every word of these tiles."),
    "anagrams-with-hooks": ("Anagrams with hooks", "Give each word with its hooks, as AO:PES:OT."),
    "hooks": ("Hooks", "Give each word that one more letter makes, at the front or the back."),
    "recall": ("List recall", "Name every word of the list."),
    "stems": ("Stems", "Give each letter that makes a word with these, or the word."),
    "valid-or-phony": ("Valid or phony", "Is this a word?"),
    "puzzles": ("Puzzles", "Find the best move."),
}


def question_for(index: WordIndex, kind: QuestionKind, codes: bytes) -> str:
    in_order = kind in ("hooks", "valid-or-phony")
    return codes_to_text(codes if in_order else alphagram_codes(codes), index.alphabet)


def make_questions(
    index: WordIndex, kind: QuestionKind, words: Sequence[bytes], chance: random.Random
) -> Iterator[str]:
    """In the words' order; a stem's is its name. For valid-or-phony, about half of the words give
    way to a phony."""

    def swapped(word: bytes) -> bytes:
        swaps = index.id_of(word) is not None and chance.random() < 0.5
        return (swaps and make_phony(index, word, fits, chance)) or word

    fits, seen = similarity_test(words if kind == "valid-or-phony" else ()), set()
    with progress.task("Making questions", len(words)) as advance:
        for codes in map(swapped, words) if kind == "valid-or-phony" else words:
            question = question_for(index, kind, codes)
            if question not in seen and can_be_asked(index, kind, question):
                yield codes_to_text(codes, index.alphabet) if kind == "stems" else question
            seen.add(question)
            advance(1)


def normalize_question(index: WordIndex, kind: QuestionKind, typed: str) -> str:
    """What these tiles cannot spell is kept as it is, for a list that can."""
    upper = index.alphabet.upper(tidy(typed))[:MAX_TYPED_LETTERS]
    with suppress(MalformedError):
        if index.alphabet.plain(upper) == upper:
            return question_for(index, kind, parse_codes(upper, index.alphabet, blanks=True))
    return upper or "?"


def can_be_asked(index: WordIndex, kind: QuestionKind, question: str) -> bool:
    if kind == "puzzles":
        return True
    with suppress(MalformedError):  # it is in other tiles
        codes = parse_codes(question, index.alphabet, blanks=True)
        if question_for(index, kind, codes) != question:  # or AÑOS would be asked as ANOS
            return False
        if kind.startswith("anagrams") and 0 not in codes:
            return len(index.anagrams_of(codes)) > 0
        return bool(find_answers(index, kind, question))
    return False


def find_answers(index: WordIndex, kind: QuestionKind, question: str) -> list[str]:
    codes = parse_codes(question, index.alphabet, blanks=kind.startswith("anagrams"))
    if kind == "valid-or-phony":
        return [PHONY if index.id_of(codes) is None else VALID]
    if kind == "stems":
        return list(describe_stem(index, codes, ranked=False).words)
    if kind != "hooks":
        return index.words(_anagram_ids(index, question, codes))
    if (word := index.id_of(codes)) is None:
        return []
    hooked = [bytes([code]) + codes for code in codes_in_set(index.front_hooks.item(word))]
    hooked += [codes + bytes([code]) for code in codes_in_set(index.back_hooks.item(word))]
    return index.words(np.array([index.id_of(one) for one in dict.fromkeys(hooked)], np.int32))


def _anagram_ids(index: WordIndex, question: str, codes: bytes) -> WordIds:
    if 0 not in codes:
        return index.anagrams_of(codes)
    return index.all_ids[WordPattern.parse(question, index.alphabet).anagrams(index, index.all_ids)]
