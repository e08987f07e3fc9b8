"""Pairs the next round, or the next few where a method fixes them together."""

from collections import Counter
from dataclasses import replace

from tilewright.errors import IllegalError
from tilewright.tournament import stage
from tilewright.tournament.director import seating
from tilewright.tournament.director.fields import field_of
from tilewright.tournament.draft import DoubtError, Draft, StaleError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.pairing import blocks, one_round, tables
from tilewright.tournament.pairing.field import Entrant, Pairing
from tilewright.tournament.pairing.schedule import step_in_words
from tilewright.tournament.pieces import Division, Game, Step
from tilewright.tournament.standings import final, standings
from tilewright.tournament.wording import counted, listed


def pair(
    event: Event,
    division: Division,
    step: Step | None = None,
    *,
    round: int | None = None,
    sure: bool = False,
) -> Action:
    """By the schedule, unless a step is given to take its place. Games already paired stay."""
    due = stage.next_to_pair(event, division)
    if round is not None and round < due:
        raise StaleError(f"round {round} has been paired already")
    if round is not None and round > due:
        raise IllegalError(f"round {due} must be paired before round {round}")
    if not division.schedule:
        raise IllegalError(
            f"division {division.name} has no schedule yet. Schedule its rounds first"
        )
    if stage.is_final(division, due):
        return _pair_final(event, division, due)
    if due > len(division.schedule):
        raise IllegalError(
            f"all {len(division.schedule)} rounds have been paired. To go on, lengthen the schedule"
        )
    if due == 1 and not sure:
        _check_arrivals(event, division)
    draft = Draft(event)
    if step and step != division.schedule[due - 1]:
        division = draft.change(division, schedule=_rescheduled(event, division, due, step))
    taken_back = [
        bye
        for number in range(due, _span(division, due)[1] + 1)
        if len(stage.unpaired(event, division, number)) % 2  # or there would be two byes
        for bye in stage.byes(event, division, number)[:1]
    ]
    for bye in taken_back:
        draft.remove(bye)
    games = _next_rounds(draft.event, division, due)
    seating.seat(draft, division, games)
    lost = [
        bye for bye in taken_back if draft.event.seats(bye.round)[bye.players[0]].kind == "game"
    ]
    if not sure:
        _check_byes(event, division, games, lost)
    last = max((game.round for game in games), default=due)
    which = f"round {due}" if last == due else f"rounds {due} to {last}"
    told = [
        f"Paired {which}{of_division(event, division)}: {step_in_words(division.schedule[due - 1])}"
    ]
    if lost:
        told.append(f"{listed([event.names(bye) for bye in lost])} will play, and not have the bye")
    if mended := sum(game.reason.startswith(blocks.MENDED) for game in games):
        told.append(f"{counted(mended, 'game or bye is', 'games or byes are')} outside its plan")
    return draft.done(". ".join(told))


def _check_byes(event: Event, division: Division, games: list[Game], lost: list[Game]) -> None:
    if lost and lost[0].round <= stage.last_played(event, division):
        raise DoubtError(
            f"round {lost[0].round} is under way, and this takes away the bye of "
            f"{event.names(lost[0])}, who would play instead"
        )
    byes = Counter(game.players[0] for game in games if game.kind != "game")
    fewest = min((byes[one.id] for one in event.field(division) if not one.absences), default=0)
    for id, count in byes.most_common(1):
        if count > fewest + 1:
            raise DoubtError(
                f"{event.players[id].name} would have the bye in {count} rounds, in which all the "
                "others are paired. To fit them in, unpair those rounds first"
            )


def _span(division: Division, round: int) -> tuple[int, int]:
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


def of_division(event: Event, division: Division) -> str:
    return f" of division {division.name}" * (len(event.divisions) > 1)


def _next_rounds(event: Event, division: Division, round: int) -> list[Game]:
    """In the order of their boards."""
    step = division.schedule[round - 1]
    waiting = stage.unpaired(event, division, round)
    if step.method == "manual":
        raise IllegalError(f"round {round} is to be paired by hand. Do that, or choose a method")
    if len(event.field(division)) < 2 or not waiting:
        raise IllegalError(f"round {round}{of_division(event, division)} has nobody to be paired")
    if step.method in one_round.METHODS:
        field, entrants = field_of(event, division, round, _source(event, division, round), step)
        players = [entrants[player.id] for player in waiting]
        table = [one_round.pair_round(field, players, one_round.METHODS[step.method])]
    else:
        table = _block(event, division, round)
    return [
        _game(event, round + later, pairing)
        for later, pairings in enumerate(table)
        for pairing in sorted(pairings, key=lambda x: min(one.rank for one in x.players))
    ]


def _block(event: Event, division: Division, round: int) -> tables.Table:
    step, (start, end) = division.schedule[round - 1], _span(division, round)
    length = blocks.GROUP_ROUNDS.get(step.method)
    source = _source(event, division, start) if length else 0
    field, entrants = field_of(event, division, round, source, step)
    present = [
        entrants[player.id]
        for player in event.field(division)
        if not all(player.absence(number) for number in range(start, end + 1))
    ]
    if length:
        # As things stood when the groups were formed, so that they come out the same again.
        then, earlier = field_of(event, division, start, source, step, history_before=start)
        members = sorted((earlier[one.id] for one in present), key=lambda one: one.place)
        table = [
            [x._replace(players=tuple(entrants[one.id] for one in x.players)) for x in games]
            for games in tables.quads(then, members, drawn=step.method == "fontes")[round - start :]
        ]
    elif step.method == "round-robin":
        seated = [
            {frozenset(x.players) for x in event.games(division, n)} for n in range(start, end + 1)
        ]
        table = tables.round_robin(field, present, seated)[round - start :]
    else:
        table = tables.team_round_robin(present, round - start, end - round + 1)
    waiting = [
        [entrants[player.id] for player in stage.unpaired(event, division, number)]
        for number in range(round, end + 1)
    ]
    return blocks.fitted(field, table, waiting)


def _source(event: Event, division: Division, round: int) -> int:
    source = max(round - 1 - division.schedule[round - 1].lag, 0)
    if (open_round := stage.in_play(event, division)) <= source:
        _refuse_for_results(event, division, open_round, lag=round - open_round)
    return source


def _refuse_for_results(event: Event, division: Division, round: int, lag: int = 0) -> None:
    games = [event.names(game, "v") for game in stage.missing(event, division, round)]
    advice = f", or pair with a lag of {lag} from the standings before it" * (0 < lag < 4)
    raise IllegalError(
        f"round {round} still lacks {counted(len(games), 'result')}: {listed(games, 2)}. "
        f"Enter {'it' if len(games) == 1 else 'them'}{advice}"
    )


def _game(event: Event, round: int, pairing: Pairing) -> Game:
    players = tuple(one.id for one in pairing.players)
    if len(players) == 1:
        return seating.bye(event.settings, round, players[0], pairing.reason)
    return Game(
        round, players, start="fixed" if pairing.in_order else "balanced", reason=pairing.reason
    )


def _rescheduled(event: Event, division: Division, round: int, step: Step) -> tuple[Step, ...]:
    length = blocks.GROUP_ROUNDS.get(step.method, 1)
    if step.method in blocks.ROUND_ROBINS:
        seeds = [Entrant(x.id, x.name, team=x.team) for x in stage.unpaired(event, division, round)]
        by_team = step.method == "team-round-robin"
        length = tables.team_cycle(seeds) if by_team else tables.cycle(len(seeds))
    return tuple(
        replace(step, word_list=old.word_list) if round <= number < round + length else old
        for number, old in enumerate(division.schedule, 1)
    )


def _check_arrivals(event: Event, division: Division) -> None:
    waiting = stage.unpaired(event, division, 1)
    late = [player.name for player in waiting if not player.checked_in]
    if 0 < len(late) < len(waiting):
        raise DoubtError(
            f"{listed(late)} {'has' if len(late) == 1 else 'have'} not checked in, and will be "
            "paired all the same. To leave them out, mark them absent first"
        )


def _pair_final(event: Event, division: Division, round: int) -> Action:
    if (open_round := stage.in_play(event, division)) < round:
        _refuse_for_results(event, division, open_round)
    rounds = len(division.schedule)
    if result := final(event, division):
        if result.decided:
            raise IllegalError(f"the final is over: {result.players[0].player.name} has won it")
        players = event.games(division, round - 1)[0].players[::-1]
        if len(players) == 1:  # it was forfeited
            players = tuple(line.player.id for line in result.players)
    else:
        table = standings(event, division, rounds)
        players = tuple(x.player.id for x in table if not x.player.absence(round))[:2]
        if len(players) < 2:
            raise IllegalError("a final needs two players who have not withdrawn")
    why = f"Game {round - rounds} of the final between the top two, who start by turns."
    draft = Draft(event)
    seating.seat(draft, division, [Game(round, players, start="fixed", reason=why)])
    return draft.done(f"Paired game {round - rounds} of the final{of_division(event, division)}")
