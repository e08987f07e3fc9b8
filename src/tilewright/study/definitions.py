"""Looks up and searches the definitions of a word list."""

import re
from functools import partial
from typing import Any

import numpy as np

from tilewright.errors import InputError
from tilewright.files.text import tidy
from tilewright.study.index import WordIndex, WordMask
from tilewright.study.index_builder import WordIds

PARTS_OF_SPEECH = {
    "noun": "n",
    "verb": "v",
    "adjective": "adj",
    "adverb": "adv",
    "pronoun": "pron",
    "preposition": "prep",
    "conjunction": "conj",
    "interjection": "interj",
    "definite-article": "definite_article",
    "indefinite-article": "indefinite_article",
}


class DefinitionIndex:
    """A list's definitions, stored as one text with a line for each word id."""

    def __init__(self, index: WordIndex) -> None:
        if not (key := index.lexicon._data.definitions_key):
            raise InputError(f"the {index.lexicon.name} word list came with no definitions")
        self._index = index
        self._tables = index.cached_tables("meanings1", key, partial(_build_tables, index))

    def of(self, word_id: int) -> str:
        starts = self._tables["text_starts"].cast("q")
        return str(self._tables["text"][starts[word_id] : starts[word_id + 1] - 1], "utf-8")

    def containing(self, text: str, among: WordIds) -> WordMask:
        """Return a mask of the words in `among` whose definitions contain the text, in any case."""
        return self._matching(re.escape(tidy(text).casefold().encode()), among)

    def with_part_of_speech(self, part: str, among: WordIds) -> WordMask:
        """Return a mask of the words in `among` with this part of speech, marked as in [n -S]."""
        short = PARTS_OF_SPEECH.get(part.lower().replace("_", "-"), part.lower().rstrip("."))
        if short not in PARTS_OF_SPEECH.values():
            raise InputError(f"the parts of speech are {', '.join(PARTS_OF_SPEECH)}")
        return self._matching(rb"\[%s[] .,]" % short.encode(), among)

    def _matching(self, pattern: bytes, among: WordIds) -> WordMask:
        text = self._tables["folded"]
        starts = np.frombuffer(self._tables["folded_starts"], np.int64)
        found = [hit.start() for hit in re.finditer(pattern + rb"[^\n]*+", text)]
        lines = np.searchsorted(starts, found, "right").astype(np.int32) - 1
        return self._index.mask_of(lines).take(among)


def _build_tables(index: WordIndex) -> dict[str, Any]:
    definitions = index.lexicon._data.read_definitions()
    text = "".join(f"{tidy(definitions.get(word, ''))}\n" for word in index.words(index.all_ids))
    tables: dict[str, Any] = {}
    for name, content in (("text", text.encode()), ("folded", text.casefold().encode())):
        ends = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n"))
        tables[name] = content
        tables[f"{name}_starts"] = np.concatenate(([0], ends + 1)).astype(np.int64)
    return tables
