"""Pairs players at the least total cost, by a maximum-weight matching."""

from collections import Counter
from collections.abc import Callable, Sequence

from tilewright.tournament.pairing.field import Entrant, PairingField

Pair = tuple[Entrant, Entrant]
Cost = Callable[[Entrant, Entrant], int | None]  # takes the higher ranked first; None bars a game
_MAX_EXACT = 128  # up to this many players, every possible game is weighed
_MIN_BLOCK = 64
_TIE_BITS = 24


def min_cost_pairs(line: Sequence[Entrant], cost: Cost) -> list[Pair] | None:
    """Pair everyone at the least total cost, or return None if that is impossible.

    The caller should put likely opponents near each other in `line`.
    """
    pairs = _most_pairs(line, cost)
    return sorted(pairs, key=lambda pair: pair[0].rank) if 2 * len(pairs) == len(line) else None


def can_pair(field: PairingField, players: Sequence[Entrant], limit: int | None) -> bool:
    """Say whether the players can all be paired, apart from a bye, within a limit on repeats."""
    teams = Counter(player.team for player in players if player.team and field.teams_apart)
    if 2 * max(teams.values(), default=0) > len(players) + len(players) % 2:
        return False
    if limit is None:
        return True
    barred = (sum(n > limit for n in x.met.values()) + max(teams[x.team] - 1, 0) for x in players)
    if 2 * max(barred, default=0) <= len(players) - 2:
        return True
    mixed = field.rng("can pair").sample(players, len(players))  # so each block has all teams
    pairs = _most_pairs(mixed, lambda a, b: 0 if field.allows(a, b, limit) else None)
    return len(pairs) == len(players) // 2


def min_repeat_limit(field: PairingField, players: Sequence[Entrant]) -> int | None:
    """Return the fewest repeats that allow a pairing, or None if the teams make it impossible."""
    if not can_pair(field, players, None):
        return None
    limit = 0
    while not can_pair(field, players, limit):
        limit += 1
    return limit


def _most_pairs(line: Sequence[Entrant], cost: Cost) -> list[Pair]:
    """Pair as many players as possible. Exact matching is cubic, so a large field goes in blocks.

    Each block is over twice as long as anyone's list of opponents, and so can be paired with no
    repeat (Dirac's theorem). A second pass, cut in other places, repairs the first pass's edges.
    """
    if len(line) <= _MAX_EXACT:
        return _best(line, cost, len(line))
    size = 2 * max(_MIN_BLOCK // 2, max(len(player.met) for player in line) + 2)
    pairs = _in_blocks(line, cost, size, size)
    seated, places = {x for pair in pairs for x in pair}, {x: n for n, x in enumerate(line)}
    units = [*pairs, *((player,) for player in line if player not in seated)]
    units.sort(key=lambda unit: min(map(places.__getitem__, unit)))
    pairs = _in_blocks([player for unit in units for player in unit], cost, size, size // 4 * 6)
    window = size // 2
    while len(pairs) < len(line) // 2 and window < len(line):
        window *= 2
        pairs = _best(line, cost, window)
    return pairs


def _in_blocks(line: Sequence[Entrant], cost: Cost, size: int, first: int) -> list[Pair]:
    pairs: list[Pair] = []
    over: list[Entrant] = []
    start, end = 0, first
    while start < len(line):
        end = len(line) if len(line) - end < size else end
        block = [*over, *line[start:end]]
        found = _best(block, cost, len(block))
        seated = {player for pair in found for player in pair}
        pairs, over = pairs + found, [player for player in block if player not in seated]
        start, end = end, end + size
    return pairs


def _best(line: Sequence[Entrant], cost: Cost, window: int) -> list[Pair]:
    """Find the cheapest maximum matching of players who are at most `window` apart in `line`."""
    import rustworkx  # slow to import

    edges = []
    for at, player in enumerate(line):
        for to in range(at + 1, min(at + 1 + window, len(line))):
            other = line[to]
            price = cost(player, other) if player.rank < other.rank else cost(other, player)
            if price is not None:
                # The low bits break ties, so the result cannot depend on the library's hash order.
                edges.append((at, to, (price << _TIE_BITS) + (at * 7919 + to) ** 3 % 65_521))
    graph = rustworkx.PyGraph[None, int]()
    graph.add_nodes_from([None] * len(line))
    graph.add_edges_from(edges)
    ceiling = max((edge[2] for edge in edges), default=0) + 1
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=ceiling.__sub__)
    pairs = [(line[at], line[to]) for at, to in sorted(map(sorted, found))]
    return [(a, b) if a.rank < b.rank else (b, a) for a, b in pairs]
