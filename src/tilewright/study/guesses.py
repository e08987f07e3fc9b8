"""Marks the answers that a player types in a word quiz.

A typing slip, such as a word that does not use the question's tiles, is ignored rather than wrong.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from tilewright.errors import MalformedError, quoted
from tilewright.study.index import WordIndex
from tilewright.study.letters import codes_to_tiles, letter_set, parse_codes, parse_tiles
from tilewright.study.questions import PHONY, VALID, QuestionKind

GuessOutcome = Literal["right", "already-found", "wrong", "already-tried", "ignored"]
MAX_GUESSES_AT_ONCE = 200
_RULINGS = dict.fromkeys(("valid", "v", "yes", "y"), VALID)
_RULINGS |= dict.fromkeys(("phony", "phoney", "p", "no", "n"), PHONY)


@dataclass(frozen=True)
class GuessReply:
    """The outcome of one guess, with a message for the player."""

    guess: str
    outcome: GuessOutcome
    text: str


Replies = list[GuessReply]


class GuessMarker:
    """Marks guesses at one question, and collects them in `found` and `wrong`."""

    def __init__(
        self, answers: Collection[str], found: Collection[str], wrong: Collection[str]
    ) -> None:
        self.answers, self.found, self.wrong = set(answers), list(found), list(wrong)

    def mark(self, guess: str, fault: str | None = None, answer: str | None = None) -> GuessReply:
        """Judge a guess, record it as found or wrong, and return the reply for the player.

        Passing a `fault` message makes the guess wrong. `answer` is the word inside a guess that
        has more than the word, such as PES in the hooks guess `AO:PES:OT`.
        """
        answer = answer or guess
        if answer in self.found:
            return GuessReply(answer, "already-found", f"{answer}: already found")
        if answer in self.answers and not fault:
            self.found.append(answer)
            return GuessReply(answer, "right", f"{answer} is right")
        if guess in self.wrong:
            return GuessReply(guess, "already-tried", f"{guess}: already tried")
        self.wrong.append(guess)
        return GuessReply(guess, "wrong", fault or f"{guess} is not in the word list")


def mark_guesses(
    index: WordIndex, kind: QuestionKind, question: str, typed: str, marker: GuessMarker
) -> Replies:
    """Split the typed text into guesses, and mark each by the rules for this kind of question."""
    if kind == "valid-or-phony":
        if not (ruling := _RULINGS.get(typed.strip().lower())):
            return [ignored_guess(typed, "answer valid or phony")]
        fault = f"{question} is {'a phony' if ruling == VALID else 'valid'}"
        return [marker.mark(ruling, None if ruling in marker.answers else fault)]
    guesses = re.findall(r"[^\s,;]+", typed)
    if not 0 < len(guesses) <= MAX_GUESSES_AT_ONCE:
        raise MalformedError(f"type from 1 to {MAX_GUESSES_AT_ONCE} answers")
    replies = []
    for guess in guesses:
        try:
            replies += _MARKERS[kind](index, question, guess.rstrip("#*!."), marker)
        except MalformedError as error:
            replies.append(ignored_guess(guess, error.cause))
    firsts = {reply.guess: reply for reply in reversed(replies)}
    # An anamonic may repeat a letter, so a stem's letter gets only its first reply.
    return [reply for reply in replies if kind != "stems" or firsts[reply.guess] is reply]


def ignored_guess(guess: str, why: str) -> GuessReply:
    return GuessReply(guess[:60], "ignored", why)


def _parse_word(index: WordIndex, typed: str) -> tuple[bytes, str]:
    codes = parse_codes(typed, index.alphabet)
    return codes, "".join(codes_to_tiles(codes, index.alphabet))


def _parse_anagram(index: WordIndex, question: str, typed: str) -> tuple[bytes, str]:
    """Parse a guess, and refuse it unless it uses exactly the question's tiles."""
    codes, word = _parse_word(index, typed)
    rack = parse_codes(question, index.alphabet, blanks=True)
    if (Counter(codes) - Counter(rack)).total() > rack.count(0):
        raise MalformedError(f"{word} is not made of these tiles")
    if len(codes) < len(rack):
        raise MalformedError(f"use all {len(rack)} tiles: {word or 'that'} has {len(codes)}")
    return codes, word


def _mark_anagram(index: WordIndex, question: str, typed: str, marker: GuessMarker) -> Replies:
    return [marker.mark(_parse_anagram(index, question, typed)[1])]


def _mark_with_hooks(index: WordIndex, question: str, typed: str, marker: GuessMarker) -> Replies:
    """Mark a guess of the form FRONT:WORD:BACK, which must give all of the word's hooks."""
    parts, alphabet = typed.split(":"), index.alphabet
    if len(parts) == 2:  # the word is the part that is as long as the question
        is_first = len(parse_tiles(parts[0], alphabet)) == len(parse_tiles(question, alphabet, "?"))
        parts = ["", *parts] if is_first else [*parts, ""]
    if len(parts) > 3:
        raise MalformedError(f"{quoted(typed)} has too many colons. Write AO:PES:OT")
    before, middle, after = parts if len(parts) == 3 else ("", typed, "")
    codes, word = _parse_anagram(index, question, middle)
    if (word_id := index.id_of(codes)) is None:
        return [marker.mark(word)]
    front, back = (alphabet.in_order(set(parse_tiles(x, alphabet))) for x in (before, after))
    ends = ("front", front, index.front_hooks), ("back", back, index.back_hooks)
    wrong = [end for end, given, hooks in ends if letter_set(given, alphabet) != hooks[word_id]]
    fault = f"{word} is a word, but those are not its {' or '.join(wrong)} hooks" if wrong else None
    guess = f"{''.join(front)}:{word}:{''.join(back)}" if front or back else f"{word} with no hooks"
    return [marker.mark(guess, fault, word)]


def _mark_hooks(index: WordIndex, question: str, typed: str, marker: GuessMarker) -> Replies:
    """Judge a guess in a hooks quiz: a longer word, or hook letters as `AO-` (front) or `-OT`."""
    stem, word = _parse_word(index, question)
    front, dash, back = typed.partition("-")
    if dash and (front or back):
        hooked = [tile + word for tile in parse_tiles(front, index.alphabet)]
        hooked += [word + tile for tile in parse_tiles(back, index.alphabet)]
        return list(map(marker.mark, hooked))
    codes, longer = _parse_word(index, typed)
    if stem not in (codes[1:], codes[:-1]):
        raise MalformedError("type the whole word, or S- for a front hook and -S for a back one")
    return [marker.mark(longer)]


def _mark_stem_letters(index: WordIndex, question: str, typed: str, marker: GuessMarker) -> Replies:
    """Mark a word made of the stem and one more letter, or else mark each typed letter.

    The second form lets a player answer by typing an anamonic.
    """
    codes, word = _parse_word(index, re.sub("['’]", "", typed))
    stem = parse_codes(question, index.alphabet)
    added = Counter(codes) - Counter(stem)
    if len(codes) == len(stem) + 1 and added.total() == 1:
        letter = codes_to_tiles(added, index.alphabet)[0]
        return [marker.mark(word if index.id_of(codes) is None else letter)]
    letters = codes_to_tiles(dict.fromkeys(codes), index.alphabet)
    return [marker.mark(x, None if x in marker.answers else f"{x} makes no word") for x in letters]


def _mark_recalled_word(index: WordIndex, _: str, typed: str, marker: GuessMarker) -> Replies:
    codes, word = _parse_word(index, typed)
    is_other = index.id_of(codes) is not None and word not in marker.answers
    return [marker.mark(word, f"{word} is a word, but not one of these" if is_other else None)]


_MARKERS = {
    "anagrams": _mark_anagram,
    "anagrams-with-hooks": _mark_with_hooks,
    "hooks": _mark_hooks,
    "stems": _mark_stem_letters,
    "recall": _mark_recalled_word,
}
