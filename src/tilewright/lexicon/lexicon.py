"""The public `Lexicon` class, which judges words and holds the tables that the engine searches."""

import logging
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.cache import CachedTables, cached_tables
from tilewright.files.disk import FilePath, check_writable
from tilewright.lexicon import registry
from tilewright.lexicon.models import LexiconData, text_digest
from tilewright.lexicon.typed_words import split_words
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.tileset import TileSet

if TYPE_CHECKING:
    from tilewright.lexicon.comparison import Comparison

T = TypeVar("T")
_LETTER, _LAST_SIBLING, _ENDS_WORD, _CHILD_SHIFT = 63, 64, 128, 8


def _unpacked(words: bytes) -> str:
    return zlib.decompress(words).decode()


class Lexicon:
    """An unchanging list of words. Get one from `load`, `add`, `make` or `from_words`.

    Its `digest` is the SHA-256 of its words, sorted and joined by newlines.
    """

    def __init__(self, data: LexiconData) -> None:
        self.name, self.digest, self._data = data.name, data.digest, data
        self._tiles, self._alphabet = data.tiles, data.tiles.alphabet
        self._graphs: dict[Alphabet, CachedTables] = {}

    @staticmethod
    def load(
        name: FilePath | None = None, *, tiles: TileSet | None = None, encoding: str | None = None
    ) -> "Lexicon":
        """Load an installed list by name, or a file. With no name, load the user's default."""
        return Lexicon(registry.load_data(name, tiles, encoding))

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
        data = registry.install_file(
            file, name, tiles, replace=replace, skip_bad=skip_bad, encoding=encoding
        )
        return Lexicon(data)

    @staticmethod
    def from_words(
        words: Iterable[str], *, name: str = "custom", tiles: TileSet | None = None
    ) -> "Lexicon":
        from tilewright.lexicon.readers.entries import ParsedEntry, build_word_list

        found = build_word_list([ParsedEntry(word, "", None) for word in words], tiles)
        text = found.words
        return Lexicon(LexiconData(name, text_digest(text), found.tiles, lambda: text))

    @staticmethod
    def _by_digest(name: str, digest: str, tiles: TileSet) -> "Lexicon | None":
        """Load the stored word list that has this digest, or return None if there is none."""
        is_stored = registry.is_stored(digest)
        return Lexicon(registry.load_stored(name, digest, tiles)) if is_stored else None

    @staticmethod
    def _for_record(name: str | None, digest: str | None, tiles: TileSet) -> "Lexicon":
        """Return the list that a game or position names, or the default if it is missing."""
        return Lexicon(registry.load_for_record(name, digest, tiles))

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
        since: date | str | None = None,
        expurgate: Iterable[str] = (),
        on: date | str | None = None,
        replace: bool = False,
        encoding: str | None = None,
    ) -> "Lexicon":
        """Install a list derived from `base`. Log a warning for any change that does not apply."""
        from tilewright.lexicon import editions

        first, longer = (None if x is None else _data_or_name(x) for x in (base, long_words))
        joined = [_data_or_name(other) for other in _as_list(join)]
        named, own = _as_list(corrections), (add, delete, since)
        recipe = editions.create_recipe(
            name, first, joined, longer, above, named, own, expurgate, on, encoding
        )
        for report in editions.install_edition(name, recipe, replace=replace):
            logging.getLogger("tilewright").warning(report)
        return Lexicon.load(name)

    @property
    def recipe(self) -> list[str]:
        """The steps by which this list was made from other lists. Empty if it was not."""
        from tilewright.lexicon import editions

        found = editions.find_recipe(self._data)
        return list(found.steps) if found else []

    def compare(self, other: "Lexicon | FilePath") -> "Comparison":
        """Return the words that `other` has `added` and `removed`, and the `sizes` by length."""
        from tilewright.lexicon.comparison import compare

        other = other if isinstance(other, Lexicon) else Lexicon.load(other)
        return compare(self._data, other._data)

    def write(self, file: FilePath, *, mark: "Lexicon | None" = None) -> None:
        """Write the list as a word graph if the name ends in .kwg or .kbwg, or else as text.

        If `mark` is another word list, each word that is not in that list gets a # in the text.
        """
        from tilewright.files.exports import write_export

        check_writable(file)
        write_export(file, self._export(os.path.splitext(file)[1], mark), "word list")

    def _export(self, suffix: str, mark: "Lexicon | None" = None) -> bytes:
        """Return the content of a .txt, .kwg or .kbwg file of these words."""
        from tilewright.lexicon.export import format_kwg, format_word_list

        if suffix.lower() in ("", ".txt"):
            return format_word_list(self._data, None if mark is None else mark._data)
        if suffix.lower() not in (".kwg", ".kbwg"):
            raise InputError("a word list is exported as .txt, .kwg or .kbwg")
        if mark:
            raise InputError("a word graph has no room for marks. Export as text to have them")
        return format_kwg(self._graph(self._alphabet)["graph"], big=suffix.lower() == ".kbwg")

    def judge(self, *words: str | Iterable[str]) -> bool:
        """Judge a whole play: return True only if every one of the words is in the list."""
        texts = (given if isinstance(given, str) else " ".join(given) for given in words)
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
        """Count the words of each length, measured in tiles."""
        counts = self._graph(self._alphabet)["by_length"].cast("I")
        return {length: count for length, count in enumerate(counts) if count}

    def __contains__(self, word: str) -> bool:
        try:
            tiles = self._alphabet.split(self._alphabet.spelling(word), greedy=True)
        except MalformedError:
            return False
        return self._has_word(tiles, self._alphabet)

    def __iter__(self) -> Iterator[str]:
        return iter(self._data.words())

    def __len__(self) -> int:
        return sum(self.count_by_length().values())

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the list with its words, for a machine on which it may not be installed."""
        packed = zlib.compress(self._data.read_words().encode(), 1)
        data = LexiconData(self.name, self.digest, self._tiles, partial(_unpacked, packed))
        return Lexicon, (data,)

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
        """Return the cached word graph, without the words that `alphabet` cannot spell."""

        def build() -> dict[str, Any]:
            from tilewright.lexicon.tables import build_graph_table

            return build_graph_table(self._data.read_words(), alphabet, self.name)

        if alphabet not in self._graphs:
            key = f"{self.digest} {alphabet.letters}"
            self._graphs[alphabet] = cached_tables("graph1", key, build)
        return self._graphs[alphabet]

    def _span_tables(
        self, alphabet: Alphabet, rank_steps: list[list[int]], longest_word: int
    ) -> CachedTables:
        def build() -> dict[str, Any]:
            from tilewright.lexicon.tables import build_span_tables

            words = self._data.read_words()
            return build_span_tables(words, alphabet, self.name, rank_steps, longest_word)

        key = f"{self.digest} {alphabet.letters} {rank_steps} {longest_word}"
        return cached_tables("spans3", key, build)

    @cached_property
    def _definitions(self) -> Mapping[str, str]:
        return self._data.read_definitions()


def _data_or_name(lexicon: Lexicon | FilePath) -> LexiconData | FilePath:
    return lexicon._data if isinstance(lexicon, Lexicon) else lexicon


def _as_list(given: Iterable[T]) -> list[T]:
    """Return the items as a list. A single name or `Lexicon` counts as one item."""
    return [cast(T, given)] if isinstance(given, str | os.PathLike | Lexicon) else list(given)
