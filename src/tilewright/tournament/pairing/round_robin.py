"""Round robins of a whole field, of teams, and within groups of four."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from tilewright.errors import IllegalError
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField
from tilewright.wording import join_names

RoundPairings = list[list[Pairing]]  # the pairings of each of several rounds
Seated = set[frozenset[int]]  # the games that a round has already, by their players' ids
_SWAP_REACH = 12  # how many groups away a player may be swapped to avoid a repeat
_HOW_GROUPED = {"fontes": "drawn from", "snaked-fontes": "dealt back and forth"}
# The three rounds of an odd group in snaked Fontes, by its size. They are the same as in tsh.
_SNAKED_ROUNDS: dict[int, list[list[tuple[int, ...]]]] = {
    3: [[(0, 2), (1,)], [(0, 1), (2,)], [(1, 2), (0,)]],
    5: [[(0, 4), (1, 3), (2,)], [(0, 2), (1, 4), (3,)], [(0, 1), (2, 3), (4,)]],
    6: [[(0, 5), (1, 2), (3, 4)], [(0, 3), (1, 4), (2, 5)], [(0, 1), (2, 3), (4, 5)]],
}
_ODD_GROUP = " It is an odd group, so a different player has the bye in each."


def cycle_length(count: int) -> int:
    """Return the number of rounds in a round robin of so many players."""
    return max(count - 1 + count % 2, 1)


def berger_round(count: int, round: int) -> list[tuple[int, ...]]:
    """Return one round of a Berger table, as seeds from 0. The last round is 1–2, 3–4 and so on."""
    size = count + count % 2
    ring = [1, *range(2, size, 2), *range(size - 1, 1, -2)]
    at = ring.index(size - 1 - round)
    pairs = [(0, ring[at])] + [
        (ring[(at + step) % len(ring)], ring[at - step]) for step in range(1, size // 2)
    ]
    return [
        (low,) if high == count else (low, high) if (high - low) % 2 else (high, low)
        for low, high in sorted(map(sorted, pairs))
    ]


def check_no_teammates(seeds: Sequence[Entrant]) -> None:
    """Refuse a round robin in rounds that keep teammates apart, if there are any teammates."""
    teams = [player.team for player in seeds if player.team]
    if len(set(teams)) < len(teams):
        raise IllegalError(
            "in a round robin teammates must meet, but they are to be kept apart. Let them "
            "meet, or use the team round robin"
        )


def round_robin(seeds: Sequence[Entrant], seated: Sequence[Seated]) -> RoundPairings:
    """Pair a round robin, or several cycles of one. `seated` has each round's existing games."""
    length, table = cycle_length(len(seeds)), []
    for number in range(len(seated)):
        lap, turn = divmod(number, length)
        if not turn:
            order = _order(seeds, seated[number : number + length])
        games = berger_round(len(seeds), order[turn])
        why = f"Round {turn + 1} of {length} of the round robin"
        why += f", cycle {lap + 1}" if lap else ""
        step = -1 if lap % 2 else 1
        table.append([Pairing(tuple(seeds[n] for n in x[::step]), f"{why}.", True) for x in games])
    return table


def _order(seeds: Sequence[Entrant], seated: Sequence[Seated]) -> list[int]:
    """Order a round robin's rounds to agree best with the games that are already paired."""
    free, taken = list(range(cycle_length(len(seeds)))), {}
    for turn, games in enumerate(seated):
        shared = {}
        for round in free if games else ():
            planned = berger_round(len(seeds), round)
            shared[round] = sum(frozenset(seeds[n].id for n in pair) in games for pair in planned)
        if any(shared.values()):
            taken[turn] = max(shared, key=shared.__getitem__)
            free.remove(taken[turn])
    return [taken[turn] if turn in taken else free.pop(0) for turn in range(len(seated))]


def _teams(seeds: Sequence[Entrant]) -> list[list[Entrant]]:
    teams = defaultdict(list)
    for player in seeds:
        teams[player.team].append(player)
    if teamless := teams.get(""):
        names = join_names([player.name for player in teamless])
        raise IllegalError(f"a team round robin needs everyone in a team. Give one to {names}")
    if len(teams) < 2 or len({len(members) for members in teams.values()}) > 1:
        sizes = join_names([f"{team} has {len(members)}" for team, members in teams.items()])
        raise IllegalError(
            f"a team round robin needs two or more teams of one size, but {sizes}. Even them "
            "up, or pair by Swiss with teammates kept apart"
        )
    return list(teams.values())


def team_cycle_length(seeds: Sequence[Entrant]) -> int:
    teams = _teams(seeds)
    return cycle_length(len(teams)) * len(teams[0])


def team_round_robin(seeds: Sequence[Entrant], done: int, count: int) -> RoundPairings:
    """Pair a round robin of teams. A match takes a round per member, and equal seeds meet last."""
    teams, table = _teams(seeds), []
    size = len(teams[0])
    for number in range(done, done + count):
        match, turn = divmod(number % team_cycle_length(seeds), size)
        games = []
        for sides in berger_round(len(teams), match):
            ours, theirs = teams[sides[0]], teams[sides[-1]]
            for seat, player in enumerate(ours):
                if ours is theirs:
                    games.append(Pairing((player,), f"{player.team} has the bye in this match."))
                else:
                    other = theirs[(seat + turn + 1) % size]
                    why = f"{player.team} against {other.team}, round {turn + 1} of {size}."
                    games.append(Pairing((player, other), why))
        table.append(games)
    return table


def group_rounds(field: PairingField, players: Sequence[Entrant]) -> RoundPairings:
    """Pair three rounds within groups that have one player from each quarter of the standings."""
    table: RoundPairings = [[], [], []]
    how = _HOW_GROUPED.get(field.plan.method, "taken from")
    is_snaked = field.plan.method == "snaked-fontes"
    groups = _snaked_groups(field, players) if is_snaked else _groups(field, players)
    for number, group in enumerate(groups, 1):
        rounds = [berger_round(len(group), round) for round in range(cycle_length(len(group)))]
        if is_snaked and len(group) in _SNAKED_ROUNDS:
            rounds = _SNAKED_ROUNDS[len(group)]
        elif len(group) == 5:  # the byes go to those who have had fewest, from the bottom
            rounds.sort(key=lambda games: [(-group[x[0]].byes, x[0]) for x in games if len(x) == 1])
        members = join_names([field.call(player) for player in group], 5)
        why = f"Group {number}, {how} across the field, plays three rounds: {members}."
        for games, chosen in zip(table, (rounds * 3)[-3:], strict=True):
            for game in chosen:
                odd = _ODD_GROUP if len(game) == 1 else ""
                games.append(Pairing(tuple(group[seat] for seat in game), why + odd))
    return table


def _groups(field: PairingField, players: Sequence[Entrant]) -> list[list[Entrant]]:
    size, count = (0, 5, 6, 3)[len(players) % 4], len(players)
    if count <= size:
        return [list(players)]
    strata = [players[count * n // size : count * (n + 1) // size] for n in range(size)]
    odd = [min(reversed(stratum), key=lambda player: player.byes) for stratum in strata]
    rest = [player for player in players if player not in odd]
    quarters = [rest[len(rest) * n // 4 : len(rest) * (n + 1) // 4] for n in range(4)]
    rng = field.rng("groups")
    for quarter in quarters[1:] if field.plan.method == "fontes" else ():
        rng.shuffle(quarter)
    groups = [list(group) for group in zip(*quarters, strict=True)]
    _separate_past_opponents(field, groups)
    return [*groups, odd] if odd else groups


def _snaked_groups(field: PairingField, players: Sequence[Entrant]) -> list[list[Entrant]]:
    """Deal the players back and forth. If there is an odd group, it is the top seed's.

    It is one player short, or else it takes in one or two from the middle of the field.
    """
    if len(players) <= 6:
        return [list(players)]
    middle, spare = (len(players) + 1) // 2, len(players) % 4 % 3
    rest = [*players[:middle], *players[middle + spare :]]
    groups: list[list[Entrant]] = [[] for _ in range((len(rest) + 3) // 4)]
    for at, player in enumerate(rest):
        lap, turn = divmod(at, len(groups))
        groups[-1 - turn if lap % 2 else turn].append(player)
    groups[0][2:2] = players[middle : middle + spare]
    _separate_past_opponents(field, [group for group in groups if len(group) == 4])
    return groups


def _separate_past_opponents(field: PairingField, groups: list[list[Entrant]]) -> None:
    """Swap players of the same quarter between groups while that saves repeats or team games."""

    def clashes(group: list[Entrant]) -> int:
        return sum(a.met[b.id] + 10 * field.are_teammates(a, b) for a, b in combinations(group, 2))

    improving = True
    while improving:
        improving = False
        for at, group in enumerate(groups):
            near = groups[max(at - _SWAP_REACH, 0) : at + _SWAP_REACH]
            for other in near if clashes(group) else ():
                for seat in (3, 2, 1, 0):
                    before = clashes(group) + clashes(other)
                    group[seat], other[seat] = other[seat], group[seat]
                    if clashes(group) + clashes(other) < before:
                        improving = True
                    else:
                        group[seat], other[seat] = other[seat], group[seat]
