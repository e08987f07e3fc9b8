"""Pairs one round: the Gibsons first, then the bye, then everyone else."""

from collections import Counter
from collections.abc import Callable, Sequence

from tilewright.errors import IllegalError
from tilewright.tournament.pairing import swiss
from tilewright.tournament.pairing.chew import pair_chew
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField, by_rank
from tilewright.tournament.pairing.gibson import pair_gibsons
from tilewright.tournament.pairing.matching import can_pair, min_repeat_limit
from tilewright.wording import join_names, pluralize, times_in_words

PairingFunction = Callable[[PairingField, Sequence[Entrant], int | None], list[Pairing]]


def _cop(field: PairingField, players: Sequence[Entrant], limit: int | None) -> list[Pairing]:
    from tilewright.tournament.pairing.cop import pair_cop  # NumPy is slow to import

    return pair_cop(field, players, limit)


METHODS: dict[str, PairingFunction] = {
    "swiss": swiss.pair_swiss,
    "halving-swiss": swiss.pair_halving_swiss,
    "record": swiss.pair_by_record,
    "koth": swiss.pair_king_of_the_hill,
    "factor": swiss.pair_by_factor,
    "random": swiss.pair_at_random,
    "chew": pair_chew,
    "cop": _cop,
}


def pair_round(
    field: PairingField,
    waiting: Sequence[Entrant],
    method: PairingFunction,
    *,
    gibsonize: bool = True,
) -> list[Pairing]:
    players, limit = by_rank(waiting), field.step.repeats
    if not can_pair(field, players, limit):
        raise IllegalError(_why_unpairable(field, players))
    pairings = pair_gibsons(field, players, limit) if gibsonize else []
    seated = {one for pairing in pairings for one in pairing.players}
    players = [one for one in players if one not in seated]
    if len(players) % 2:
        exact = method in (swiss.pair_king_of_the_hill, swiss.pair_by_factor)
        pairings.append(
            _choose_bye(field, players, [limit] if exact or limit is not None else [0, None])
        )
        players.remove(pairings[-1].players[0])
    return [
        _finish_reason(one) for one in pairings + (method(field, players, limit) if players else [])
    ]


def _choose_bye(field: PairingField, players: list[Entrant], limits: list[int | None]) -> Pairing:
    teams = Counter(one.team for one in players if one.team and field.teams_apart)
    order = sorted(players, key=lambda one: (one.byes, -teams[one.team], -one.rank))
    for byes in sorted({one.byes for one in players}):
        for limit in limits:
            for one in (one for one in order if one.byes == byes):
                if can_pair(field, [other for other in players if other is not one], limit):
                    by_team = len(set(teams.values())) > 1
                    return Pairing((one,), _why_bye(field, one, order, by_team))
    raise AssertionError("they can be paired, so someone can have the bye")


def _why_bye(field: PairingField, one: Entrant, order: list[Entrant], by_team: bool) -> str:
    if one is not order[0]:
        return f"The bye: giving it to {field.call(order[0])} would force a repeat or a team game."
    among = "the fewest byes" if one.byes else "no bye yet"
    team = " in the largest team" if by_team else ""
    return f"The bye: {field.call(one)} is the lowest{team} with {among}."


def _finish_reason(pairing: Pairing) -> Pairing:
    met = pairing.players[0].met[pairing.players[-1].id]
    reason = pairing.reason + (
        f" This is a repeat: these two have met {times_in_words(met)}." if met else ""
    )
    return pairing._replace(reason=". ".join(x[0].upper() + x[1:] for x in reason.split(". ")))


def _why_unpairable(field: PairingField, players: list[Entrant]) -> str:
    limit, least = field.step.repeats or 0, min_repeat_limit(field, players)
    if least is None:
        team, size = Counter(one.team for one in players if one.team).most_common(1)[0]
        return (
            f"round {field.round} cannot be paired with teammates kept apart: {team} has {size} of "
            f"the {len(players)} players to be paired, which is more than half. Let teammates "
            "meet, or pair some of them by hand"
        )
    stuck = [
        one.name
        for one in players
        if not any(other is not one and field.allows(one, other, limit) for other in players)
    ]
    who = "those who have not met cannot all be matched up"
    if stuck:
        who = f"nobody is left for {join_names(stuck)} to meet"
    rule = f"at most {pluralize(limit, 'repeat')}" if limit else "no repeats"
    teams = " and teammates kept apart" if field.teams_apart else ""
    return (
        f"round {field.round} cannot be paired with {rule}{teams}: {who}. Allowing "
        f"{pluralize(least, 'repeat')} would do it"
    )
