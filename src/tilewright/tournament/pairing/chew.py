"""Chew pairings: those who can still win a prize meet each other, and the rest are paired Swiss."""

from collections.abc import Sequence

from tilewright.tournament.models import nth_or_last
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField
from tilewright.tournament.pairing.gibson import can_catch, can_reach
from tilewright.tournament.pairing.matching import can_pair, min_cost_pairs, min_repeat_limit
from tilewright.tournament.pairing.swiss import pair_swiss
from tilewright.wording import ordinal

_MAX_CONTENDERS = (2, 4, 8, 12)  # with one, two, three or more rounds left


def pair_chew(field: PairingField, players: Sequence[Entrant], limit: int | None) -> list[Pairing]:
    rest, pairings = list(players), list[Pairing]()
    while rest:
        place = next((bottom for bottom in field.bands if bottom > rest[0].rank), None)
        count = _contenders(field, rest, place, limit) if place else len(rest)
        contenders, rest = rest[:count], rest[count:]
        least = min_repeat_limit(field, contenders)
        if not rest or not place:
            return pairings + pair_swiss(field, contenders, least)
        cut = _leaders(field, contenders, least)
        pairings += _pair_leaders(field, contenders[:cut], least, place)
        pairings += pair_swiss(field, contenders[cut:], least)
    return pairings


def _contenders(field: PairingField, rest: list[Entrant], place: int, limit: int | None) -> int:
    """Count the top players who can still reach `place`, plus enough others to pair them all."""
    most = nth_or_last(_MAX_CONTENDERS, field.left)
    count = sum(can_reach(field, x, min(place, len(field.standings))) for x in rest[:most])
    count += count % 2
    while not (can_pair(field, rest[:count], limit) and can_pair(field, rest[count:], limit)):
        count += 2
    return count


def _leaders(field: PairingField, contenders: list[Entrant], limit: int | None) -> int:
    """Return the size of the smallest top group of four or more that can pair among themselves."""
    for cut in range(4, len(contenders), 2):
        if can_pair(field, contenders[:cut], limit) and can_pair(field, contenders[cut:], limit):
            return cut
    return len(contenders)


def _pair_leaders(
    field: PairingField, leaders: list[Entrant], limit: int | None, place: int
) -> list[Pairing]:
    spots = {player: spot for spot, player in enumerate(leaders)}

    def cost(a: Entrant, b: Entrant) -> int | None:
        if not field.allows(a, b, limit):
            return None
        # Nested pairs, 1-4 and 2-3, give the leader the lowest-ranked challenger.
        nearness = len(leaders) ** 2 - (spots[b] - spots[a]) ** 2
        hopeless = not can_catch(field, b, a)
        return (hopeless << 70) + (a.met[b.id] << 50) + ((a.last == b.id) << 40) + nearness

    def why(a: Entrant, b: Entrant) -> str:
        catches = ", who can still catch them" if can_catch(field, b, a) else ""
        return f"Of those nearest to {ordinal(place)} place, {field.meets(a, b)}{catches}."

    return [Pairing((a, b), why(a, b)) for a, b in min_cost_pairs(leaders, cost) or ()]
