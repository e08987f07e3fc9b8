"""Reads the word graphs of other programs: KWG, its larger form KBWG, and Quackle's DAWG."""

import numpy as np

from tilewright.errors import MalformedError
from tilewright.lexicon.graph import ForeignGraph
from tilewright.lexicon.spelling import to_words
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.layout import LONGEST_SIDE

_DAWG_NODE = 7
_DAWG_HEADER = 21


def words_of_kwg(content: bytes, alphabet: Alphabet, *, big: bool) -> list[str]:
    if len(content) < 8 or len(content) % 4:
        raise MalformedError("this KWG is cut short or is not one: it does not hold whole nodes")
    nodes = np.frombuffer(content, "<u4")
    if big:
        graph = ForeignGraph(nodes & 63, nodes & 128 != 0, nodes & 64 != 0, nodes >> 8)
    else:
        graph = ForeignGraph.from_kwg(nodes)
    if not graph.child[0] and graph.child[1]:
        raise MalformedError("this KWG holds only a GADDAG. Use one that also has the plain graph")
    return to_words(graph.rows(int(graph.child[0]), len(alphabet.letters), LONGEST_SIDE), alphabet)


def words_of_dawg(content: bytes, alphabet: Alphabet) -> list[str]:
    """Version 1 names its own letters; `alphabet` serves version 0."""
    if len(content) < 2 * _DAWG_NODE or content[0] > 1:
        raise MalformedError("this is not a Quackle DAWG of version 0 or 1")
    stated = None
    if content[0]:
        stated, alphabet, content = _read_header(content)
    if not content or len(content) % _DAWG_NODE:
        raise MalformedError("this DAWG is cut short: it does not hold whole nodes")
    nodes = np.frombuffer(content, np.uint8).reshape(-1, _DAWG_NODE)
    child = nodes[:, :3].astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    flags = nodes[:, 3]
    if stated is None:
        graph = ForeignGraph((flags & 31) + 1, flags & 32 != 0, flags & 64 != 0, child)
    else:
        playability = nodes[:, 4] | nodes[:, 5] | nodes[:, 6]
        graph = ForeignGraph((flags & 63) + 1, playability != 0, flags & 64 != 0, child)
    words = to_words(graph.rows(1, len(alphabet.letters), LONGEST_SIDE), alphabet)
    if stated is not None and stated != len(words):
        raise MalformedError(
            f"this DAWG is damaged: its header says {stated:,} words, but it holds {len(words):,}"
        )
    return words


def _read_header(content: bytes) -> tuple[int, Alphabet, bytes]:
    count = content[_DAWG_HEADER - 1] if len(content) > _DAWG_HEADER else 0
    *letters, rest = content[_DAWG_HEADER:].split(b" ", count)
    try:
        alphabet = Alphabet.of(letter.decode().strip("|").upper() for letter in letters)
    except (UnicodeDecodeError, MalformedError):
        raise MalformedError("this DAWG is damaged: its header names no alphabet") from None
    return int.from_bytes(content[17:20], "big"), alphabet, rest
