"""Chooses who has the bye when the field is odd."""

from collections import Counter
from itertools import groupby

from tilewright.tournament.pairing.field import Entrant, Pairing, PairingField
from tilewright.tournament.pairing.matching import can_pair
from tilewright.wording import pluralize


def choose_bye(field: PairingField, players: list[Entrant], limits: list[int | None]) -> Pairing:
    """Give the bye to the first in line who has had fewest, if the others can then be paired.

    `players` must be in order of rank. `limits` are the limits on repeats to try, strictest first.
    """
    teams = Counter(player.team for player in players if player.team and field.teams_apart)
    eligible = set(players[-field.settings.bye_among :])

    def tier(player: Entrant) -> tuple[bool, int]:
        return player not in eligible, player.byes

    order = sorted(_in_line(field, players), key=lambda x: (tier(x), -teams[x.team]))
    for level in (list(level) for _, level in groupby(order, tier)):
        for limit in limits:
            for player in level:
                if can_pair(field, [other for other in players if other is not player], limit):
                    by_team = len(set(teams.values())) > 1
                    return Pairing((player,), _why(field, player, order[0], by_team))
    raise AssertionError("they can be paired, so someone can have the bye")


def _in_line(field: PairingField, players: list[Entrant]) -> list[Entrant]:
    """Order the players by their claim to the bye, without regard to the byes they have had."""
    if field.settings.bye_order == "highest":
        return players
    count = _rounds_left(field) if field.settings.bye_order == "countdown" else 1
    return players[-count:] + players[:-count][::-1]


def _rounds_left(field: PairingField) -> int:
    return max((field.rounds or 0) - field.round + 1, 1)


def _why(field: PairingField, player: Entrant, first: Entrant, by_team: bool) -> str:
    settings, who = field.settings, field.call(player)
    if player is not first:
        return f"The bye: giving it to {field.call(first)} would force a repeat or a team game."
    if settings.bye_among == 1:
        return f"The bye: {who} is last of those to be paired."
    where = f" of the last {settings.bye_among}" if settings.bye_among else ""
    where += " in the largest team" if by_team else ""
    among = "the fewest byes" if player.byes else "no bye yet"
    if settings.bye_order == "countdown":
        left = pluralize(_rounds_left(field), "round")
        return f"The bye: with {left} left, {who} is next in the countdown{where}, with {among}."
    return f"The bye: {who} is the {settings.bye_order}{where} with {among}."
