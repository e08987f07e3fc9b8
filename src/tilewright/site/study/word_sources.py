"""What a quiz or new cards are made from."""

import random
from contextlib import suppress
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tilewright.errors import InputError, MalformedError
from tilewright.files.text import tidy
from tilewright.site.core.schemas import Label, RequestModel
from tilewright.site.study.student import Student
from tilewright.study import stems
from tilewright.study.letters import parse_codes
from tilewright.study.query import MAX_QUERY_LENGTH
from tilewright.study.questions import QUESTION_KINDS, QuestionKind, make_questions
from tilewright.study.search import sort_word_ids
from tilewright.study.words import Words
from tilewright.wording import pluralize

QuestionOrder = Literal["random", "alphabetical", "probability", "playability"]
MAX_SOURCE_WORDS = 150_000
MAX_SOURCE_WORDS_BY_KIND: dict[QuestionKind, int] = {
    "recall": 5000,
    "stems": 5000,
    "valid-or-phony": 5000,
}


class WordSource(RequestModel):
    """A `query`, a `saved_list`, or so many `top_stems`."""

    query: Annotated[str | None, Field(max_length=MAX_QUERY_LENGTH)] = None
    saved_list: Label | None = None
    top_stems: Annotated[int | None, Field(ge=1, le=5000)] = None
    stem_length: Annotated[int, Field(ge=stems.MIN_STEM_LENGTH, le=stems.MAX_STEM_LENGTH)] = 6
    word_list: Annotated[Label | None, Field(description="Null for your own.")] = None

    @property
    def name(self) -> str:
        """Empty if it names nothing."""
        top = (
            self.top_stems and f"the top {pluralize(self.top_stems, 'stem')} of {self.stem_length}"
        )
        given = [x for x in (self.query, self.saved_list, top) if x is not None]
        if len(given) > 1:
            raise MalformedError("give a search, a saved list or top stems, and not two of them")
        return tidy(str(given[0])) or "?" if given else ""


def load_words(
    student: Student, words: Words, material: WordSource, order: QuestionOrder
) -> list[bytes]:
    """A saved list's phonies and alphagrams are kept, and go where their anagrams would."""
    index, sort = words._index, "alphabetical" if order == "random" else order
    if not material.name:
        raise MalformedError("give a search, a saved list or a number of top stems")
    if material.top_stems:
        top = stems.ranked_stems(index, material.stem_length)[: material.top_stems]
        found = [row.tobytes() for row in top]
        return sorted(found) if order == "alphabetical" else found
    if material.query is not None:
        return list(index.keys[words._find(material.query, sort).ids].tolist())
    found = []
    for word in student.saved_words(material.saved_list or ""):
        with suppress(MalformedError):  # it was saved with other tiles
            found.append(parse_codes(word, index.alphabet))
    if sort == "alphabetical":
        return found
    places = np.empty(len(index.all_ids), np.int64)
    places[sort_word_ids(index, words._sources, index.all_ids, sort)] = index.all_ids
    return sorted(
        found, key=lambda x: min(places[index.anagrams_of(x)].tolist(), default=len(places))
    )


def load_questions(
    student: Student,
    words: Words,
    kind: QuestionKind,
    material: WordSource,
    order: QuestionOrder,
    seed: int | None,
) -> list[str]:
    found, chance = load_words(student, words, material, order), random.Random(seed)
    check_source_size(kind, len(found))
    if order == "random":
        chance.shuffle(found)
    questions = list(make_questions(words._index, kind, found, chance))
    if not questions:
        wanted = QUESTION_KINDS[kind][0].lower()
        raise InputError(f"none of these has any {wanted} in the {words.lexicon.name} word list")
    return sorted(questions) if order == "alphabetical" else questions


def check_source_size(kind: QuestionKind, count: int) -> None:
    if not count:
        raise InputError("this finds no words")
    if count > (most := MAX_SOURCE_WORDS_BY_KIND.get(kind, MAX_SOURCE_WORDS)):
        raise InputError(
            f"this finds {count:,} words, and {QUESTION_KINDS[kind][0].lower()} can take "
            f"{most:,} at once. "
            f"Narrow it, as with limit-probability:{most}"
        )
