"""Marks what a player types. A slip of the fingers is not a wrong guess."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from tilewright.errors import MalformedError, quoted
from tilewright.study.index import WordIndex
from tilewright.study.letters import codes_of, tiles_from, tiles_of
from tilewright.study.questions import PHONY, VALID, Kind

Outcome = Literal["right", "already-found", "wrong", "already-tried", "ignored"]
MOST_AT_ONCE = 200
_RULINGS = dict.fromkeys(("valid", "v", "yes", "y"), VALID)
_RULINGS |= dict.fromkeys(("phony", "phoney", "p", "no", "n"), PHONY)


@dataclass(frozen=True)
class Reply:
    guess: str
    outcome: Outcome
    text: str


class Marker:
    """Adds to `found` and `wrong` as it goes."""

    def __init__(
        self, answers: Collection[str], found: Collection[str], wrong: Collection[str]
    ) -> None:
        self._answers, self.found, self.wrong = set(answers), list(found), list(wrong)

    def mark(self, guess: str, fault: str | None = None, answer: str | None = None) -> Reply:
        """`answer` is the one that it tries for, if that is not the guess itself."""
        answer = answer or guess
        if answer in self.found:
            return Reply(answer, "already-found", f"{answer}: already found")
        if answer in self._answers and not fault:
            self.found.append(answer)
            return Reply(answer, "right", f"{answer} is right")
        if guess in self.wrong:
            return Reply(guess, "already-tried", f"{guess}: already tried")
        self.wrong.append(guess)
        return Reply(guess, "wrong", fault or f"{guess} is not in the word list")

    def is_answer(self, guess: str) -> bool:
        return guess in self._answers


def replies_to(
    index: WordIndex, kind: Kind, question: str, typed: str, marker: Marker
) -> list[Reply]:
    if kind == "valid-or-phony":
        if not (ruling := _RULINGS.get(typed.strip().lower())):
            return [_ignored(typed, "answer valid or phony")]
        fault = f"{question} is {'a phony' if ruling == VALID else 'valid'}"
        return [marker.mark(ruling, None if marker.is_answer(ruling) else fault)]
    guesses = re.findall(r"[^\s,;]+", typed)
    if not 0 < len(guesses) <= MOST_AT_ONCE:
        raise MalformedError(f"type from 1 to {MOST_AT_ONCE} answers")
    replies = []
    for guess in guesses:
        try:
            replies += list(_READERS[kind](index, question, guess.rstrip("#*!."), marker))
        except MalformedError as error:
            replies.append(_ignored(guess, error.cause))
    firsts = {reply.guess: reply for reply in reversed(replies)}
    # A phrase repeats its letters freely.
    return [reply for reply in replies if kind != "stems" or firsts[reply.guess] is reply]


def _ignored(guess: str, why: str) -> Reply:
    return Reply(guess[:60], "ignored", why)


def _spelled(index: WordIndex, typed: str) -> tuple[bytes, str]:
    codes = codes_of(typed, index.alphabet)
    return codes, "".join(tiles_from(codes, index.alphabet))


def _anagram(index: WordIndex, question: str, typed: str) -> tuple[bytes, str]:
    (codes, word), rack = _spelled(index, typed), codes_of(question, index.alphabet, blanks=True)
    if (Counter(codes) - Counter(rack)).total() > rack.count(0):
        raise MalformedError(f"{word} is not made of these tiles")
    if len(codes) < len(rack):
        raise MalformedError(f"use all {len(rack)} tiles: {word or 'that'} has {len(codes)}")
    return codes, word


def _anagrams(index: WordIndex, question: str, typed: str, marker: Marker) -> Iterator[Reply]:
    yield marker.mark(_anagram(index, question, typed)[1])


def _with_hooks(index: WordIndex, question: str, typed: str, marker: Marker) -> Iterator[Reply]:
    parts = typed.split(":")
    if len(parts) == 2:  # the word is whichever is as long as the question
        is_first = len(tiles_of(parts[0], index.alphabet)) == len(
            tiles_of(question, index.alphabet, "?")
        )
        parts = ["", *parts] if is_first else [*parts, ""]
    if len(parts) > 3:
        raise MalformedError(f"{quoted(typed)} has too many colons. Write AO:PES:OT")
    front, middle, back = parts if len(parts) == 3 else ("", typed, "")
    codes, word = _anagram(index, question, middle)
    if (at := index.id_of(codes)) is None:
        yield marker.mark(word)
        return
    given = [index.alphabet.in_order(set(tiles_of(x, index.alphabet))) for x in (front, back)]
    ends = [
        end
        for end, tiles, own in zip(
            ("front", "back"), given, (index.front_hooks, index.back_hooks), strict=True
        )
        if sum(1 << index.alphabet.numbers[tile] for tile in tiles) != own.item(at)
    ]
    fault = ends and f"{word} is a word, but those are not its {' or '.join(ends)} hooks"
    guess = (
        f"{''.join(given[0])}:{word}:{''.join(given[1])}" if any(given) else f"{word} with no hooks"
    )
    yield marker.mark(guess, fault or None, word)


def _hooks(index: WordIndex, question: str, typed: str, marker: Marker) -> Iterator[Reply]:
    """The whole word; or front hooks before a dash, and back hooks after it."""
    stem, word = _spelled(index, question)
    front, dash, back = typed.partition("-")
    if dash and (front or back):
        tried = [tile + word for tile in tiles_of(front, index.alphabet)]
        yield from map(
            marker.mark, tried + [word + tile for tile in tiles_of(back, index.alphabet)]
        )
        return
    codes, longer = _spelled(index, typed)
    if stem not in (codes[1:], codes[:-1]):
        raise MalformedError("type the whole word, or S- for a front hook and -S for a back one")
    yield marker.mark(longer)


def _stems(index: WordIndex, question: str, typed: str, marker: Marker) -> Iterator[Reply]:
    """Anything but the stem and one more is taken for letters, so an anamonic can be typed."""
    (codes, word), stem = (
        _spelled(index, re.sub("['’]", "", typed)),
        codes_of(question, index.alphabet),
    )
    added = Counter(codes) - Counter(stem)
    if len(codes) == len(stem) + 1 and added.total() == 1:
        fault = None if index.id_of(codes) is not None else f"{word} is not in the word list"
        letter = tiles_from(added, index.alphabet)[0]
        yield marker.mark(word, fault) if fault else marker.mark(letter)
        return
    for letter in tiles_from(dict.fromkeys(codes), index.alphabet):
        yield marker.mark(letter, None if marker.is_answer(letter) else f"{letter} makes no word")


def _recall(index: WordIndex, _: str, typed: str, marker: Marker) -> Iterator[Reply]:
    codes, word = _spelled(index, typed)
    is_other = index.id_of(codes) is not None and not marker.is_answer(word)
    yield marker.mark(word, f"{word} is a word, but not one of these" if is_other else None)


_READERS = {
    "anagrams": _anagrams,
    "anagrams-with-hooks": _with_hooks,
    "hooks": _hooks,
    "stems": _stems,
    "recall": _recall,
}
