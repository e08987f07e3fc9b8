"""Who belongs: adding, renaming and merging people."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from tilewright.club.book import MOST_MEMBERS, Book, Change, Member, Result
from tilewright.club.ledger import Ledger
from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.names import NameIndex, name_key, name_words
from tilewright.sheets.results.rows import no_opponent

LONGEST_NAME = 100
_MOST_OFFERED = 200


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if no_opponent(name) or not re.search(r"[^\W\d_]", name) or len(name) > LONGEST_NAME:
        raise MalformedError(
            f"{quoted(name)} is not a person's name" if name else "a name is missing"
        )
    return name


class Register:
    """Finds members by name, and adds to a change those who are new."""

    def __init__(self, book: Book, change: Change, batch: int = 0) -> None:
        self._change, self._batch, self._ids = change, batch, dict(book.spellings)
        self._next, self._typed = max(book.members, default=0) + 1, dict[str, int]()

    def id_of(self, typed: str, *, visitor: bool = False) -> int:
        if typed not in self._typed:
            name = checked_name(typed)
            if name_key(name) not in self._ids:
                if len(self._ids) >= MOST_MEMBERS:
                    raise InputError(f"a club has at most {MOST_MEMBERS:,} people")
                self._change.members.append(
                    Member(self._next, name, visitor=visitor, batch=self._batch)
                )
                self._ids[name_key(name)], self._next = self._next, self._next + 1
            self._typed[typed] = self._ids[name_key(name)]
        return self._typed[typed]


def renamed(book: Book, member: Member, typed: str) -> Member:
    """The old name is kept, so that a sheet that has it still finds them."""
    name = checked_name(typed)
    if book.who(book.spellings.get(name_key(name), member.id)) != member.id:
        raise InputError(f"the club has a {name} already. If they are one person, merge them")
    former = [x for x in (*member.former_names, member.name) if name_key(x) != name_key(name)]
    return member._replace(name=name, former_names=tuple(former[-20:]))


def remove(book: Book, member: int) -> Change:
    one = book.member(member)
    games = (x.players for x in book.results.values() if x.state != "void")
    visits = ((x.member for x in night.visits) for night in book.nights.values())
    merged = (x.same_as for x in book.members.values() if not x.void)
    if any(one.id in ids for ids in (*games, *visits, merged)):
        raise InputError(f"{one.name} is in the club's records, and so can only be merged")
    return Change([one._replace(void=True)])


def merge(book: Book, member: int, into: int) -> Change:
    """Make two members one. A game that was there under both names then counts once."""
    one, other = book.member(member), book.member(into)
    if one == other:
        raise InputError(f"{one.name} is that person already")
    games = (x for x in book.results.values() if x.state != "void")
    own, theirs = ({id for id in book.members if book.who(id) == x.id} for x in (one, other))
    if met := next(
        (x for x in games if not (own.isdisjoint(x.players) or theirs.isdisjoint(x.players))), None
    ):
        raise InputError(f"{one.name} played {other.name} on {met.date}, so they are two people")
    doubles = [x._replace(state="deleted") for x in _doubles(book, own, theirs) if x.stands]
    return Change([one._replace(same_as=other.id)], doubles)


def unmerge(book: Book, member: int) -> Change:
    one = book.members[member] if member in book.members else book.member(member)
    if one.same_as is None:
        raise InputError(f"{one.name} has not been merged with anyone")
    change = Change([one._replace(same_as=None)])
    after = book.after(change)
    own, theirs = (
        {id for id in book.members if after.who(id) == x} for x in (one.id, book.who(one.id))
    )
    doubles = [x for x in _doubles(after, own, theirs) if x.state == "deleted"]
    return Change(change.members, [x._replace(state="") for x in doubles])


def _doubles(book: Book, own: set[int], theirs: set[int]) -> Iterator[Result]:
    """Yield one member's games that the other has too, with the same night, opponent and scores."""

    def key(game: Result, ids: set[int]) -> tuple[object, ...]:
        seat, scores = int(game.players[1] in ids), game.scores or (0, 0)
        return game.date, book.who(game.players[1 - seat]), scores[seat], scores[1 - seat]

    games = [x for x in book.results.values() if x.scores and x.state != "void"]
    others = Counter(key(x, theirs) for x in games if x.stands and not theirs.isdisjoint(x.players))
    for game in games:
        if not own.isdisjoint(game.players) and others[key(game, own)]:
            others[key(game, own)] -= 1
            yield game


def near_matches(ledger: Ledger) -> list[tuple[int, int]]:
    """Names that are a slip, an accent or a shortening apart, the one with fewer games first.
    People who have played each other are two."""
    people = sorted(ledger.book.people.values(), key=lambda one: one.id)
    pairs = NameIndex((one.id, one.name) for one in people).alike_pairs()
    met = ledger.player.astype(np.int64) << 32 | ledger.opponent
    listed = sorted(pairs, key=lambda pair: name_words(ledger.book.name(pair[0])))
    have_met = np.isin([one << 32 | other for one, other in listed], met)
    games = np.bincount(ledger.player, minlength=ledger.size)
    return [
        (one, other) if games[one] < games[other] else (other, one)
        for (one, other), are_two in zip(listed, have_met, strict=True)
        if not are_two
    ][:_MOST_OFFERED]
