"""A word list as text, or as a word graph for MAGPIE, Macondo and wolges."""

import numpy as np

from tilewright.errors import InputError
from tilewright.files.text import tidy
from tilewright.lexicon.lexicon import Lexicon

MARK = "#"
_KWG_NODES = 1 << 22


def export_lexicon(lexicon: Lexicon, ending: str, mark: Lexicon | None = None) -> bytes:
    ending = ending.lower()
    if ending in (".kwg", ".kbwg"):
        if mark:
            raise InputError("a word graph has no room for marks. Export as text to have them")
        return _graph(lexicon, big=ending == ".kbwg")
    if ending not in ("", ".txt"):
        raise InputError("a word list is exported as .txt, .kwg or .kbwg")
    shared, meanings = set(mark or ()), lexicon._definitions
    lines = (
        f"{word}{MARK * bool(shared and word not in shared)}\t{tidy(meanings.get(word, ''))}"
        for word in lexicon
    )
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()


def _graph(lexicon: Lexicon, *, big: bool) -> bytes:
    """The engine's own graph is a KBWG already."""
    nodes = np.frombuffer(lexicon._graph(lexicon._alphabet)["graph"], np.uint32)
    if not big:
        if len(nodes) > _KWG_NODES:
            raise InputError("this list is too large for a KWG. Export it as .kbwg")
        return ((nodes & 63) << 24 | (nodes >> 6 & 3) << 22 | nodes >> 8).astype("<u4").tobytes()
    return nodes.astype("<u4").tobytes()
