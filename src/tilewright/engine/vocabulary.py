"""Builds the smaller word lists of the weaker robots.

In English they all know the words of `data/everyday.txt`, and the beginner knows no others. A word
list does not say how common its words are, but common words tend to have large families of
inflections and compounds. So a robot also knows the words of each length with the largest families.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import xxhash

from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.models import LexiconData, text_digest

_ENDINGS = 20
_MIN_PART_LENGTH = 3
_KNOWN_IN_ANY_LIST = 30  # words of each length, so that a tiny list is known whole


@lru_cache(maxsize=8)
def vocabulary(lexicon: Lexicon, shares: tuple[float, ...], everyday_only: bool = False) -> Lexicon:
    """Return the part of a word list that a weaker robot knows.

    `shares` has the share of words known for each length from two letters on, and its last item
    serves for all longer words. With `everyday_only`, the shares apply only to a list that is not
    English.
    """

    def build() -> str:
        words = list(lexicon)
        known = _everyday_among(words)
        if not (known and everyday_only):
            known.update(_familiar(words, shares))
        return "\n".join(sorted(known))

    name = f"{lexicon.name} for a weaker robot"
    key = f"vocabulary2 {lexicon.digest} {shares} {everyday_only} {_everyday_text()}"
    return Lexicon(LexiconData(name, text_digest(key), lexicon._tiles, cache(build)))


@cache
def _everyday_text() -> str:
    lines = (Path(__file__).parent / "data" / "everyday.txt").read_text("utf-8").splitlines()
    return " ".join(line for line in lines if not line.startswith("#"))


def _everyday_among(words: list[str]) -> set[str]:
    """Return the everyday words in a list, or none if it lacks most and so is not English."""
    everyday = set(_everyday_text().split())
    found = everyday.intersection(words)
    return found if 2 * len(found) > len(everyday) else set()


def _familiar(words: list[str], shares: Sequence[float]) -> list[str]:
    family = _families(words)
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    known: list[str] = []
    for length, group in by_length.items():
        group.sort(key=lambda word: (-family[word], xxhash.xxh32_intdigest(word.encode())))
        share = shares[min(length - 2, len(shares) - 1)]
        known += group[: max(round(share * len(group)), _KNOWN_IN_ANY_LIST)]
    return known


def _families(words: list[str]) -> dict[str, float]:
    """Score each word by the number of its inflections and compounds in the list."""
    listed = set(words)
    splits = [
        (word[:cut], word[cut:])
        for word in words
        for cut in range(2, len(word))
        if word[:cut] in listed
    ]
    usual = Counter(tail for head, tail in splits if len(head) > _MIN_PART_LENGTH + 1)
    endings = [ending for ending, _ in usual.most_common(_ENDINGS)]
    family: Counter[str] = Counter()
    for head, tail in splits:
        if tail in listed and tail not in endings and len(head + tail) > 2 * _MIN_PART_LENGTH:
            family[head] += len(tail) > _MIN_PART_LENGTH or len(head) == _MIN_PART_LENGTH + 1
            family[tail] += len(head) > _MIN_PART_LENGTH
    sizes = {word: float(family[word]) for word in words}
    inflections = {}
    for word in family:
        forms = (stem + ending for stem in _stems(word) for ending in endings)
        inflections[word] = [form for form in forms if form in listed and len(form) > len(word)]
        sizes[word] += len(inflections[word])
    for word, longer in inflections.items():
        for form in longer if len(word) > _MIN_PART_LENGTH else ():
            sizes[form] = max(sizes[form], family[word] / (1 + len(form) - len(word)))
    return sizes


def _stems(word: str) -> list[str]:
    """List a word's forms before a suffix: as is, or with its last letter doubled or dropped."""
    stems = [word, word + word[-1]]
    return [*stems, word[:-1]] if len(word) > _MIN_PART_LENGTH else stems
