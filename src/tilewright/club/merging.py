"""Making two members one person, undoing that, and finding who may be one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import numpy as np

from tilewright.club.members import index_names, next_merge_number
from tilewright.club.models import (
    MEMBER_FACTS,
    MEMBER_FLAGS,
    ClubChange,
    ClubMember,
    ClubResult,
    ClubState,
    MemberFact,
)
from tilewright.club.statistics import ClubStats
from tilewright.errors import AmbiguousError, InputError
from tilewright.names import name_words
from tilewright.wording import join_names

MergeChoices = Mapping[MemberFact, Literal["member", "into"]]  # whose fact holds, where two differ
_MOST_OFFERED = 200


def differing_facts(
    book: ClubState, member: int, into: int
) -> dict[MemberFact, Literal["member", "into"]]:
    """Return the facts in which two people differ, each with the one that holds by default."""
    one, other = _mergeable(book, member, into)
    found: dict[MemberFact, Literal["member", "into"]] = {}
    for fact in MEMBER_FACTS:
        own, theirs = getattr(one, fact), getattr(other, fact)
        if own != theirs and (fact in MEMBER_FLAGS or (own and theirs)):
            # Someone who is a member under either name is no visitor, and keeps their word sheet.
            is_likelier = (fact == "sheet" and own) or (fact == "visitor" and not own)
            found[fact] = "member" if is_likelier else "into"
    if one.account or other.account:
        found.pop("claimant", None)
    return found


def merge(book: ClubState, member: int, into: int, keep: MergeChoices | None = None) -> ClubChange:
    """Make two members one. A game that was there under both names then counts once."""
    one, other, keep = book.member(member), book.member(into), keep or {}
    differing = differing_facts(book, member, into)
    if "account" in differing and "account" not in keep:
        raise AmbiguousError(
            f"{one.name} and {other.name} each have an account, and a person can have only one. "
            "Say which to keep"
        )
    prevails = tuple(x for x, usual in differing.items() if keep.get(x, usual) == "member")
    merged = book.members[one.id]._replace(
        same_as=other.id, merge_number=next_merge_number(book), prevails=prevails, batch=0
    )
    own, theirs = ([x for x in _games_of(book, person.id) if x.stands] for person in (one, other))
    doubles = find_duplicates(book.after(ClubChange([merged])), own, theirs)
    return ClubChange([merged], [_less_full(x, book.results[x.double_of]) for x in doubles])


def unmerge(book: ClubState, member: int) -> ClubChange:
    """Give a merged member back their own facts and games."""
    one = book.members[member] if member in book.members else book.member(member)
    if one.same_as is None or one.void:
        others = [x.name for x in book.groups.get(one.id, ()) if x.id != one.id]
        advice = f". Undo the merge of {join_names(others, joint='or')}" if others else ""
        raise InputError(f"{one.name} has not been merged into anyone{advice}")
    change = ClubChange([one._replace(same_as=None, merge_number=0, prevails=(), batch=0)])
    after, parted = book.after(change), []
    for game in (game for game in _games_of(book, book.who(member)) if game.double_of):
        twin = book.results[game.double_of]
        were_one = _people(book, game) == _people(book, twin)
        if were_one and _people(after, game) != _people(after, twin):
            parted.append(game)
    return ClubChange(change.members, restore_duplicates(after, parted))


def restore_duplicates(book: ClubState, doubles: Iterable[ClubResult]) -> list[ClubResult]:
    """Restore games that a merge deleted. Of several that are still one game, one is restored."""
    first: dict[object, int] = {}
    found = []
    for game in doubles:
        twin = first.setdefault((game.double_of, _key(book, game)), game.id)
        found.append(
            game._replace(state="", double_of=0)
            if twin == game.id
            else game._replace(double_of=twin)
        )
    return found


def find_duplicates(
    book: ClubState, games: Iterable[ClubResult], others: Iterable[ClubResult]
) -> Iterator[ClubResult]:
    """Yield the games that are among the others under another name, marked as their doubles."""
    twins = defaultdict(list)
    for other in others:
        twins[_key(book, other)].append(other)
    for game in games:
        alike = twins[_key(book, game)]
        if twin := next((x for x in alike if set(x.players) != set(game.players)), None):
            alike.remove(twin)
            yield game._replace(double_of=twin.id)


def keep_apart(book: ClubState, member: int, other: int) -> ClubChange:
    """Remember that two members are two people, so that they are not offered as one again."""
    one, other = book.members[book.member(member).id], book.member(other).id
    if one.id == other:
        raise InputError(f"these are both {one.name}. To make them two people, undo their merge")
    return ClubChange([one._replace(apart=tuple(sorted({*one.apart, other})), batch=0)])


def find_similar_members(ledger: ClubStats) -> list[tuple[int, int]]:
    """Return the pairs who may be one person, each with the one who has fewer games first.

    People who have played each other are two, as are those whom an organiser has kept apart.
    """
    book = ledger.book
    apart = {
        frozenset((book.who(one.id), book.who(other)))
        for one in book.members.values()
        for other in one.apart
    }
    pairs = [pair for pair in index_names(book).alike_pairs() if frozenset(pair) not in apart]
    pairs.sort(key=lambda pair: name_words(book.name(pair[0])))
    met = ledger.player.astype(np.int64) << 32 | ledger.opponent
    have_met = np.isin([one << 32 | other for one, other in pairs], met)
    games = np.bincount(ledger.player, minlength=ledger.size)
    return [
        (one, other) if games[one] < games[other] else (other, one)
        for (one, other), are_two in zip(pairs, have_met, strict=True)
        if not are_two
    ][:_MOST_OFFERED]


def _mergeable(book: ClubState, member: int, into: int) -> tuple[ClubMember, ClubMember]:
    one, other = book.member(member), book.member(into)
    if one.id == other.id:
        raise InputError(f"{one.name} is that person already")
    for game in _games_of(book, one.id):
        if other.id in _people(book, game):
            raise InputError(
                f"{one.name} played {other.name} on {game.date}, so they are two people"
            )
    return one, other


def _less_full(game: ClubResult, twin: ClubResult) -> ClubResult:
    """Delete whichever of two entries of one game says less about it."""
    gone, kept = sorted((game, twin), key=lambda x: (bool(x.record), len(x.bingos), bool(x.note)))
    return gone._replace(state="deleted", double_of=kept.id)


def _games_of(book: ClubState, person: int) -> list[ClubResult]:
    ids = {one.id for one in book.groups[person]}
    return [x for x in book.results.values() if x.state != "void" and not ids.isdisjoint(x.players)]


def _people(book: ClubState, game: ClubResult) -> set[int]:
    return set(map(book.who, game.players))


def _key(book: ClubState, game: ClubResult) -> tuple[object, ...]:
    return game.date, *sorted(zip(map(book.who, game.players), game.entry[3:], strict=True))
