"""Swiss, king of the hill, factor and random pairing.

Each method cuts the field into groups, in which the top half meets the bottom half. A game's costs,
such as a repeat or a gap in wins, are packed into one integer with the most important bits highest.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby, pairwise

from tilewright.tournament.pairing import group_swiss
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField
from tilewright.tournament.pairing.matching import min_cost_pairs
from tilewright.wording import format_record, times_in_words

Group = Sequence[Entrant]
# A game's cost, from its players, their earlier meetings and how far it is from the ideal pairing.
Weigh = Callable[[int, int, Entrant, Entrant], int]


def pair_swiss(field: PairingField, players: Group, limit: int | None) -> list[Pairing]:
    """Pair the players who have equal wins, by default the top half with the bottom half."""
    order, by_class = field.plan.swiss_order, field.settings.swiss_by_class
    if field.settings.swiss_groups != "together" and len(players) <= group_swiss.MAX_PLAYERS:
        return group_swiss.pair_group_by_group(field, players, limit)

    def weigh(met: int, distance: int, a: Entrant, b: Entrant) -> int:
        major = _repeat_and_gap_cost(met, int(2 * (a.wins - b.wins)) ** 2, limit)
        major = (major << 8) + (a.last == b.id)
        if by_class:
            major = (major << 7) + group_swiss.leaves_class(a, b)
        return (major << 42) + (_start_clash(a, b) << 34) + distance

    def why(a: Entrant, b: Entrant) -> str:
        if not field.source:
            return f"{group_swiss.describe_opening(order)}: {field.meets(a, b)}."
        if a.wins != b.wins:
            odd = f"The group on {a.wins_text} is odd, so it borrows from those on {b.wins_text}"
            return f"{odd}: {field.meets(a, b)}."
        meet = "neighbours" if order == "neighbours" else "halves"
        return f"Both are on {a.wins_text}, and their group's {meet} meet: {field.meets(a, b)}."

    groups = _even_groups(players, lambda player: player.wins)
    if order == "neighbours":
        groups = [group[at : at + 2] for group in groups for at in range(0, len(group), 2)]
    weighed = _weigh_pattern_first if order == "strict-halves" else weigh
    return _pair_groups(field, groups, limit, weighed, why)


def pair_by_record(field: PairingField, players: Group, limit: int | None) -> list[Pairing]:
    """Pair at random among the players who have equal wins and losses."""

    def weigh(met: int, distance: int, a: Entrant, b: Entrant) -> int:
        apart = int(2 * (a.wins - b.wins)) ** 2 + int(2 * (a.losses - b.losses)) ** 2
        major = _repeat_and_gap_cost(met, apart, limit)
        return (major << 42) + (_start_clash(a, b) << 34) + distance

    def why(a: Entrant, b: Entrant) -> str:
        ours, theirs = format_record(a.wins, a.losses), format_record(b.wins, b.losses)
        if ours == theirs:
            return f"Drawn from those on {ours}."
        return f"Those on {ours} are an odd number, so one is drawn against a player on {theirs}."

    groups = [list(group) for group in _even_groups(players, lambda x: (x.wins, x.losses))]
    rng = field.rng(f"record {field.round}")
    for group in groups:
        rng.shuffle(group)
    return _pair_groups(field, groups, limit, weigh, why)


def pair_halving_swiss(field: PairingField, players: Group, limit: int | None) -> list[Pairing]:
    groups = _split_evenly(players, 2 ** min(field.source, 20))

    def why(a: Entrant, b: Entrant) -> str:
        whole = "the field" if len(groups) == 1 else f"each of {len(groups)} groups"
        return f"In {whole}, the top half meets the bottom half: {field.meets(a, b)}."

    weigh = _weigh_repeats_first if limit is None else _weigh_pattern_first
    return _pair_groups(field, groups, limit, weigh, why)


def pair_king_of_the_hill(field: PairingField, players: Group, limit: int | None) -> list[Pairing]:
    return _by_factor(field, players, limit, 1, "King of the hill")


def pair_by_factor(field: PairingField, players: Group, limit: int | None) -> list[Pairing]:
    return _by_factor(field, players, limit, field.plan.factor, f"Factor {field.plan.factor}")


def pair_at_random(field: PairingField, players: Group, limit: int | None) -> list[Pairing]:
    drawn = field.rng(f"draw {field.round}").sample(list(players), len(players))
    groups = _split_evenly(drawn, len(drawn))
    return _pair_groups(field, groups, limit, _weigh_repeats_first, lambda *_: "Drawn at random.")


def pair_within_quarters(field: PairingField, players: Group, limit: int | None) -> list[Pairing]:
    def why(a: Entrant, b: Entrant) -> str:
        return f"To balance the groups, each meets one of their own quarter: {field.meets(a, b)}."

    return _pair_groups(field, _split_evenly(players, 4), limit, _weigh_repeats_first, why)


def _split_evenly(players: Group, count: int) -> list[Group]:
    """Split players into `count` groups of even and nearly equal sizes."""
    games = len(players) // 2
    count = max(min(count, games), 1)
    cuts = [2 * -(-games * part // count) for part in range(count + 1)]
    return [players[start:end] for start, end in pairwise(cuts)]


def repeat_weight(met: int) -> int:
    return (1 << min(met, 12)) - 1


def _start_clash(a: Entrant, b: Entrant) -> bool:
    """Say whether both players are due to go first, or both to go second."""
    return a.balance * b.balance > 0


def _pair_groups(
    field: PairingField,
    groups: Sequence[Group],
    limit: int | None,
    weigh: Weigh,
    why: Callable[[Entrant, Entrant], str],
) -> list[Pairing]:
    """Pair each group's top half with its bottom half, as nearly as the costs allow."""
    ideal: dict[Entrant, Entrant] = {}
    spots: dict[Entrant, tuple[int, int]] = {}  # each position, and half its group's size
    for group in groups:
        half = len(group) // 2
        for player, other in zip(group[:half], group[half:], strict=True):
            ideal[player], ideal[other] = other, player
        spots |= {player: (spot, half) for spot, player in enumerate(group, len(spots))}
    count = len(spots)

    def cost(a: Entrant, b: Entrant) -> int | None:
        if not field.allows(a, b, limit):
            return None
        met = a.met.get(b.id, 0)
        if ideal[a] is b:
            return weigh(met, 0, a, b)
        spot, half = spots[a]
        miss = min(abs(abs(spots[b][0] - spot) - half), 500)
        # The higher the player, the more it matters that they get their ideal opponent.
        return weigh(met, (1 + miss * miss) * (128 - 64 * spot // count), a, b)

    pairs = min_cost_pairs(list(ideal), cost)
    assert pairs is not None, "the caller has checked that they can be paired"
    return [
        Pairing((a, b), why(a, b) if ideal[a] is b else _why_moved(field, a, b, ideal))
        for a, b in pairs
    ]


def _by_factor(
    field: PairingField, players: Group, limit: int | None, apart: int, name: str
) -> list[Pairing]:
    groups = [players[start : start + 2 * apart] for start in range(0, len(players), 2 * apart)]
    return _pair_groups(
        field, groups, limit, _weigh_pattern_first, lambda a, b: f"{name}: {field.meets(a, b)}."
    )


def _repeat_and_gap_cost(met: int, apart: int, limit: int | None) -> int:
    """Return a game's cost. A repeat outweighs a gap in record, unless a repeat limit is set."""
    repeats = repeat_weight(met)
    return (repeats << 24) + apart if limit is None else (apart << 18) + repeats


def _weigh_pattern_first(met: int, distance: int, a: Entrant, b: Entrant) -> int:
    return (distance << 40) + ((a.last == b.id) << 32) + (_start_clash(a, b) << 24) + met


def _weigh_repeats_first(met: int, distance: int, a: Entrant, b: Entrant) -> int:
    return (repeat_weight(met) << 50) + (distance << 8) + _start_clash(a, b)


def _even_groups(players: Group, record: Callable[[Entrant], Hashable]) -> list[Group]:
    """Group players by record. A group of odd size takes the best player of the next."""
    ordered = sorted(players, key=lambda player: (-player.wins, player.losses, player.rank))
    cuts, total = [0], 0
    for _, group in groupby(ordered, record):
        total += len(list(group))
        cuts.append(total + total % 2)
    return [ordered[start:end] for start, end in pairwise(cuts) if end > start]


def _why_moved(field: PairingField, a: Entrant, b: Entrant, ideal: dict[Entrant, Entrant]) -> str:
    """Explain why two players meet who are not each other's natural opponents."""
    for player, other in ((a, b), (b, a)):
        both = " and ".join(map(field.call, sorted((player, ideal[player]), key=lambda x: x.rank)))
        if field.are_teammates(player, ideal[player]):
            return f"{both} are teammates, so {field.meets(player, other)}."
        if met := player.met.get(ideal[player].id):
            return f"{both} have met {times_in_words(met)}, so {field.meets(player, other)}."
    for player, other in ((a, b), (b, a)):
        if _start_clash(player, ideal[player]) and not _start_clash(a, b):
            turn = "second" if player.balance > 0 else "first"
            both = f"{field.call(player)} and {field.call(ideal[player])}"
            return f"{both} are both due to go {turn}, so {field.meets(player, other)}."
    return (
        f"{field.call(a)} would have met {field.call(ideal[a])}, who was moved to spare others a "
        f"repeat or a clash of starts, so {field.meets(a, b)}."
    )
