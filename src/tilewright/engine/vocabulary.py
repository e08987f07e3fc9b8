"""The smaller word lists of the weaker robots.

A list says nothing of how common its words are, but everyday words have large families: endings,
and compounds at either end. So a robot knows the words of each length with the largest.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

import xxhash

from tilewright.lexicon.lexicon import Lexicon, digest_of

_LONGEST_ENDING = 3
_SHORTEST_PART = 3
_KNOWN_IN_ANY_LIST = 30  # words of each length, so that a tiny list is known whole


@lru_cache(maxsize=8)
def vocabulary(lexicon: Lexicon, shares: tuple[float, ...]) -> Lexicon:
    """`shares` go by length from two letters on, and the last serves for all longer words."""
    name = f"{lexicon.name} for a weaker robot"
    digest = digest_of(f"vocabulary1 {lexicon.digest} {shares}")
    return Lexicon(name, digest, lexicon._tiles, cache(lambda: _familiar(list(lexicon), shares)))


def _familiar(words: list[str], shares: Sequence[float]) -> str:
    family = _families(words)
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    known: list[str] = []
    for length, group in by_length.items():
        group.sort(key=lambda word: (-family[word], xxhash.xxh32_intdigest(word.encode())))
        share = shares[min(length - 2, len(shares) - 1)]
        known += group[: max(round(share * len(group)), _KNOWN_IN_ANY_LIST)]
    return "\n".join(sorted(known))


def _families(words: list[str]) -> dict[str, float]:
    listed = set(words)
    relatives: Counter[str] = Counter()
    stems: dict[str, str] = {}
    for word in words:
        for cut in range(2, len(word)):
            head, tail = word[:cut], word[cut:]
            if head not in listed:
                continue
            if len(tail) <= _LONGEST_ENDING and cut >= _SHORTEST_PART:
                relatives[head] += 1
                stems[word] = head
            if tail in listed and len(word) >= 2 * _SHORTEST_PART:
                relatives[head] += len(tail) >= _SHORTEST_PART
                relatives[tail] += cut >= _SHORTEST_PART
    family = {word: float(relatives[word]) for word in words}
    # A word with a short ending is nearly as familiar as its stem, if that is not short too.
    for word, stem in stems.items():
        likeness = (len(stem) - 2) / len(word) / (len(word) - len(stem))
        family[word] = max(family[word], likeness * relatives[stem])
    return family
