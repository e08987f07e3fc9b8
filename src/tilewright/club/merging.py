"""Merges two members into one person, undoes merges, and suggests members who may be one person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import numpy as np

from tilewright.club import models
from tilewright.club.members import index_names, next_merge_number
from tilewright.club.models import ClubChange, ClubMember, ClubResult, ClubState, MemberFact
from tilewright.club.statistics import ClubStats
from tilewright.errors import AmbiguousError, InputError
from tilewright.names import name_words
from tilewright.wording import join_names

MergeSide = Literal["member", "into"]  # whose fact is kept, where two members differ
MergeChoices = Mapping[MemberFact, MergeSide]
_MAX_SUGGESTIONS = 200


def differing_facts(state: ClubState, member: int, into: int) -> dict[MemberFact, MergeSide]:
    """Map each conflicting detail of two members, such as rating, to whose is kept by default."""
    source, target = _mergeable(state, member, into)
    found: dict[MemberFact, MergeSide] = {}
    for fact in models.MEMBER_FACTS:
        own, theirs = getattr(source, fact), getattr(target, fact)
        if own != theirs and (fact in models.MEMBER_FLAGS or (own and theirs)):
            # By default, full membership or a word sheet under either name is kept.
            is_likelier = (fact == "sheet" and own) or (fact == "visitor" and not own)
            found[fact] = "member" if is_likelier else "into"
    if source.account or target.account:
        found.pop("claimant", None)
    return found


def merge(state: ClubState, member: int, into: int, keep: MergeChoices | None = None) -> ClubChange:
    """Merge `member` into `into`. A game that was entered under both names then counts once."""
    source, target, keep = state.member(member), state.member(into), keep or {}
    differing = differing_facts(state, member, into)
    if "account" in differing and "account" not in keep:
        raise AmbiguousError(
            f"{source.name} and {target.name} each have an account, and a person can have only "
            "one. Say which to keep"
        )
    prevails = tuple(x for x, usual in differing.items() if keep.get(x, usual) == "member")
    merged = state.members[source.id]._replace(
        same_as=target.id, merge_number=next_merge_number(state), prevails=prevails, batch=0
    )
    own, theirs = ([x for x in _games_of(state, id) if x.stands] for id in (source.id, target.id))
    doubles = find_duplicates(state.apply(ClubChange([merged])), own, theirs)
    return ClubChange([merged], [_delete_duplicate(x, state.results[x.double_of]) for x in doubles])


def unmerge(state: ClubState, member: int) -> ClubChange:
    """Undo a member's merge into another, giving them back their own details and games."""
    row = state.members[member] if member in state.members else state.member(member)
    if row.same_as is None or row.void:
        others = [x.name for x in state.groups.get(row.id, ()) if x.id != row.id]
        advice = f". Undo the merge of {join_names(others, joint='or')}" if others else ""
        raise InputError(f"{row.name} has not been merged into anyone{advice}")
    change = ClubChange([row._replace(same_as=None, merge_number=0, prevails=(), batch=0)])
    after, parted = state.apply(change), []
    for game in (game for game in _games_of(state, state.person_id(member)) if game.double_of):
        twin = state.results[game.double_of]
        were_one = state.people_in(game) == state.people_in(twin)
        if were_one and after.people_in(game) != after.people_in(twin):
            parted.append(game)
    return ClubChange(change.members, restore_duplicates(after, parted))


def restore_duplicates(state: ClubState, doubles: Iterable[ClubResult]) -> list[ClubResult]:
    """Restore games that a merge deleted as duplicates. Of any still identical, restore one."""
    first: dict[object, int] = {}
    found = []
    for game in doubles:
        twin = first.setdefault((game.double_of, _key(state, game)), game.id)
        restored = game._replace(state="", double_of=0)
        found.append(restored if twin == game.id else game._replace(double_of=twin))
    return found


def find_duplicates(
    state: ClubState, games: Iterable[ClubResult], others: Iterable[ClubResult]
) -> Iterator[ClubResult]:
    """Yield each of `games` that is also in `others` under another name, with `double_of` set."""
    twins = defaultdict(list)
    for other in others:
        twins[_key(state, other)].append(other)
    for game in games:
        alike = twins[_key(state, game)]
        if twin := next((x for x in alike if set(x.players) != set(game.players)), None):
            alike.remove(twin)
            yield game._replace(double_of=twin.id)


def keep_apart(state: ClubState, member: int, other: int) -> ClubChange:
    """Record that two members are different people, so that merging them is not suggested again."""
    row, other = state.members[state.member(member).id], state.member(other).id
    if row.id == other:
        raise InputError(f"these are both {row.name}. To make them two people, undo their merge")
    return ClubChange([row._replace(apart=tuple(sorted({*row.apart, other})), batch=0)])


def find_similar_members(stats: ClubStats) -> list[tuple[int, int]]:
    """Return pairs of members whose names suggest one person, the member with fewer games first.

    Members who have played each other, or whom an organiser says are two people, are left out.
    """
    state = stats.state
    apart = {
        frozenset((state.person_id(member.id), state.person_id(other)))
        for member in state.members.values()
        for other in member.apart
    }
    pairs = [pair for pair in index_names(state).alike_pairs() if frozenset(pair) not in apart]
    pairs.sort(key=lambda pair: name_words(state.name(pair[0])))
    met = stats.player.astype(np.int64) << 32 | stats.opponent
    have_met = np.isin([one << 32 | other for one, other in pairs], met)
    games = np.bincount(stats.player, minlength=stats.size)
    return [
        (one, other) if games[one] < games[other] else (other, one)
        for (one, other), are_two in zip(pairs, have_met, strict=True)
        if not are_two
    ][:_MAX_SUGGESTIONS]


def _mergeable(state: ClubState, member: int, into: int) -> tuple[ClubMember, ClubMember]:
    """Return the two members to merge. Raise if already merged, or if they played each other."""
    source, target = state.member(member), state.member(into)
    if source.id == target.id:
        raise InputError(f"{source.name} is that person already")
    for game in _games_of(state, source.id):
        if target.id in state.people_in(game):
            met = f"{source.name} played {target.name} on {game.date}"
            raise InputError(f"{met}, so they are two people")
    return source, target


def _delete_duplicate(game: ClubResult, twin: ClubResult) -> ClubResult:
    """Of two entries of the same game, return the less detailed one, marked as deleted."""
    gone, kept = sorted((game, twin), key=lambda x: (bool(x.record), len(x.bingos), bool(x.note)))
    return gone._replace(state="deleted", double_of=kept.id)


def _games_of(state: ClubState, person: int) -> list[ClubResult]:
    ids = {member.id for member in state.groups[person]}
    games = state.results.values()
    return [game for game in games if game.state != "void" and not ids.isdisjoint(game.players)]


def _key(state: ClubState, game: ClubResult) -> tuple[object, ...]:
    return game.date, *sorted(zip(map(state.person_id, game.players), game.entry[3:], strict=True))
