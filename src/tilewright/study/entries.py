"""Builds the rows of a search result: each word with its hooks, ranks and definition."""

from dataclasses import dataclass

from tilewright.lexicon.export import MARK
from tilewright.lexicon.lexicon import Lexicon
from tilewright.study import playability
from tilewright.study.definitions import DefinitionIndex
from tilewright.study.index import WordIndex
from tilewright.study.index_builder import WordIds
from tilewright.study.letters import codes_in_set, codes_to_text
from tilewright.study.probability import MAX_BLANKS
from tilewright.tiles.alphabet import join_tiles


@dataclass(frozen=True, slots=True)
class WordEntry:
    """One word of a search result.

    `mark` is "#" if the word list chosen for comparison lacks the word. Hooks are marked likewise.
    """

    word: str
    mark: str
    alphagram: str
    front_hooks: str
    back_hooks: str
    drops_front: bool  # whether it is still a word without its first letter
    drops_back: bool
    length: int
    anagrams: int
    points: int
    ways: int  # the number of draws from a full bag that spell it
    probability: int  # its rank among the words of its length
    playability: int | None  # its playability rank, if that has been counted for the list
    plays: int | None
    definition: str
    front_hooks_lower: str  # the hooks as they are printed, in the alphabet's own lower case
    back_hooks_lower: str


def marked_words(index: WordIndex, ids: WordIds, mark: Lexicon | None) -> list[str]:
    """Return the words, with a # after each one that the comparison word list `mark` lacks."""
    words = index.words(ids)
    if mark is None:
        return words
    shared = index.shared_mask(mark).take(ids).tolist()
    return [word if has else word + MARK for word, has in zip(words, shared, strict=True)]


def build_entries(
    index: WordIndex, ids: WordIds, mark: Lexicon | None = None, blanks: int = MAX_BLANKS
) -> list[WordEntry]:
    """Build an entry for each word id. Probability is counted with up to `blanks` blanks."""
    alphabet, counts = index.alphabet, playability.load_playability(index)
    definitions = DefinitionIndex(index) if index.lexicon._data.definitions_key else None
    shared = None if mark is None else index.shared_mask(mark)

    def mark_of(codes: bytes) -> str:
        return "" if shared is None or shared[index.id_of(codes)] else MARK

    def hooks(letters: int, before: bytes, after: bytes) -> str:
        return "".join(
            join_tiles([alphabet.letters[code - 1]]) + mark_of(before + bytes([code]) + after)
            for code in codes_in_set(letters)
        )

    def entry(at: int, word: str) -> WordEntry:
        codes = bytes(index.keys[at])
        front = hooks(index.front_hooks.item(at), b"", codes)
        back = hooks(index.back_hooks.item(at), codes, b"")
        return WordEntry(
            word=word,
            mark="" if shared is None or shared[at] else MARK,
            alphagram=codes_to_text(sorted(codes), alphabet),
            front_hooks=front,
            back_hooks=back,
            drops_front=index.drops_front.item(at),
            drops_back=index.drops_back.item(at),
            length=len(codes),
            anagrams=index.anagrams.item(at),
            points=index.points.item(at),
            ways=int(index.ways.item(blanks, at)),
            probability=index.ranks.item(blanks, at),
            playability=counts.ranks.item(at) if counts else None,
            plays=counts.plays.item(at) if counts else None,
            definition=definitions.of(at) if definitions else "",
            front_hooks_lower=alphabet.lower(front),
            back_hooks_lower=alphabet.lower(back),
        )

    return list(map(entry, ids.tolist(), index.words(ids)))
