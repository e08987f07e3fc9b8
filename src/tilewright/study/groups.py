"""The named groups of words that players study, such as high fives and type I sevens."""

from functools import partial
from typing import Any

import numpy as np

from tilewright.errors import InputError, unknown_name
from tilewright.study.index import WordIndex, WordMask
from tilewright.study.letters import parse_codes
from tilewright.study.patterns import WordPattern
from tilewright.study.probability import count_ways
from tilewright.study.stems import ranked_stems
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


def group_mask(index: WordIndex, name: str) -> WordMask:
    """Return a mask of the words in the named group. Roman numerals and spaces are accepted."""
    name = "-".join(name.lower().replace("_", " ").replace("-", " ").split())
    for figure, numeral in enumerate(("i", "ii", "iii"), 1):
        name = name.replace(f"-{numeral}-", f"-{figure}-")
    if name not in GROUPS:
        raise unknown_name("group", name, list(GROUPS))
    if "hook" in name:
        front, back = index.drops_front, index.drops_back
        return {"front-hooks": front, "back-hooks": back}.get(name, front | back)
    tables = index.cached_tables("groups1", "", partial(_build_groups, index))
    if name not in tables:
        raise InputError(f"the group {name} is defined only for the English letters")
    return np.frombuffer(tables[name], np.bool_)


def _build_groups(index: WordIndex) -> dict[str, Any]:
    groups = {
        "type-1-sevens": _with_a_top_stem(index, 7, 6),
        "type-1-eights": _with_a_top_stem(index, 8, 6),
        "stem-eights": _with_a_top_stem(index, 8, 7),
    }
    alphabet, every = index.alphabet, index.all_ids
    if alphabet.letters != tile_sets()["english"].alphabet.letters:
        return groups
    starts_high = WordPattern.parse("[FHKVWY]????", alphabet).matches(index, every)
    ends_high = WordPattern.parse("????[FHKVWY]", alphabet).matches(index, every)
    has_jqxz = index.count_covered(every, parse_codes("JQXZ", alphabet)) > 0
    groups["high-fives"] = (starts_high | ends_high) & ~has_jqxz
    common = WordPattern.parse(_TYPE_2_TILES, alphabet).subanagrams(index, every)
    for size, benchmark in (("sevens", "HUNTERS"), ("eights", "NOTIFIED")):
        others = (index.lengths == len(benchmark)) & ~groups[f"type-1-{size}"]
        row = np.frombuffer(parse_codes(benchmark, alphabet), np.uint8)[None]
        likely = index.ways[-1] >= count_ways(row, index.tiles)[-1]
        groups[f"type-2-{size}"] = others & common
        groups[f"type-3-{size}"] = others & ~common & likely
    return groups


def _with_a_top_stem(index: WordIndex, length: int, stem_length: int) -> WordMask:
    """Return a mask of the words of `length` that contain one of the top 100 stems."""
    among = index.ids_of_length(length)
    found = np.zeros(len(among), np.bool_)
    for stem in ranked_stems(index, stem_length)[:_TOP_STEMS]:
        found |= index.count_covered(among, stem.tobytes()) == stem_length
    return index.mask_of(among[found])
