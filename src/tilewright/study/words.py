"""The front door to searching a word list."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.lexicon.lexicon import Lexicon
from tilewright.study import anamonics, playability, stems, word_details
from tilewright.study.conditions import SearchSources
from tilewright.study.entries import WordEntry, build_entries
from tilewright.study.index import WordIndex
from tilewright.study.letters import parse_codes, parse_tiles
from tilewright.study.search import SearchHits, SortOrder, run_query
from tilewright.tiles.alphabet import BLANK

MAX_STEMS = 5000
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
        self._sources = SearchSources(self._other, self._list_in_file, _load_or_count_playability)

    def search(self, query: str, *, sort: SortOrder = "alphabetical") -> list[str]:
        """The words that meet every condition, as in `length:7 includes:Q not includes:U`."""
        return self._index.words(self._find(query, sort).ids)

    def entries(self, query: str, *, sort: SortOrder = "alphabetical") -> list[WordEntry]:
        """The same words, each with its hooks, orders and definition."""
        return self._entries(self._find(query, sort))

    def about(self, word: str) -> word_details.WordDetails:
        """Its anagrams, hooks, extensions and other relatives. It need not be in the list."""
        return word_details.describe_word(self._index, word, self._mark)

    def stem(self, letters: str) -> stems.Stem:
        return stems.describe_stem(
            self._index, parse_codes(letters.rstrip("*#"), self._index.alphabet)
        )

    def stems(self, length: int = 6, count: int = 100) -> list[stems.Stem]:
        """The most useful first."""
        check_range(count, 1, MAX_STEMS, "the number of stems")
        return [
            replace(stems.describe_stem(self._index, row.tobytes(), ranked=False), rank=rank)
            for rank, row in enumerate(stems.ranked_stems(self._index, length)[:count], 1)
        ]

    def check(self, stem: str, phrase: str) -> anamonics.AnamonicCheck:
        """Whether a phrase is the stem's anamonic, and its `missing` and `surplus` letters."""
        return anamonics.check_anamonic(self._index, stem.rstrip("*#"), phrase)

    def compose(self, stem: str, phrase: str = "") -> anamonics.AnamonicSuggestions:
        """Words that would bring a phrase nearer to being the stem's anamonic."""
        return anamonics.suggest_words(self._index, stem.rstrip("*#"), phrase)

    def __repr__(self) -> str:
        return f"<Words of {self.lexicon.name}>"

    def _find(self, query: str, sort: str = "alphabetical") -> SearchHits:
        return run_query(self._index, self._sources, query, sort)

    def _entries(self, hits: SearchHits, start: int = 0, end: int | None = None) -> list[WordEntry]:
        return build_entries(self._index, hits.ids[start:end], self._mark, hits.blanks)

    def _tiles_with_points(self, text: str) -> list[tuple[str, int]]:
        """Each with its points."""
        tiles = self.lexicon._tiles
        return [(tile, tiles.value([tile])) for tile in parse_tiles(text, tiles.alphabet, BLANK)]

    def _other(self, name: FilePath) -> Lexicon:
        return Lexicon.load(name, tiles=self.lexicon._tiles)

    def _list_in_file(self, name: str) -> Iterable[str]:
        # The readers of files take long to import, and few searches need them.
        from tilewright.study.list_reader import read_saved_list

        return read_saved_list(name, self).words


def index_of(lexicon: Lexicon) -> WordIndex:
    """Kept, since loading one checks all of its tables."""
    key = lexicon.name, lexicon.digest, lexicon._data.definitions_key, lexicon._tiles
    if (index := _indexes.get(key)) is None:
        if len(_indexes) >= _MOST_KEPT:
            _indexes.clear()
        index = _indexes[key] = WordIndex(lexicon)
    return index


def _load_or_count_playability(index: WordIndex) -> playability.Playability:
    while not (found := playability.load_playability(index)):
        playability.count_playability(index)
    return found
