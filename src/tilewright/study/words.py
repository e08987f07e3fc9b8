"""The front door to searching a word list."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.files.disk import FilePath
from tilewright.files.fields import check_range
from tilewright.lexicon.lexicon import Lexicon
from tilewright.study import anamonics, playability, relatives, stems
from tilewright.study.conditions import Sources
from tilewright.study.entries import WordEntry, entries_of
from tilewright.study.index import WordIndex
from tilewright.study.letters import codes_of, tiles_of
from tilewright.study.search import Hits, Sort, search
from tilewright.tiles.alphabet import BLANK

MOST_STEMS = 5000
_MOST_KEPT = 12
_indexes: dict[object, WordIndex] = {}


class Words:
    """Searches a word list; with none, the default. Words that `mark` lacks are shown with a #."""

    def __init__(
        self, lexicon: Lexicon | FilePath | None = None, *, mark: Lexicon | FilePath | None = None
    ) -> None:
        self.lexicon = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
        self._index = index_of(self.lexicon)
        self._mark = mark if isinstance(mark, Lexicon | None) else self._other(mark)
        self._sources = Sources(self._other, self._list_in_file, _counted)

    def search(self, query: str, *, sort: Sort = "alphabetical") -> list[str]:
        """The words that meet every condition, as in `length:7 includes:Q not includes:U`."""
        return self._index.words(self._hits(query, sort).ids)

    def entries(self, query: str, *, sort: Sort = "alphabetical") -> list[WordEntry]:
        """The same words, each with its hooks, orders and definition."""
        return self._entries(self._hits(query, sort))

    def about(self, word: str) -> relatives.AboutWord:
        """Its anagrams, hooks, extensions and other relatives. It need not be in the list."""
        return relatives.about(self._index, word, self._mark)

    def stem(self, letters: str) -> stems.Stem:
        return stems.stem_of(self._index, codes_of(letters.rstrip("*#"), self._index.alphabet))

    def stems(self, length: int = 6, count: int = 100) -> list[stems.Stem]:
        """The most useful first."""
        check_range(count, 1, MOST_STEMS, "the number of stems")
        return [
            replace(stems.stem_of(self._index, row.tobytes(), ranked=False), rank=rank)
            for rank, row in enumerate(stems.most_useful(self._index, length)[:count], 1)
        ]

    def check(self, stem: str, phrase: str) -> anamonics.Checked:
        """Whether a phrase is the stem's anamonic, and its `missing` and `surplus` letters."""
        return anamonics.check(self._index, stem.rstrip("*#"), phrase)

    def compose(self, stem: str, phrase: str = "") -> anamonics.Help:
        """Words that would bring a phrase nearer to being the stem's anamonic."""
        return anamonics.compose(self._index, stem.rstrip("*#"), phrase)

    def __repr__(self) -> str:
        return f"<Words of {self.lexicon.name}>"

    def _hits(self, query: str, sort: str = "alphabetical") -> Hits:
        return search(self._index, self._sources, query, sort)

    def _entries(self, hits: Hits, start: int = 0, end: int | None = None) -> list[WordEntry]:
        return entries_of(self._index, hits.ids[start:end], self._mark, hits.blanks)

    def _tiles_of(self, text: str) -> list[tuple[str, int]]:
        """Each with its points."""
        tiles = self.lexicon._tiles
        return [(tile, tiles.value([tile])) for tile in tiles_of(text, tiles.alphabet, BLANK)]

    def _other(self, name: FilePath) -> Lexicon:
        return Lexicon.load(name, tiles=self.lexicon._tiles)

    def _list_in_file(self, name: str) -> Iterable[str]:
        # The readers of files take long to import, and few searches need them.
        from tilewright.study.saved import read_saved_list

        return read_saved_list(name, self).words


def index_of(lexicon: Lexicon) -> WordIndex:
    """Kept, since loading one checks all of its tables."""
    key = lexicon.name, lexicon.digest, lexicon._definitions_key, lexicon._tiles
    if (index := _indexes.get(key)) is None:
        if len(_indexes) >= _MOST_KEPT:
            _indexes.clear()
        index = _indexes[key] = WordIndex(lexicon)
    return index


def _counted(index: WordIndex) -> playability.Playability:
    while not (found := playability.counted_for(index)):
        playability.count(index)
    return found
