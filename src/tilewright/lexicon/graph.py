"""Word graphs: building one, and listing the words of one that came from a file."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilewright.errors import MalformedError
from tilewright.kernel.graph_builder import build_graph
from tilewright.lexicon.spelling import Rows

MOST_NODES = 1 << 24
MOST_WORDS = 5_000_000


def graph_of(rows: Rows, lengths: NDArray[np.uint8], *, with_gaddag: bool) -> NDArray[np.uint32]:
    """Each node is a letter in six bits, a last-sibling bit, a word-end bit and its first child."""
    if not len(rows):
        return np.zeros(2, np.uint32)
    letters = int(lengths.sum(dtype=np.int64))
    paths = np.empty((2, letters), np.uint32)
    capacity = 64 + letters
    while True:
        capacity = min(capacity, MOST_NODES)
        nodes = np.zeros(capacity + 64, np.uint32)  # the builder compares a little past the end
        seen = np.zeros(capacity * 3 // 2, np.uint32)
        if count := build_graph(rows, lengths, with_gaddag, nodes[:capacity], seen, paths):
            return nodes[:count]
        if capacity == MOST_NODES:
            raise MalformedError(f"the word graph would need more than {MOST_NODES:,} nodes")
        capacity *= 4


@dataclass(frozen=True)
class ForeignGraph:
    """Nodes from a file, none of which is trusted. Letters count from 1."""

    letter: NDArray[np.integer]
    ends_word: NDArray[np.bool_]
    last_sibling: NDArray[np.bool_]
    child: NDArray[np.integer]

    @classmethod
    def from_kwg(cls, nodes: NDArray[np.uint32], first_letter: int = 1) -> "ForeignGraph":
        letter = (nodes >> 24) + (1 - first_letter)
        return cls(letter, nodes >> 23 & 1 == 1, nodes >> 22 & 1 == 1, nodes & 0x3FFFFF)

    def rows(self, root: int, letters: int, longest: int) -> Rows:
        """Every word, in order. The walk goes a whole level at a time, so that a cycle or an
        explosion of paths meets a limit instead of running on."""
        size = len(self.child)
        if not size or max(root, int(self.child.max())) >= size or not self.last_sibling[-1]:
            raise MalformedError("the word graph is cut short or damaged: it points past its end")
        lasts = np.flatnonzero(self.last_sibling)
        firsts = np.array([root] if root else [], np.int64)
        stems = np.zeros((len(firsts), longest), np.uint8)
        found, visited = [stems[:0]], 0
        for depth in range(longest):
            counts = lasts[np.searchsorted(lasts, firsts)] - firsts + 1
            visited += int(counts.sum())
            if counts.sum() > MOST_WORDS or visited > 4 * MOST_WORDS:
                raise MalformedError(
                    f"the word graph has a cycle, or more than {MOST_WORDS:,} words"
                )
            nodes = np.repeat(firsts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
            self._check_letters(nodes, letters)
            stems = np.repeat(stems, counts, axis=0)
            stems[:, depth] = self.letter[nodes]
            found.append(stems[self.ends_word[nodes]])
            going_on = self.child[nodes] != 0
            firsts, stems = self.child[nodes][going_on].astype(np.int64), stems[going_on]
        if len(firsts):
            raise MalformedError(f"the word graph has a cycle, or a word of over {longest} tiles")
        words = np.concatenate(found)
        return words[np.argsort(words.view(f"S{longest}")[:, 0], kind="stable")]

    def _check_letters(self, nodes: NDArray[np.int64], letters: int) -> None:
        used = self.letter[nodes]
        if len(used) and used.max() > letters:
            raise MalformedError(
                f"it uses tile number {used.max()}, but the tile set has only {letters} kinds. "
                "If it is not English, name its tile set with --tiles"
            )
        followed = nodes[~self.last_sibling[nodes]]
        if (used == 0).any() or (self.letter[followed] >= self.letter[followed + 1]).any():
            raise MalformedError("the word graph is damaged: its letters are out of order")
