"""Word graphs: building one, and listing the words of one that came from a file."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilewright.errors import MalformedError
from tilewright.kernel.graph_builder import build_graph
from tilewright.lexicon.word_arrays import WordRows
from tilewright.tiles.alphabet import MAX_LETTERS
from tilewright.wording import option_name

MAX_GRAPH_NODES = 1 << 24
MAX_WORDS = 5_000_000
_MAX_PATHS = 5 * MAX_WORDS
_MAX_DEPTH = 100
_BATCH = 16_384
_TOO_MANY = f"the word graph has a cycle, or more than {MAX_WORDS:,} words"
_Nodes = NDArray[np.int32]


def build_word_graph(
    rows: WordRows, lengths: NDArray[np.uint8], *, with_gaddag: bool
) -> NDArray[np.uint32]:
    """Build the word graph of sorted words, with a GADDAG too if asked.

    A node has 32 bits: six for its letter, a last-sibling bit, a word-end bit, and the index of its
    first child.
    """
    if not len(rows):
        return np.zeros(2, np.uint32)
    letters = int(lengths.sum(dtype=np.int64))
    paths = np.empty((2, letters), np.uint32)
    capacity = 64 + letters
    while True:
        capacity = min(capacity, MAX_GRAPH_NODES)
        nodes = np.zeros(capacity + 64, np.uint32)  # the builder compares a little past the end
        seen = np.zeros(capacity * 3 // 2, np.uint32)
        if count := build_graph(rows, lengths, with_gaddag, nodes[:capacity], seen, paths):
            return nodes[:count]
        if capacity == MAX_GRAPH_NODES:
            raise MalformedError(f"the word graph would need more than {MAX_GRAPH_NODES:,} nodes")
        capacity *= 4


@dataclass(frozen=True)
class UntrustedGraph:
    """A word graph from a file, read with limits on depth and size. Letters count from 1."""

    letter: NDArray[np.integer]
    ends_word: NDArray[np.bool_]
    last_sibling: NDArray[np.bool_]
    child: NDArray[np.integer]

    @classmethod
    def from_kwg(cls, nodes: NDArray[np.uint32], first_letter: int = 1) -> "UntrustedGraph":
        flags, tile = nodes.view(np.uint8)[2::4], nodes.view(np.uint8)[3::4]
        letter = tile.astype(np.uint16) + (1 - first_letter)
        return cls(letter, flags & 128 != 0, flags & 64 != 0, nodes & 0x3FFFFF)

    def rows(self, root: int, letters: int, longest: int) -> WordRows:
        """List every word in order. Refuse a graph with a word of more than `longest` tiles."""
        words, count = self.words(root, letters, longest, in_order=True)
        if count > len(words):
            raise MalformedError(f"the word graph has a word of over {longest} tiles")
        return words

    def words(
        self, root: int, letters: int, longest: int, *, in_order: bool
    ) -> tuple[WordRows, int]:
        """List the words of up to `longest` tiles in order, and count the words of any length.

        With `in_order`, a graph whose siblings are out of order is refused as damaged.
        """
        size = len(self.child)
        if not size or max(root, int(self.child.max())) >= size or not self.last_sibling[-1]:
            raise MalformedError("the word graph is cut short or damaged: it points past its end")
        count = 0
        for nodes, _ in self._walk(root):  # counting takes little memory
            self._check_letters(nodes, letters, in_order=in_order)
            count += int(self.ends_word[nodes].sum())
            if count > MAX_WORDS:
                raise MalformedError(_TOO_MANY)
        found = [np.zeros((0, longest), np.uint8)]
        for nodes, stems in self._walk(root, longest):
            found.append(stems[self.ends_word[nodes]])
        words = np.concatenate(found)
        keys = words.view(f"S{longest}")[:, 0]
        keys.sort()
        if (keys[1:] == keys[:-1]).any():
            raise MalformedError("the word graph is damaged: it holds a word twice")
        return words, count

    def _walk(self, root: int, width: int = 0) -> Iterator[tuple[_Nodes, WordRows]]:
        """Yield, in batches, the last node of every path and the path's first `width` letters.

        If `width` is set, longer paths are not followed. A cycle or too many paths raises an error.
        """
        start = np.array([root], np.int32), np.zeros((1, width), np.uint8)
        waiting, visited = [(0, *start)] if root else [], 0
        while waiting:
            depth, firsts, stems = waiting.pop()
            if depth == _MAX_DEPTH:
                cause = f"the word graph has a cycle, or a word of over {_MAX_DEPTH} tiles"
                raise MalformedError(cause)
            nodes, parents = self._with_siblings(firsts)
            if (visited := visited + len(nodes)) > _MAX_PATHS:
                raise MalformedError(_TOO_MANY)
            stems = stems[parents]
            if width:
                stems[:, depth] = self.letter[nodes]
            yield nodes, stems
            if depth + 1 == width:
                continue
            children = self.child[nodes]
            firsts, stems = children[children != 0].astype(np.int32), stems[children != 0]
            for at in range(0, len(firsts), _BATCH):
                waiting.append((depth + 1, firsts[at : at + _BATCH], stems[at : at + _BATCH]))

    def _with_siblings(self, firsts: _Nodes) -> tuple[_Nodes, _Nodes]:
        """Return `firsts` and their later siblings, and the index in `firsts` each came from."""
        nodes, parents = [firsts], [np.arange(len(firsts), dtype=np.int32)]
        for _ in range(MAX_LETTERS + 1):
            more = np.flatnonzero(~self.last_sibling[nodes[-1]])
            if not len(more):
                return np.concatenate(nodes), np.concatenate(parents)
            nodes.append(nodes[-1][more] + 1)
            parents.append(parents[-1][more])
        raise MalformedError(
            "the word graph is damaged: a node has more branches than any alphabet"
        )

    def _check_letters(self, nodes: _Nodes, letters: int, *, in_order: bool) -> None:
        used = self.letter[nodes]
        if used.max() > letters:
            raise MalformedError(
                f"it uses tile number {used.max()}, but the tile set has only {letters} kinds. "
                f"If it is not English, name its tile set with {option_name('tiles')}"
            )
        if used.min() == 0:
            raise MalformedError(
                "this graph is not a word list: it uses tile number 0, which is the blank in a "
                "graph of leaves and the turning point in a GADDAG"
            )
        followed = nodes[~self.last_sibling[nodes]]
        if in_order and (self.letter[followed] >= self.letter[followed + 1]).any():
            raise MalformedError("the word graph is damaged: its letters are out of order")
