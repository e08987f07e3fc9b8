"""Pairs one round: the Gibsons first, then the bye, then everyone else."""

from collections import Counter
from collections.abc import Callable, Sequence

from tilewright.errors import IllegalError
from tilewright.tournament.pairing import swiss
from tilewright.tournament.pairing.byes import choose_bye
from tilewright.tournament.pairing.chew import pair_chew
from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField, by_rank
from tilewright.tournament.pairing.gibson import pair_gibsons
from tilewright.tournament.pairing.matching import can_pair, min_repeat_limit
from tilewright.tournament.pairing.schedule import describe_repeats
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
    """Pair the waiting players by a method, or raise an error that says what prevents it."""
    players, limit = by_rank(waiting), field.plan.repeats
    if not can_pair(field, players, limit):
        raise IllegalError(_why_unpairable(field, players))
    pairings = pair_gibsons(field, players, limit) if gibsonize else []
    seated = {player for pairing in pairings for player in pairing.players}
    players = [player for player in players if player not in seated]
    if len(players) % 2:
        exact = method in (swiss.pair_king_of_the_hill, swiss.pair_by_factor)
        exact |= method is swiss.pair_swiss and field.plan.swiss_order == "strict-halves"
        limits = [limit] if exact or limit is not None else [0, None]
        pairings.append(choose_bye(field, players, limits))
        players.remove(pairings[-1].players[0])
    pairings += method(field, players, limit) if players else []
    return list(map(_finish_reason, pairings))


def _finish_reason(pairing: Pairing) -> Pairing:
    """Add a note to a pairing's reason if it is a repeat, and capitalise its sentences."""
    met = pairing.players[0].met[pairing.players[-1].id]
    repeat = f" This is a repeat: these two have met {times_in_words(met)}." if met else ""
    reason = pairing.reason + repeat
    return pairing._replace(reason=". ".join(x[0].upper() + x[1:] for x in reason.split(". ")))


def _why_unpairable(field: PairingField, players: list[Entrant]) -> str:
    limit, least = field.plan.repeats or 0, min_repeat_limit(field, players)
    if least is None:
        team, size = Counter(player.team for player in players if player.team).most_common(1)[0]
        return (
            f"round {field.round} cannot be paired with teammates kept apart: {team} has {size} of "
            f"the {len(players)} players to be paired, which is more than half. Let teammates "
            "meet, or pair some of them by hand"
        )
    stuck = [
        player.name
        for player in players
        if not any(other is not player and field.allows(player, other, limit) for other in players)
    ]
    who = "those who have not met cannot all be matched up"
    if stuck:
        who = f"nobody is left for {join_names(stuck)} to meet"
    rules = describe_repeats(limit) + (" and teammates kept apart" if field.teams_apart else "")
    advice = f"Allowing {pluralize(least, 'repeat')} would do it"
    return f"round {field.round} cannot be paired with {rules}: {who}. {advice}"
