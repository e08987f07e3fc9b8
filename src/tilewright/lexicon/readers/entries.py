"""Checks the entries that were parsed from a file, and makes a clean word list of them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tilewright.errors import MalformedError, quoted
from tilewright.lexicon.graph import MAX_WORDS
from tilewright.lexicon.word_arrays import WordRows, lengths_of, to_rows
from tilewright.tiles.catalogue import tile_sets
from tilewright.tiles.layout import MAX_BOARD_SIDE
from tilewright.tiles.tileset import TileSet
from tilewright.wording import join_names, option_name

# The letters that a language writes, though its tiles lack them.
_USUAL_LETTERS = {
    "catalan": "àèéíïòóúüŀ•",
    "dutch": "àâäçèéêëíîïñóôöúûüĳ",
    "english": "àâäæçèéêëíîïñóôöœúûü",
    "french": "àâäæçèéêëíîïñóôöœùúûüÿ",
    "german": "àâçèéêß",
    "greek": "άέήίόύώϊϋΐΰς",
    "italian": "àèéìíîòóùú",
    "norwegian": "àèéêòóô",
    "spanish": "áéíóúü",
    "swedish": "àèé",
    "turkish": "âîû",
}
_MIN_FOREIGN_SHARE = 0.005  # of words with foreign letters, to suggest another language


class ParsedEntry(NamedTuple):
    word: str
    definition: str
    line: int | None


@dataclass
class ParsedWordList:
    words: str  # sorted, one a line
    tiles: TileSet
    definitions: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def build_word_list(
    entries: Sequence[ParsedEntry],
    tiles: TileSet | None,
    encoding_doubt: str = "",
    *,
    skip_bad: bool = False,
    alphagrams: bool = True,
    for_study: bool = False,
) -> ParsedWordList:
    """Make a word list of parsed entries. Unless `alphagrams` is set, refuse a list of alphagrams.

    `encoding_doubt` is the notice about a file whose encoding was guessed. In such a file a letter
    that is foreign to the language is more likely misread than meant, and so is refused.
    """
    if not entries:
        raise MalformedError("this is not a word list: it holds no words")
    if len(entries) > MAX_WORDS:
        raise MalformedError(f"a word list may have at most {MAX_WORDS:,} words")
    text = "\n".join(entry.word.strip().replace("\n", " ") for entry in entries)
    notes = []
    guessed = tiles is None
    if tiles is None:
        tiles = _likeliest_tile_set(text)
        if tiles.name != "english":
            notes.append(chosen_tiles_note(tiles))
    if encoding_doubt:
        is_unknown = guessed and tiles.name == "english"
        usual = "" if is_unknown else _USUAL_LETTERS.get(tiles.name, "")
        _refuse_foreign_letters(text, entries, tiles, usual, encoding_doubt)
    # If the language was guessed, keep accents that have no tile: they may show a wrong guess.
    drop_accents = not guessed
    if changes := tiles.alphabet.transliteration_table(text, drop_accents=drop_accents):
        shown = join_names([f"{chr(old)} as {new}" for old, new in sorted(changes.items()) if new])
        notes.append(f"letters that the {tiles.name} tiles lack were respelled: {shown}")
        text = text.translate(changes)
    text = tiles.alphabet.spelling(text) if drop_accents else tiles.alphabet.upper(text)
    if any(len(letter) > 1 for letter in tiles.alphabet.letters):
        text = re.sub(r"[\[\]|]", "", text)
    words = text.split("\n")
    rows, usable = to_rows(text, tiles.alphabet, MAX_BOARD_SIDE)
    whole = re.compile(f"(?:{'|'.join(map(re.escape, tiles.alphabet.letters))})++")
    left_out = [int(at) for at in np.flatnonzero(~usable)]
    bad = [at for at in left_out if len(words[at]) > 100 or not whole.fullmatch(words[at])]
    if bad and (not skip_bad or len(bad) > len(words) / 2):
        raise _bad_entry_error(entries[bad[0]], len(bad), len(words), tiles, for_study)
    if bad:
        first = quoted(entries[bad[0]].word)
        notes.append(f"left out {len(bad):,} that the tiles cannot spell, such as {first}")
    if len(left_out) > len(bad):
        notes.append(f"left out {len(left_out) - len(bad):,} of 1 tile or over {MAX_BOARD_SIDE}")
    if len(left_out) == len(words):
        raise MalformedError(f"it has no word of 2 to {MAX_BOARD_SIDE} tiles")
    if not alphagrams:
        refuse_alphagrams(rows[usable])

    definitions: dict[str, dict[str, None]] = {}
    kept = set()
    for word, entry, is_usable in zip(words, entries, usable.tolist(), strict=True):
        if is_usable:
            kept.add(word)
            if entry.definition:
                definitions.setdefault(word, {})[" ".join(entry.definition.split())] = None
    senses = {word: " / ".join(found) for word, found in definitions.items()}
    return ParsedWordList("\n".join(sorted(kept)), tiles, senses, notes)


def refuse_alphagrams(rows: WordRows) -> None:
    """Refuse a list in which every word's letters are in order, unless it is too short to tell."""
    for start in range(0, len(rows), 10_000):
        some = rows[start : start + 10_000]
        if ((some[:, 1:] < some[:, :-1]) & (some[:, 1:] != 0)).any():
            return
    if np.maximum(lengths_of(rows).astype(int) - 2, 0).sum() >= 5:
        raise MalformedError(
            "this is not a word list: it holds alphagrams, whose letters are all in alphabetical "
            "order. Use the list that it was made from"
        )


def _refuse_foreign_letters(
    text: str, entries: Sequence[ParsedEntry], tiles: TileSet, usual: str, why: str
) -> None:
    known = re.escape("".join(tiles.alphabet.characters) + usual + usual.upper())
    if found := re.search(f"[^\\x00-\\x7f{known}]", text):
        entry = entries[text.count("\n", 0, found.start())]
        raise MalformedError(
            f"{quoted(entry.word)} is not a word in the {tiles.name} tiles. For another language, "
            f"name its {option_name('tiles')}. But {why}",
            line=entry.line,
        )


def _likeliest_tile_set(text: str) -> TileSet:
    """Guess the tile set from the letters in the words. English is chosen when in doubt."""
    english = tile_sets()["english"]
    if text.isascii():
        return english
    words = text.split("\n")
    sample = [unicodedata.normalize("NFKC", word) for word in words[:: len(words) // 50_000 + 1]]

    def spelled(tiles: TileSet) -> int:
        own = tiles.alphabet.characters | set("ß" if tiles.name == "german" else "")
        return sum(map(own.issuperset, sample))

    def fit(tiles: TileSet) -> tuple[int, int]:
        capitals = map(tiles.alphabet.upper, sample)
        return spelled(tiles), sum(map(tiles.characters_on_tiles.issuperset, capitals))

    best, foreign = max(tile_sets().values(), key=fit), len(sample) - spelled(english)
    # A few letters in common, such as the Ç of French and Catalan, prove nothing.
    is_clear = len(sample) - spelled(best) < foreign / 10
    return best if is_clear and foreign >= _MIN_FOREIGN_SHARE * len(sample) else english


def chosen_tiles_note(tiles: TileSet) -> str:
    """Return the note that tells the user which tile set was chosen for them."""
    return f"read with the {tiles.name} tiles; {option_name('tiles')} chooses others"


def _bad_entry_error(
    first: ParsedEntry, bad: int, total: int, tiles: TileSet, for_study: bool
) -> MalformedError:
    """Return the error for an entry that is not a word. `for_study` omits the advice on options."""
    sentences = [f"{quoted(first.word)} is not a word in the {tiles.name} tiles"]
    if not first.word.isascii() and not for_study:
        sentences.append(f"For another language, name its {option_name('tiles')}")
    if bad > total / 2:
        sentences.append("Nor are most entries: is this a word list?")
    elif not for_study:
        skip = option_name("skip-bad")
        sentences.append(f"Mend it, or add the list with {skip} to leave out all {bad:,} such")
    return MalformedError(". ".join(sentences), line=first.line)
