"""The kinds of quiz question, and how to make questions and find their answers.

A question is only text, and its answers are looked up when it is asked. So a card survives any
change of word list.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, get_args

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
WORD_CARD_KINDS: tuple[QuestionKind, ...] = get_args(CardKind)
KIND_TITLES: dict[QuestionKind, str] = {
    "anagrams": "Anagrams",
    "anagrams-with-hooks": "Anagrams with hooks",
    "hooks": "Hooks",
    "recall": "List recall",
    "stems": "Stems",
    "valid-or-phony": "Valid or phony",
    "puzzles": "Puzzles",
}
KIND_PROMPTS: dict[QuestionKind, str] = {
    "anagrams": "Find every word of these tiles.",
    "anagrams-with-hooks": "Give each word with its hooks, as AO:PES:OT.",
    "hooks": "Give each word that one more letter makes, at the front or the back.",
    "recall": "Name every word of the list.",
    "stems": "Give each letter that makes a word with these, or the word.",
    "valid-or-phony": "Is this a word?",
    "puzzles": "Find the best move.",
}
# The common searches that the quiz dialog offers by name.
PRESET_SEARCHES = {
    "length:2": "Two-letter words",
    "length:3": "Three-letter words",
    "pattern:*[JQXZ]* length:2-4": "Short words with J, Q, X or Z",
    "includes:Q not includes:U length:2-8": "Words with Q and no U",
    "length:7 probability:1-100": "100 likely seven-letter words",
    "length:8 probability:1-100": "100 likely eight-letter words",
}


def question_for(index: WordIndex, kind: QuestionKind, codes: bytes) -> str:
    """Return the question for a word: the word itself or its alphagram, depending on the kind."""
    in_order = kind in ("hooks", "valid-or-phony")
    return codes_to_text(codes if in_order else alphagram_codes(codes), index.alphabet)


def make_questions(
    index: WordIndex, kind: QuestionKind, words: Sequence[bytes], rng: random.Random
) -> Iterator[str]:
    """Yield a question for each word in turn, skipping repeats and questions with no answer.

    A stem keeps the spelling that it was given. For valid-or-phony, about half the words become
    phonies.
    """

    def swapped(word: bytes) -> bytes:
        swaps = index.id_of(word) is not None and rng.random() < 0.5
        return (swaps and make_phony(index, word, fits, rng)) or word

    fits, seen = similarity_test(words if kind == "valid-or-phony" else ()), set()
    with progress.task("Making questions", len(words)) as advance:
        for codes in map(swapped, words) if kind == "valid-or-phony" else words:
            question = question_for(index, kind, codes)
            if question not in seen and can_be_asked(index, kind, question):
                yield codes_to_text(codes, index.alphabet) if kind == "stems" else question
            seen.add(question)
            advance(1)


def normalize_question(index: WordIndex, kind: QuestionKind, typed: str) -> str:
    """Convert typed or imported text to the form in which its card is stored.

    Text that this alphabet cannot spell is only put in capitals, since another word list may suit
    it.
    """
    upper = index.alphabet.upper(tidy(typed))[:MAX_TYPED_LETTERS]
    with suppress(MalformedError):
        if index.alphabet.plain(upper) == upper:
            return question_for(index, kind, parse_codes(upper, index.alphabet, blanks=True))
    return upper or "?"


def can_be_asked(index: WordIndex, kind: QuestionKind, question: str) -> bool:
    """Tell whether the question has an answer in this word list."""
    if kind == "puzzles":
        return True
    with suppress(MalformedError):  # the question was made with another alphabet
        codes = parse_codes(question, index.alphabet, blanks=True)
        if question_for(index, kind, codes) != question:  # otherwise AÑOS would be asked as ANOS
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
    return index.words(np.array(list(map(index.id_of, dict.fromkeys(hooked))), np.int32))


def _anagram_ids(index: WordIndex, question: str, codes: bytes) -> WordIds:
    if 0 not in codes:
        return index.anagrams_of(codes)
    return index.all_ids[WordPattern.parse(question, index.alphabet).anagrams(index, index.all_ids)]
