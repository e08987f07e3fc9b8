"""Exports a word list as text, or as a word graph for MAGPIE, Macondo and wolges."""

import numpy as np

from tilewright.errors import InputError
from tilewright.files.text import tidy
from tilewright.lexicon.models import LexiconData

MARK = "#"
_KWG_NODES = 1 << 22


def format_word_list(lexicon: LexiconData, mark: LexiconData | None) -> bytes:
    """Return a line for each word, with any definition. Words not in the list `mark` get a #."""
    shared, definitions = set(mark.words() if mark else ()), lexicon.read_definitions()
    lines = (
        f"{word}{MARK if shared and word not in shared else ''}\t{tidy(definitions.get(word, ''))}"
        for word in lexicon.words()
    )
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()


def format_kwg(graph: memoryview, *, big: bool) -> bytes:
    """Convert the engine's word graph to a KWG. With `big`, keep its own format, which is KBWG."""
    nodes = np.frombuffer(graph, np.uint32)
    if not big:
        if len(nodes) > _KWG_NODES:
            raise InputError("this list is too large for a KWG. Export it as .kbwg")
        return ((nodes & 63) << 24 | (nodes >> 6 & 3) << 22 | nodes >> 8).astype("<u4").tobytes()
    return nodes.astype("<u4").tobytes()
