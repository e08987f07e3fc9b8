"""The groups of words that players study by name."""

from functools import partial
from typing import Any

import numpy as np

from tilewright.errors import InputError, unknown_name
from tilewright.study.index import Mask, WordIndex
from tilewright.study.letters import codes_of
from tilewright.study.patterns import Pattern
from tilewright.study.probability import ways_of
from tilewright.study.stems import most_useful
from tilewright.tiles.catalogue import tile_sets

GROUPS = {
    "hook-words": "Hook words",
    "front-hooks": "Front hooks",
    "back-hooks": "Back hooks",
    "high-fives": "High fives",
    "type-1-sevens": "Type I sevens",
    "type-2-sevens": "Type II sevens",
    "type-3-sevens": "Type III sevens",
    "type-1-eights": "Type I eights",
    "type-2-eights": "Type II eights",
    "type-3-eights": "Type III eights",
    "stem-eights": "Eights from seven-letter stems",
}
_TOP_STEMS = 100
_TYPE_2_TILES = "AAADEEEEGIIILNNOORRSSTTU"


def members_of(index: WordIndex, name: str) -> Mask:
    name = "-".join(name.lower().replace("_", " ").replace("-", " ").split())
    for figure, numeral in enumerate(("i", "ii", "iii"), 1):
        name = name.replace(f"-{numeral}-", f"-{figure}-")
    if name not in GROUPS:
        raise unknown_name("group", name, list(GROUPS), f"There are: {', '.join(GROUPS)}.")
    if "hook" in name:
        front, back = index.drops_front, index.drops_back
        return {"front-hooks": front, "back-hooks": back}.get(name, front | back)
    tables = index.tables("groups1", "", partial(_build, index))
    if name not in tables:
        raise InputError(f"the group {name} is defined only for the English letters")
    return np.frombuffer(tables[name], np.bool_)


def _build(index: WordIndex) -> dict[str, Any]:
    groups = {
        "type-1-sevens": _with_a_top_stem(index, 7, 6),
        "type-1-eights": _with_a_top_stem(index, 8, 6),
        "stem-eights": _with_a_top_stem(index, 8, 7),
    }
    alphabet, every = index.alphabet, index.every
    if alphabet.letters != tile_sets()["english"].alphabet.letters:
        return groups
    ends = [
        Pattern.read(x, alphabet).matches(index, every) for x in ("[FHKVWY]????", "????[FHKVWY]")
    ]
    groups["high-fives"] = (ends[0] | ends[1]) & (
        index.covered(every, codes_of("JQXZ", alphabet)) == 0
    )
    common = Pattern.read(_TYPE_2_TILES, alphabet).subanagrams(index, every)
    for size, least in (("sevens", "HUNTERS"), ("eights", "NOTIFIED")):
        others = (index.lengths == len(least)) & ~groups[f"type-1-{size}"]
        row = np.frombuffer(codes_of(least, alphabet), np.uint8)[None]
        likely = index.ways[-1] >= ways_of(row, index.tiles)[-1]
        groups[f"type-2-{size}"] = others & common
        groups[f"type-3-{size}"] = others & ~common & likely
    return groups


def _with_a_top_stem(index: WordIndex, length: int, stem_length: int) -> Mask:
    among = index.of_length(length)
    found = np.zeros(len(among), np.bool_)
    for stem in most_useful(index, stem_length)[:_TOP_STEMS]:
        found |= index.covered(among, stem.tobytes()) == stem_length
    return index.mask_of(among[found])
