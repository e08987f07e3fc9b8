"""What is shown of a word."""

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
    """A # after a hook, or as the `mark`, says that another list lacks that word."""

    word: str
    mark: str
    alphagram: str
    front_hooks: str
    back_hooks: str
    drops_front: bool  # it is still a word without its first letter
    drops_back: bool
    length: int
    anagrams: int
    points: int
    ways: int
    probability: int  # its rank among the words of its length
    playability: int | None  # likewise, if the list's plays have been counted
    plays: int | None
    definition: str
    front_hooks_lower: str  # the hooks as they are printed, in the alphabet's own lower case
    back_hooks_lower: str


def marked_words(index: WordIndex, ids: WordIds, mark: Lexicon | None) -> list[str]:
    words = index.words(ids)
    if mark is None:
        return words
    shared = index.shared_mask(mark).take(ids).tolist()
    return [word + MARK * (not has) for word, has in zip(words, shared, strict=True)]


def build_entries(
    index: WordIndex, ids: WordIds, mark: Lexicon | None = None, blanks: int = MAX_BLANKS
) -> list[WordEntry]:
    alphabet, counted = index.alphabet, playability.load_playability(index)
    meanings = DefinitionIndex(index) if index.lexicon._data.definitions_key else None
    shared = None if mark is None else index.shared_mask(mark)

    def hooks(letter_set: int, before: bytes, after: bytes) -> str:
        return "".join(
            join_tiles([alphabet.letters[code - 1]])
            + MARK
            * (shared is not None and not shared[index.id_of(before + bytes([code]) + after)])
            for code in codes_in_set(letter_set)
        )

    def entry(at: int, word: str) -> WordEntry:
        codes = index.codes(at)
        front = hooks(index.front_hooks.item(at), b"", codes)
        back = hooks(index.back_hooks.item(at), codes, b"")
        return WordEntry(
            word=word,
            mark=MARK * (shared is not None and not shared[at]),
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
            playability=counted.ranks.item(at) if counted else None,
            plays=counted.plays.item(at) if counted else None,
            definition=meanings.of(at) if meanings else "",
            front_hooks_lower=alphabet.lower(front),
            back_hooks_lower=alphabet.lower(back),
        )

    return list(map(entry, ids.tolist(), index.words(ids)))
