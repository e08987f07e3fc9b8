"""Swiss as tsh pairs it: one group of equal wins at a time, in which players choose in turn."""

from collections.abc import Iterator, Sequence

from tilewright.tournament.models import SwissOrder
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField, by_rank
from tilewright.tournament.pairing.matching import can_pair, min_repeat_limit

MAX_PLAYERS = 1000  # the time grows with the square of the field
_MAX_IN_RANK_ORDER = 12  # in a larger group, those with the fewest possible opponents choose first


def pair_group_by_group(
    field: PairingField, players: Sequence[Entrant], limit: int | None
) -> list[Pairing]:
    if limit is None and field.plan.swiss_order != "strict-halves":
        limit = min_repeat_limit(field, players)
    groups = _groups(field, by_rank(players), limit)
    return [game for group in groups for game in _pair_group(field, group, limit)]


def leaves_class(player: Entrant, other: Entrant) -> bool:
    """Say whether a game takes a player out of their class, though they are no longer unbeaten."""
    return player.band != other.band and not (player.wins and not player.losses)


def describe_opening(order: SwissOrder) -> str:
    return "Neighbours meet" if order == "neighbours" else "The top half meets the bottom half"


def _groups(field: PairingField, rest: list[Entrant], limit: int | None) -> Iterator[list[Entrant]]:
    """Cut groups off the top of the field, or off each end by turns, so that all can be paired."""
    from_top = True
    while rest:
        line = rest if from_top else rest[::-1]
        level = next((at for at, x in enumerate(line) if x.wins != line[0].wins), len(line))
        size = level + level % 2
        while not can_pair(field, line[:size], limit):
            size += 2
        if not can_pair(field, line[size:], limit):
            yield rest
            return
        yield by_rank(line[:level]) + line[level:size]  # those who are borrowed come last
        rest = by_rank(line[size:])
        from_top = field.settings.swiss_groups == "top-down" or not from_top


def _pair_group(field: PairingField, group: list[Entrant], limit: int | None) -> Iterator[Pairing]:
    """Give each player in turn their best opponent that leaves the others able to be paired."""
    spots, waiting = {player: spot for spot, player in enumerate(group)}, list(group)
    if len(group) > _MAX_IN_RANK_ORDER and field.plan.swiss_order != "strict-halves":
        waiting.sort(key=lambda x: sum(field.allows(x, y, limit) for y in group if y is not x))
    while waiting:
        player = waiting.pop(0)
        allowed = [other for other in waiting if field.allows(player, other, limit)]
        allowed.sort(key=lambda other: _preference(field, spots, player, other))
        opponent = next(
            x for x in allowed if can_pair(field, [y for y in waiting if y is not x], limit)
        )
        waiting.remove(opponent)
        a, b = by_rank((player, opponent))
        yield Pairing((a, b), _why(field, group, a, b, _miss(field, spots, a, b)))


def _preference(
    field: PairingField, spots: dict[Entrant, int], player: Entrant, other: Entrant
) -> tuple[int, ...]:
    """Return a sort key for a player's possible opponents, with the best first."""
    miss = _miss(field, spots, player, other)
    if field.plan.swiss_order == "strict-halves":
        return miss, spots[other]
    dues = [(x.balance > 0) - (x.balance < 0) for x in (player, other)]
    leaves = field.settings.swiss_by_class and leaves_class(player, other)
    met = player.met.get(other.id, 0)
    return met, player.last == other.id, leaves, -abs(dues[0] - dues[1]), miss, spots[other]


def _miss(field: PairingField, spots: dict[Entrant, int], player: Entrant, other: Entrant) -> int:
    """Return by how many places two players miss being ideal opponents within their group."""
    ideal = 1 if field.plan.swiss_order == "neighbours" else len(spots) // 2
    return abs(abs(spots[player] - spots[other]) - ideal)


def _why(field: PairingField, group: list[Entrant], a: Entrant, b: Entrant, miss: int) -> str:
    most, least = max(group, key=lambda x: x.wins), min(group, key=lambda x: x.wins)
    among = f"Among those on {most.wins_text}"
    if least.wins != most.wins:
        among = f"In a group that runs from {most.wins_text} to {least.wins_text}"
    opening = describe_opening(field.plan.swiss_order)
    how = f"{among}, {opening.lower()}" if field.source else opening
    nearly = ", as nearly as repeats, starts, teams and classes allow" if miss else ""
    return f"{how}{nearly}: {field.meets(a, b)}."
