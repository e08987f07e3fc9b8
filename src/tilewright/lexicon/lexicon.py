"""A word list."""

import hashlib
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from tilewright.errors import MalformedError, quoted
from tilewright.files.cache import CachedTables, cached_tables
from tilewright.files.disk import FilePath, check_writable
from tilewright.files.exports import write_export
from tilewright.lexicon.typed_words import split_words
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.tileset import TileSet

if TYPE_CHECKING:
    from datetime import date

    from tilewright.lexicon.comparison import Comparison

_LETTER, _LAST_SIBLING, _ENDS_WORD, _CHILD_SHIFT = 63, 64, 128, 8


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _unpacked(words: bytes) -> str:
    return zlib.decompress(words).decode()


class Lexicon:
    """An unchanging list of words. Get one from `load`, `add`, `make` or `from_words`.

    Its `digest` is the SHA-256 of its words, sorted and joined by newlines.
    """

    def __init__(
        self,
        name: str,
        digest: str,
        tiles: TileSet,
        words: Callable[[], str],
        definitions: Callable[[], Mapping[str, str]] = dict,
        definitions_key: str = "",
    ) -> None:
        self.name = name
        self.digest = digest
        self._tiles = tiles
        self._alphabet = tiles.alphabet
        self._read_words = words
        self._read_definitions = definitions
        self._definitions_key = definitions_key  # tells these from any others, if there are any
        self._graphs: dict[Alphabet, CachedTables] = {}

    @staticmethod
    def load(
        name: FilePath | None = None, *, tiles: TileSet | None = None, encoding: str | None = None
    ) -> "Lexicon":
        """An installed list or a file; with no name, the user's default."""
        from tilewright.lexicon import registry

        return registry.load(name, tiles, encoding)

    @staticmethod
    def add(
        file: FilePath,
        *,
        name: str | None = None,
        tiles: TileSet | None = None,
        replace: bool = False,
        skip_bad: bool = False,
        encoding: str | None = None,
    ) -> "Lexicon":
        """Install the list in a text, CSV, JSON, KWG or Quackle DAWG file."""
        from tilewright.lexicon import registry

        return registry.add(
            file, name, tiles, replace=replace, skip_bad=skip_bad, encoding=encoding
        )

    @staticmethod
    def from_words(
        words: Iterable[str], *, name: str = "custom", tiles: TileSet | None = None
    ) -> "Lexicon":
        from tilewright.lexicon.readers.entries import ParsedEntry, build_word_list

        found = build_word_list(
            [ParsedEntry(word, "", None) for word in words], tiles, skip_bad=False
        )
        return Lexicon(name, digest_of(found.words), found.tiles, lambda: found.words)

    @staticmethod
    def make(
        name: str,
        base: "Lexicon | FilePath | None" = None,
        *,
        join: "Iterable[Lexicon | FilePath]" = (),
        long_words: "Lexicon | FilePath | None" = None,
        above: int = 9,
        corrections: Iterable[FilePath] = (),
        add: Iterable[str] = (),
        delete: Iterable[str] = (),
        since: "date | str | None" = None,
        expurgate: Iterable[str] = (),
        on: "date | str | None" = None,
        replace: bool = False,
        encoding: str | None = None,
    ) -> "Lexicon":
        """Install an edition of `base`. What does not apply cleanly is logged as a warning."""
        from tilewright.lexicon import editions

        own = add, delete, since
        recipe = editions.create_recipe(
            name, base, join, long_words, above, corrections, own, expurgate, on, encoding
        )
        return editions.make_aloud(name, recipe, replace=replace)

    @property
    def recipe(self) -> list[str]:
        """How an edition was made, step by step. Any other list has none."""
        from tilewright.lexicon import editions

        found = editions.find_recipe(self)
        return list(found.steps) if found else []

    def compare(self, other: "Lexicon | FilePath") -> "Comparison":
        """What `other` has `added` and `removed`, and both `sizes` by length."""
        from tilewright.lexicon.comparison import compare

        return compare(self, other if isinstance(other, Lexicon) else Lexicon.load(other))

    def write(self, file: FilePath, *, mark: "Lexicon | None" = None) -> None:
        """Save as KWG if the name ends in .kwg or .kbwg, and otherwise as text, in which words
        that are not in `mark` get a #."""
        from tilewright.lexicon.export import export_lexicon

        check_writable(file)
        write_export(file, export_lexicon(self, os.path.splitext(file)[1], mark), "word list")

    def judge(self, *words: str | Iterable[str]) -> bool:
        """One verdict for a whole play: true only if every word is in the list."""
        texts = (one if isinstance(one, str) else " ".join(one) for one in words)
        listed = [word for text in texts for word in split_words(text)]
        if not listed:
            raise MalformedError("name at least one word to judge")
        own = self._alphabet.characters | set("[]|")
        for word in listed:
            if not all(c.isalpha() or c in own for c in self._alphabet.spelling(word)):
                raise MalformedError(f"{quoted(word)} is not a word: type letters only")
        return all(word in self for word in listed)

    def define(self, word: str) -> str | None:
        return self._definitions.get(self._alphabet.spelling(word))

    def count_by_length(self) -> dict[int, int]:
        """Lengths are in tiles."""
        counts = self._graph(self._alphabet)["by_length"].cast("I")
        return {length: count for length, count in enumerate(counts) if count}

    def __contains__(self, word: str) -> bool:
        try:
            tiles = self._alphabet.split(self._alphabet.spelling(word), greedy=True)
        except MalformedError:
            return False
        return self._has_word(tiles, self._alphabet)

    def __iter__(self) -> Iterator[str]:
        return iter(self._read_words().split("\n"))

    def __len__(self) -> int:
        return sum(self.count_by_length().values())

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled with its words, for a machine that may not have them."""
        packed = zlib.compress(self._read_words().encode(), 1)
        return Lexicon, (self.name, self.digest, self._tiles, partial(_unpacked, packed))

    def _phonies(self, words: Iterable[Sequence[str]], alphabet: Alphabet) -> list[str]:
        return ["".join(word) for word in words if not self._has_word(word, alphabet)]

    def _has_word(self, tiles: Sequence[str], alphabet: Alphabet) -> bool:
        graph = self._graph(alphabet)["graph"].cast("I")
        node = graph[0]
        for tile in tiles:
            place = node >> _CHILD_SHIFT
            while place and graph[place] & _LETTER != alphabet.numbers[tile]:
                place = 0 if graph[place] & _LAST_SIBLING else place + 1
            node = graph[place] if place else 0
        return bool(node & _ENDS_WORD)

    def _graph(self, alphabet: Alphabet) -> CachedTables:
        """Words that this alphabet cannot spell are left out."""

        def build() -> dict[str, Any]:
            from tilewright.lexicon.tables import build_graph_table

            return build_graph_table(self._read_words(), alphabet, self.name)

        if alphabet not in self._graphs:
            self._graphs[alphabet] = cached_tables(
                "graph1", f"{self.digest} {alphabet.letters}", build
            )
        return self._graphs[alphabet]

    def _span_tables(self, alphabet: Alphabet) -> CachedTables:
        def build() -> dict[str, Any]:
            from tilewright.lexicon.tables import build_span_tables

            return build_span_tables(self._read_words(), alphabet, self.name)

        return cached_tables("spans1", f"{self.digest} {alphabet.letters}", build)

    @cached_property
    def _definitions(self) -> Mapping[str, str]:
        return self._read_definitions()
