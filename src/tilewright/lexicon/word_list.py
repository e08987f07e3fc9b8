"""Checks the entries that a reader found, and makes a clean word list of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tilewright.errors import MalformedError, quoted
from tilewright.lexicon.graph import MOST_WORDS
from tilewright.lexicon.spelling import to_rows
from tilewright.tiles.catalogue import tile_sets
from tilewright.tiles.layout import LONGEST_SIDE
from tilewright.tiles.tileset import TileSet


class Entry(NamedTuple):
    word: str
    definition: str
    line: int | None


@dataclass
class WordList:
    words: str  # sorted, one a line
    tiles: TileSet
    definitions: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def gather(entries: Sequence[Entry], tiles: TileSet | None, *, skip_bad: bool) -> WordList:
    if not entries:
        raise MalformedError("this is not a word list: it holds no words")
    if len(entries) > MOST_WORDS:
        raise MalformedError(f"a word list may have at most {MOST_WORDS:,} words")
    text = "\n".join(entry.word.strip().replace("\n", " ") for entry in entries)
    notes = []
    guessed = tiles is None
    if tiles is None:
        tiles = _likeliest_tile_set(text)
        if tiles.name != "english":
            notes.append(f"read with the {tiles.name} tiles; --tiles chooses others")
    text = tiles.alphabet.upper(text)
    if not guessed and (plain := tiles.alphabet.without_accents(text)) != text:
        text = plain
        notes.append(f"accents that the {tiles.name} tiles lack were dropped")
    if any(len(letter) > 1 for letter in tiles.alphabet.letters):
        text = re.sub(r"[\[\]|]", "", text)
    words = text.split("\n")
    _, usable = to_rows(text, tiles.alphabet, LONGEST_SIDE)
    whole = re.compile(f"(?:{'|'.join(map(re.escape, tiles.alphabet.letters))})++")
    left_out = [int(at) for at in np.flatnonzero(~usable)]
    bad = [at for at in left_out if len(words[at]) > 100 or not whole.fullmatch(words[at])]
    if bad and (not skip_bad or len(bad) > len(words) / 2):
        raise _refusal(entries[bad[0]], len(bad), len(words), tiles)
    if bad:
        first = quoted(entries[bad[0]].word)
        notes.append(f"left out {len(bad):,} that the tiles cannot spell, such as {first}")
    if len(left_out) > len(bad):
        notes.append(f"left out {len(left_out) - len(bad):,} of 1 tile or over {LONGEST_SIDE}")
    if len(left_out) == len(words):
        raise MalformedError(f"it has no word of 2 to {LONGEST_SIDE} tiles")

    definitions: dict[str, dict[str, None]] = {}
    kept = set()
    for word, entry, is_usable in zip(words, entries, usable.tolist(), strict=True):
        if is_usable:
            kept.add(word)
            if entry.definition:
                definitions.setdefault(word, {})[" ".join(entry.definition.split())] = None
    senses = {word: " / ".join(listed) for word, listed in definitions.items()}
    return WordList("\n".join(sorted(kept)), tiles, senses, notes)


def _likeliest_tile_set(text: str) -> TileSet:
    sample = text.upper().split("\n")
    sample = sample[:: len(sample) // 50_000 + 1]

    def spelled(tiles: TileSet) -> int:
        own = set("".join(tiles.alphabet.letters))
        return sum(map(own.issuperset, sample))

    def fit(tiles: TileSet) -> tuple[int, int]:
        return spelled(tiles), sum(map(tiles.characters_on_tiles.issuperset, sample))

    english = tile_sets()["english"]
    best = english if text.isascii() else max(tile_sets().values(), key=fit)
    # A few letters in common, such as the Ç of French and Catalan, prove nothing.
    return best if len(sample) - spelled(best) < (len(sample) - spelled(english)) / 10 else english


def _refusal(first: Entry, bad: int, total: int, tiles: TileSet) -> MalformedError:
    cause = f"{quoted(first.word)} is not a word in the {tiles.name} tiles"
    if bad > total / 2:
        advice = "Nor are most entries: is this a word list?"
    else:
        advice = f"Mend it, or add the list with --skip-bad to leave out all {bad:,} such"
    language = "" if first.word.isascii() else " For another language, name its --tiles."
    return MalformedError(f"{cause}.{language} {advice}", line=first.line)
