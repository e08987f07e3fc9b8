"""COP pairing: simulates the rest of the event, and pairs the contenders for each prize."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tilewright.tournament.pairing import cop_simulation
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField
from tilewright.tournament.pairing.gibson import can_catch, can_reach
from tilewright.tournament.pairing.matching import Cost, can_pair, min_cost_pairs
from tilewright.tournament.pairing.swiss import repeat_weight
from tilewright.wording import ordinal, times_in_words

MIN_HOPEFUL_CHANCE = 0.02  # a player contends for a place if this share of simulations reach it
_CONTROL_LOSS = 0.25  # a rival plays the leader if that adds more to their chance of first place
_MAX_CHALLENGERS, _MAX_PLACES = 6, 200
_HEAVY, _APART = 1 << 64, 1 << 78  # costs that outweigh any gap in rank
_Required = tuple[Entrant, Entrant, str]  # a game that a rule requires, and the reason


@dataclass(frozen=True)
class PrizeHopes:
    """Which players have a real chance of which prize places, going by the simulation."""

    best: list[int]  # by rank: the best prize place that the player can hope for, or 0
    lowest: list[int]  # for each prize place, from 0, the lowest rank that hopes for it


def pair_cop(field: PairingField, players: Sequence[Entrant], limit: int | None) -> list[Pairing]:
    if not players:
        return []
    hopes, rest, pairings = find_hopes(field), list(players), []
    for a, b, why in _required_games(field, players, hopes):
        others = [player for player in rest if player is not a and player is not b]
        free = len(others) == len(rest) - 2
        if free and field.allows(a, b, limit) and can_pair(field, others, limit):
            rest = others
            pairings.append(Pairing((a, b), why))
    pairs = min_cost_pairs(rest, cost_function(field, hopes, limit)) or ()
    return pairings + [Pairing((a, b), _why(field, hopes, a, b)) for a, b in pairs]


def find_hopes(field: PairingField, first_factor: int = 0) -> PrizeHopes:
    chances = cop_simulation.place_chances(field, min(field.bands[-1], _MAX_PLACES), first_factor)
    hopeful = chances.cumsum(axis=1) >= MIN_HOPEFUL_CHANCE
    best = [int(row.argmax()) + 1 if row.any() else 0 for row in hopeful]
    lowest = [int(max(column.nonzero()[0], default=0)) for column in hopeful.T]
    return PrizeHopes(best, lowest)


def cost_function(field: PairingField, hopes: PrizeHopes, limit: int | None) -> Cost:
    """Return a function that gives COP's cost of pairing two players, or None if it is barred."""
    standings = field.standings
    repeat_cost, late = max(2 * (len(standings) // 3) ** 3, 2), _is_late(field)
    groups = [0]
    for above, below in pairwise(standings):
        groups.append(groups[-1] + (above.rank % 2 and not can_catch(field, below, above)))

    def cost(a: Entrant, b: Entrant) -> int | None:
        if not field.allows(a, b, limit):
            return None
        gap, price = b.rank - a.rank, repeat_weight(a.met.get(b.id, 0)) * repeat_cost
        if not hopes.best[a.rank]:
            return price + gap**2
        challenger = max(hopes.lowest[min(a.rank, len(hopes.lowest) - 1)], a.rank + 1)
        price += _HEAVY * (b.rank > challenger) + _APART * (groups[a.rank] != groups[b.rank])
        return price + abs(challenger - b.rank if late else gap) ** 3

    return cost


def _is_late(field: PairingField) -> bool:
    return field.left <= max((field.rounds or 0) // 4, 2)


def _required_games(
    field: PairingField, players: Sequence[Entrant], hopes: PrizeHopes
) -> Iterator[_Required]:
    """Yield the games that COP's rules require near the end of an event, before any matching."""
    if field.round == field.rounds:
        yield from _last_round(field, players)
    elif field.source and _is_late(field) and field.bands[0] == 1 and players[0].rank == 0:
        top = field.standings[:6]
        free = field.left == 2 and list(players[:6]) == top
        if free and find_hopes(field, first_factor=3).best[:6] == [1] * 6:
            for a, b in zip(top[:3], top[3:], strict=True):
                yield a, b, f"All of the top six can still win, so {field.meets(a, b)}."
        else:
            yield from _control_games(field, players, hopes)


def _last_round(field: PairingField, players: Sequence[Entrant]) -> Iterator[_Required]:
    places, seated = min(field.bands[-1], len(field.standings)), 0
    for a, b in zip(players[::2], players[1::2], strict=True):
        if a.rank < places or (seated < 2 * places and can_reach(field, a, places)):
            seated += 2
            yield a, b, f"The last round is king of the hill for the prizes: {field.meets(a, b)}."
    for band in sorted(field.prize_classes):
        rivals = [player for player in players[seated:] if player.band == band][:2]
        if len(rivals) == 2 and can_catch(field, rivals[1], rivals[0]):
            why = f"The last round: these two play for the class {band} prize."
            yield rivals[0], rivals[1], why


def _control_games(
    field: PairingField, players: Sequence[Entrant], hopes: PrizeHopes
) -> Iterator[_Required]:
    """Pair the leader with a challenger who would otherwise need others' help to come first."""
    leader, losses = players[0], []
    for rival in [x for x in players[1:] if hopes.best[x.rank] == 1][:_MAX_CHALLENGERS]:
        facing = cop_simulation.chance_when_winning_out(field, rival.rank, against_leader=True)
        apart = cop_simulation.chance_when_winning_out(field, rival.rank, against_leader=False)
        if facing - apart > _CONTROL_LOSS:
            losses.append((facing - apart, -rival.rank, facing, apart, rival))
    if losses:
        _, _, facing, apart, rival = max(losses, key=lambda loss: loss[:2])
        why = (
            f"By winning every game, {field.call(rival)} would come first {facing:.0%} of the time "
            f"if they play the leader, and only {apart:.0%} if not"
        )
        above = players[players.index(rival) - 1]
        if field.left > 2 and above is not leader and leader.met[above.id] < leader.met[rival.id]:
            yield leader, above, f"{why}. There is time yet, so {field.meets(leader, above)}."
        yield leader, rival, f"{why}, so they meet."


def _why(field: PairingField, hopes: PrizeHopes, a: Entrant, b: Entrant) -> str:
    ours, theirs = hopes.best[a.rank], hopes.best[b.rank]
    passed = field.standings[a.rank + 1]
    times = times_in_words(a.met[passed.id])
    detour = f" {field.call(a)} and {field.call(passed)} have met {times}."
    detour = detour if passed is not b and a.met[passed.id] else ""
    if ours and theirs:
        place = ordinal(max(ours, theirs))
        return f"Both can hope for {place} place in the simulation, so {field.meets(a, b)}.{detour}"
    if ours:
        hope = f"{field.call(a)} can hope for {ordinal(ours)} place"
        return f"{hope}, and {field.call(b)} is the nearest fair opponent.{detour}"
    return f"Neither is likely to place, so they are paired by rank: {field.meets(a, b)}.{detour}"
