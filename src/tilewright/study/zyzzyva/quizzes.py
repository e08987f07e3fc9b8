"""Reads a quiz that Zyzzyva saved (.zzq), and puts its questions in Zyzzyva's order."""

from dataclasses import dataclass
from typing import Literal, TypeVar
from xml.etree.ElementTree import Element

import numpy as np

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.documents import check_range
from tilewright.study.conditions import SearchSources
from tilewright.study.index import WordIndex
from tilewright.study.index_builder import WordIds
from tilewright.study.probability import MAX_BLANKS
from tilewright.study.questions import QuestionKind, question_for
from tilewright.study.zyzzyva.documents import SEARCH_TAG, read_number
from tilewright.study.zyzzyva.searches import ZyzzyvaSearch, read_search

T = TypeVar("T")
ZyzzyvaOrder = Literal[
    "random", "alphabetical", "probability", "playability", "due", "missed-first"
]
_KINDS: dict[str, QuestionKind] = {
    "Anagrams": "anagrams",
    "Anagrams with Hooks": "anagrams-with-hooks",
    "Hooks": "hooks",
    "Word List Recall": "recall",
}
_ORDERS: dict[str, ZyzzyvaOrder] = {
    "Random": "random",
    "Alphabetical": "alphabetical",
    "Probability": "probability",
    "Playability": "playability",
    "Schedule": "due",
    "Schedule (Cardbox 0 First)": "missed-first",
}
_ASKS_SEARCH = {"search": True, "cardbox-ready": False}
_MAKES_CARDS = {"Standard": False, "Cardbox": True}
_IS_PER_ANSWER = {"per question": False, "per response": True}
_PARTS = ("question-source", "randomizer", "response", "timer", "progress")
_MULTIPLY_WITH_CARRY = 1  # Zyzzyva's other shuffle differs between computers, so cannot be repeated
_MAX_TIMER_SECONDS = 3600


@dataclass(frozen=True)
class ZyzzyvaQuiz:
    kind: QuestionKind
    word_list: str
    search: ZyzzyvaSearch | None  # None if the quiz asks the cards that are due
    order: ZyzzyvaOrder
    blanks: int  # how many blanks its probability order allows
    seeds: tuple[int, int] | None  # the seeds of its shuffle, if that can be repeated
    makes_cards: bool
    seconds: int
    per_answer: bool
    done: int  # how many questions were finished
    missed: list[str]

    @property
    def has_repeatable_order(self) -> bool:
        is_seeded = self.order == "random" and self.seeds is not None
        return is_seeded or self.order in ("alphabetical", "probability")

    def questions(self, index: WordIndex, sources: SearchSources, found: WordIds) -> list[str]:
        """List the questions for the `found` words, in the quiz's order or else alphabetically."""
        if self.order == "playability":
            most_played = sources.playability(index).order
            found = most_played[index.mask_of(found).take(most_played)]
        elif self.kind != "hooks":
            found = index.by_alphagram[index.mask_of(found).take(index.by_alphagram)]
        if self.order == "probability":
            found = found[np.argsort(-index.ways[self.blanks].take(found), kind="stable")]
        words = index.keys[found].tolist()
        questions = list(dict.fromkeys(question_for(index, self.kind, codes) for codes in words))
        if self.order == "random" and self.seeds:
            shuffle(questions, *self.seeds)
        return questions


def read_quiz(top: Element) -> ZyzzyvaQuiz:
    for part in top:
        if part.tag not in _PARTS:
            raise InputError(f"its part {quoted(part.tag)} cannot be followed")
    source, shuffler, _, timer, progress = (next(top.iterfind(tag), Element(tag)) for tag in _PARTS)
    is_one_question = source.get("single-question") == "true"
    kind = _translate("type of quiz", top.get("type", "Anagrams"), _KINDS)
    asks_search = _translate("source of questions", source.get("type", ""), _ASKS_SEARCH)
    search = source.find(SEARCH_TAG)
    if asks_search and search is None:
        raise MalformedError("this quiz is damaged: its search is missing")
    seeds = read_number(shuffler, "seed", 0), read_number(shuffler, "seed2", 0)
    is_repeatable = all(seeds) and read_number(shuffler, "algorithm", 0) == _MULTIPLY_WITH_CARRY
    blanks = read_number(top, "probability-num-blanks", MAX_BLANKS)
    seconds = read_number(timer, "duration", 0)
    check_range(blanks, 0, MAX_BLANKS, "the number of blanks")
    check_range(seconds, 0, _MAX_TIMER_SECONDS, "the timer's seconds")
    is_complete = progress.get("question-complete") == "true"
    return ZyzzyvaQuiz(
        kind="recall" if is_one_question else kind,
        word_list=top.get("lexicon", ""),
        search=read_search(search) if asks_search and search is not None else None,
        order=_translate("order", top.get("question-order", "Random"), _ORDERS),
        blanks=blanks,
        seeds=seeds if is_repeatable else None,
        makes_cards=_translate("method", top.get("method", "Standard"), _MAKES_CARDS),
        seconds=seconds,
        per_answer=_translate("timer", timer.get("type", "per question"), _IS_PER_ANSWER),
        done=read_number(progress, "question", 0) + is_complete,
        missed=[x.get("word", "") for x in progress.findall("missed-responses/response")],
    )


def shuffle(items: list[T], high: int, low: int) -> None:
    """Shuffle in place as Zyzzyva does: Fisher-Yates, with a multiply-with-carry generator."""
    for at in range(len(items) - 1):
        high = 36969 * (high & 0xFFFF) + (high >> 16 & 0xFFFF)
        low = 18000 * (low & 0xFFFF) + (low >> 16 & 0xFFFF)
        drawn = ((high << 16) + low) & 0xFFFFFFFF
        other = at + drawn // (0xFFFFFFFF // (len(items) - at) + 1)
        items[at], items[other] = items[other], items[at]


def _translate(what: str, name: str, choices: dict[str, T]) -> T:
    if name not in choices:
        advice = f"Those that can are: {', '.join(choices)}"
        raise InputError(f"its {what}, {quoted(name)}, cannot be followed. {advice}")
    return choices[name]
