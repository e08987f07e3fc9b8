"""Rounds that are fixed together, as in a round robin or speed pairing."""

from dataclasses import replace
from itertools import chain

from tilewright.tournament import stage
from tilewright.tournament.director.fields import field_of, source_round
from tilewright.tournament.event import Event
from tilewright.tournament.pairing import blocks, one_round, tables
from tilewright.tournament.pairing.field import Entrant, Pairing
from tilewright.tournament.pieces import Division, Step


def span(division: Division, round: int) -> tuple[int, int]:
    """The first and last of the rounds that are fixed together with this one."""
    methods = [None, *(step.method for step in division.schedule), None]
    start = end = round
    if methods[round] not in one_round.METHODS:
        while methods[start - 1] == methods[round]:
            start -= 1
        while methods[end + 1] == methods[round]:
            end += 1
    if length := blocks.GROUP_ROUNDS.get(methods[round] or ""):
        start = round - (round - start) % length
        end = min(end, start + length - 1)
    return start, end


def planned_rounds(event: Event, division: Division, round: int) -> tables.Table:
    step, (start, end) = division.schedule[round - 1], span(division, round)
    present = [
        player.id
        for player in event.field(division)
        if not all(player.absence(number) for number in range(start, end + 1))
    ]
    seated = [
        {frozenset(x.players) for x in event.games(division, n)} for n in range(start, end + 1)
    ]
    table, source = tables.Table(), 0
    if step.method in blocks.GROUP_ROUNDS:
        table = _groups(event, division, start, present)
        planned = set(map(_ids, chain(*table)))
        if start < round and 2 * len(seated[0] & planned) < len(seated[0]):
            start, table = round, _groups(event, division, round, present)  # it began another way
        table, source = table[round - start :], source_round(event, division, start)
    field, entrants = field_of(event, division, round, source, step)
    seeds = [entrants[id] for id in present]
    if step.method == "round-robin":
        if any(map(event.settings.keeps_teams_apart, range(round, end + 1))):
            tables.check_no_teammates(seeds)
        table = tables.round_robin(seeds, seated)[round - start :]
        lap, turn = divmod(round - start, length := tables.cycle(len(seeds)))
        played = {game for game in chain(*seated[lap * length : round - start]) if len(game) == 2}
        if not played.isdisjoint(map(_ids, chain(*table[: length - turn]))):
            table = [[] for _ in table]  # the field has changed, and the old games fit no table
    elif step.method == "team-round-robin":
        table = tables.team_round_robin(seeds, round - start, end - round + 1)
    waiting = [
        [entrants[player.id] for player in stage.unpaired(event, division, number)]
        for number in range(round, end + 1)
    ]
    table = [
        [x._replace(players=tuple(entrants[one.id] for one in x.players)) for x in games]
        for games in table
    ]
    return blocks.fitted(field, table, waiting)


def _groups(event: Event, division: Division, start: int, players: list[int]) -> tables.Table:
    """As things stood at their start, so that they come out the same if they are paired again."""
    step, source = division.schedule[start - 1], source_round(event, division, start)
    field, entrants = field_of(event, division, start, source, step, history_before=start)
    members = sorted((entrants[id] for id in players), key=lambda one: one.place)
    return tables.quads(field, members, drawn=step.method == "fontes")


def _ids(pairing: Pairing) -> frozenset[int]:
    return frozenset(one.id for one in pairing.players)


def rescheduled(event: Event, division: Division, round: int, step: Step) -> tuple[Step, ...]:
    length = blocks.GROUP_ROUNDS.get(step.method, 1)
    if step.method in blocks.ROUND_ROBINS:
        seeds = [Entrant(x.id, x.name, team=x.team) for x in stage.unpaired(event, division, round)]
        by_team = step.method == "team-round-robin"
        length = tables.team_cycle(seeds) if by_team else tables.cycle(len(seeds))
    return tuple(
        replace(step, word_list=old.word_list) if round <= number < round + length else old
        for number, old in enumerate(division.schedule, 1)
    )
