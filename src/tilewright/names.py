"""Decides when two spellings name one person, for events, rating lists, clubs and reviews.

There are three degrees of likeness. Names with equal `person_key`s are the same name. Names that
`is_same_person` accepts are taken for one person unless something shows otherwise, such as a game
between them. Names that are only alike are offered to the user, and merged only if the user agrees.
"""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import combinations
from typing import Generic, TypeVar

Id = TypeVar("Id", bound=Hashable)

_APOSTROPHES = re.compile("['’‘`\u02bc\u00b4]")
_ACCENTS = re.compile("[\u0300-\u036f]")  # other scripts' marks are vowels and tones, and count
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"} | dict(zip("øłđðıħ", "olddih", strict=True))
)
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_MAX_COMPARED = 100  # letters of a name that are compared for likeness
_MIN_LENGTH_FOR_TYPO = 7  # among shorter names, one letter often makes another name
_MAX_ALIKE = 8  # if more people than this share a first name, it does not suggest a duplicate


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Return a key that ignores case, spacing and the shape of an apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def given_name_first(name: str) -> str:
    """Turn "Quill, Ada" into "Ada Quill"."""
    surname, comma, given = name.partition(",")
    return f"{given.strip()} {surname.strip()}".strip() if comma else name


@lru_cache(maxsize=32768)
def person_key(name: str) -> str:
    """Return a name's key, which ignores case and spacing, and reads "Quill, Ada" as Ada Quill."""
    return name_key(given_name_first(name))


def strip_namesake_number(name: str) -> str:
    """Turn "Jo Smith (2)" into "Jo Smith". File readers add the number to tell namesakes apart."""
    return re.sub(r"(?<=.) \(\d+\)$", "", name)


def name_words(name: str) -> tuple[str, ...]:
    """Return a name's words, given name first, without case, accents or punctuation."""
    return tuple(map(_without_accents, _words(name)))


def is_same_person(name: str, other: str) -> bool:
    """Say whether two names differ only in accents, punctuation, spaces or the order of words."""
    own, theirs = _words(name), _words(other)
    if len(own) != len(theirs):
        has_same_numbers = _numbers(name_key(name)) == _numbers(name_key(other))
        return has_same_numbers and _same_word("".join(own), "".join(theirs))
    unmatched = list(theirs)
    for word in own:
        twins = [twin for twin in unmatched if _same_word(word, twin)]
        if not twins:
            return False
        unmatched.remove(word if word in twins else twins[0])
    return True


def are_alike(name: str, other: str) -> bool:
    """Say whether two names differ only by a typo, or by one being short for the other.

    This is generous, so it suits two names that are already known to belong to one game.
    """
    if _numbers(name) != _numbers(other):
        return False
    short, full = sorted(map(name_words, (name, other)), key=lambda words: len("".join(words)))
    keys = (person_key(name)[:_MAX_COMPARED], person_key(other)[:_MAX_COMPARED])
    return _starts_words(short, full) or difflib.SequenceMatcher(None, *keys).ratio() >= 0.75


def resembles(name: str, others: Iterable[str]) -> bool:
    """Say whether a name shares a word with one of `others`, or is a typing mistake away."""
    return any(
        name == other or set(name_words(name)) & set(name_words(other)) or are_alike(name, other)
        for other in others
    )


class NameIndex(Generic[Id]):
    """Finds people by name. A person may be added under any number of names."""

    def __init__(self, people: Iterable[tuple[Id, str]] = ()) -> None:
        self._people: list[tuple[Id, str]] = []
        self._by_key = defaultdict[str, list[tuple[Id, str]]](list)
        self._by_likeness = defaultdict[tuple[str, str], list[tuple[Id, str]]](list)
        self._indexed = 0  # likeness is costly and seldom asked for, so it is indexed on demand
        for id, name in people:
            self.add(id, name)

    def add(self, id: Id, name: str) -> None:
        self._people.append((id, name))
        self._by_key[_lookup_key(name)].append((id, name))

    def exact(self, name: str) -> list[Id]:
        """Return the people with this name, ignoring case, spacing and "Quill, Ada" order."""
        return _ids(x for x in self._candidates(name) if person_key(x[1]) == person_key(name))

    def match(self, name: str) -> list[Id]:
        """Return the people with this name or, failing that, with it accented or ordered otherwise.

        A caller that gets several people must ask the user, or tell them apart in some other way.
        """
        return self.exact(name) or _ids(
            entry for entry in self._candidates(name) if is_same_person(name, entry[1])
        )

    def search(self, typed: str) -> list[Id]:
        """Find people by whole name, or else by words of the name, or else by word prefixes."""
        wanted = name_words(typed)
        if found := self.match(typed):
            return found
        words = [
            (id, (*name_words(name), *name_words(_APOSTROPHES.sub(" ", name))))
            for id, name in self._people
        ]
        whole = _ids(x for x in words if set(wanted) <= set(x[1]))
        return whole or _ids(x for x in words if all(wanted) and _starts_words(wanted, x[1]))

    def alike(self, name: str) -> list[Id]:
        """Return the people who might have this name under another spelling, likeliest first."""
        groups = self._likeness_groups()
        near = (
            entry
            for key in _likeness_keys(name)
            if len(group := groups.get(key, [])) <= _MAX_ALIKE
            for entry in group
            if _is_near_match(key, name, entry[1])
        )
        return list(dict.fromkeys([*self.match(name), *_ids(near)]))

    def alike_pairs(self) -> list[tuple[Id, Id]]:
        """Return the pairs of people whose names are so alike that they may be the same person."""
        order = {id: place for place, id in enumerate(_ids(self._people))}
        people = list(order)
        pairs = {
            (min(order[one], order[other]), max(order[one], order[other]))
            for key, group in self._likeness_groups().items()
            if len(group) <= _MAX_ALIKE
            for (one, name), (other, other_name) in combinations(group, 2)
            if one != other and _is_near_match(key, name, other_name)
        }
        return [(people[one], people[other]) for one, other in sorted(pairs)]

    def _candidates(self, name: str) -> list[tuple[Id, str]]:
        return self._by_key.get(_lookup_key(name), [])

    def _likeness_groups(self) -> dict[tuple[str, str], list[tuple[Id, str]]]:
        for id, name in self._people[self._indexed :]:
            for key in _likeness_keys(name):
                self._by_likeness[key].append((id, name))
        self._indexed = len(self._people)
        return self._by_likeness


@lru_cache(maxsize=32768)
def _words(name: str) -> tuple[str, ...]:
    text = name_key(_APOSTROPHES.sub("", given_name_first(name)))
    spaced = "".join(" " if unicodedata.category(x)[0] in "PS" else x for x in text)
    return tuple(spaced.split()) or (name_key(name),)


def _without_accents(word: str) -> str:
    if word.isascii():
        return word
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def _spelled_out(word: str) -> str:
    return word if word.isascii() else _without_accents(word.translate(_SPELLED_OUT))


def _same_word(word: str, other: str) -> bool:
    """Say whether one word is the other with its accents dropped or spelled out.

    Müller matches Muller and Mueller. Hùng does not match Hưng, since each has its own accents.
    """
    return any(
        one in (another, _without_accents(another), _spelled_out(another))
        for one, another in ((word, other), (other, word))
    )


@lru_cache(maxsize=8192)
def _lookup_key(name: str) -> str:
    """Return a name's letters, sorted, as an index key that variant spellings of the name share.

    E and A are left out, so that Müller, Muller and Mueller share a key, as do Åse and Aase.
    """
    letters = "".join(name_words(name)).replace("e", "").replace("a", "")
    return " ".join(["".join(sorted(letters)), *sorted(_numbers(name_key(name)))])


def _likeness_keys(name: str) -> list[tuple[str, str]]:
    """Return keys that two names share if they are one typing mistake or a shortening apart."""
    words = name_words(name[:_MAX_COMPARED])
    letters = "".join(words)
    forms = [letters, "".join(sorted(words)), _spelled_out("".join(_words(name[:_MAX_COMPARED])))]
    if len(letters) >= _MIN_LENGTH_FOR_TYPO:
        forms += (letters[:at] + letters[at + 1 :] for at, x in enumerate(letters) if x.isalpha())
    shortened = [("shortened", words[0]), ("shortened", f"{words[0][:1]} {words[-1]}")]
    return list(dict.fromkeys([*(("typo", form) for form in forms), *shortened]))


def _is_near_match(key: tuple[str, str], name: str, other: str) -> bool:
    return key[0] == "typo" or _is_shortened(name_words(name), name_words(other))


def _is_shortened(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Say whether one name could be short for the other, as "Ada" or "A Quill" for "Ada Quill"."""
    ends = zip((one[0], one[-1]), (other[0], other[-1]), strict=True)
    if all(a == b or (not a.isdigit() and (a.startswith(b) or b.startswith(a))) for a, b in ends):
        return True
    return one[0] == other[0] and 1 in (len(one), len(other))


def _starts_words(parts: Iterable[str], words: tuple[str, ...]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in parts)


def _numbers(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _ids(found: Iterable[tuple[Id, object]]) -> list[Id]:
    return list(dict.fromkeys(id for id, _ in found))
