"""Pairs the next round, or the next few where a method fixes them together."""

from collections import Counter

from tilewright.errors import IllegalError
from tilewright.tournament import stage
from tilewright.tournament.director import seating
from tilewright.tournament.director.fields import field_of
from tilewright.tournament.director.finals import pair_final
from tilewright.tournament.director.plans import planned_rounds, rescheduled, span
from tilewright.tournament.director.readiness import source_round
from tilewright.tournament.draft import DoubtError, Draft, StaleError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.pairing import blocks, one_round
from tilewright.tournament.pairing.field import Pairing
from tilewright.tournament.pairing.schedule import step_in_words
from tilewright.tournament.pieces import Division, Game, Step
from tilewright.tournament.stage import of_division
from tilewright.wording import join_names, pluralize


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
        return pair_final(event, division, due)
    if due > len(division.schedule):
        raise IllegalError(
            f"all {len(division.schedule)} rounds have been paired. To go on, lengthen the schedule"
        )
    if due == 1 and not sure:
        _check_arrivals(event, division)
    draft = Draft(event)
    if step and step != division.schedule[due - 1]:
        division = draft.change(division, schedule=rescheduled(event, division, due, step))
    taken_back = [
        bye
        for number in range(due, span(division, due)[1] + 1)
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
        told.append(
            f"{join_names([event.names(bye) for bye in lost])} will play, and not have the bye"
        )
    if mended := sum(game.reason.startswith(blocks.MENDED) for game in games):
        told.append(f"{pluralize(mended, 'game or bye is', 'games or byes are')} outside its plan")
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
            late = any(game.kind == "game" for game in event.games(division, games[-1].round))
            advice = (
                "To fit them in, unpair those rounds first" if late else "Swiss would share them"
            )
            raise DoubtError(
                f"{event.players[id].name} would have the bye in {count} rounds, and others in "
                f"{fewest or 'none'}. {advice}"
            )


def _next_rounds(event: Event, division: Division, round: int) -> list[Game]:
    """In the order of their boards."""
    step = division.schedule[round - 1]
    waiting = stage.unpaired(event, division, round)
    if step.method == "manual":
        raise IllegalError(f"round {round} is to be paired by hand. Do that, or choose a method")
    if len(event.field(division)) < 2 or not waiting:
        raise IllegalError(f"round {round}{of_division(event, division)} has nobody to be paired")
    if step.method in one_round.METHODS:
        field, entrants = field_of(
            event, division, round, source_round(event, division, round), step
        )
        players = [entrants[player.id] for player in waiting]
        table = [one_round.pair_round(field, players, one_round.METHODS[step.method])]
    else:
        table = planned_rounds(event, division, round)
    return [
        _game(event, round + later, pairing)
        for later, pairings in enumerate(table)
        for pairing in sorted(pairings, key=lambda x: min(one.rank for one in x.players))
    ]


def _game(event: Event, round: int, pairing: Pairing) -> Game:
    players = tuple(one.id for one in pairing.players)
    if len(players) == 1:
        return seating.bye(event.settings, round, players[0], pairing.reason)
    return Game(
        round, players, start="fixed" if pairing.in_order else "balanced", reason=pairing.reason
    )


def _check_arrivals(event: Event, division: Division) -> None:
    waiting = stage.unpaired(event, division, 1)
    late = [player.name for player in waiting if not player.checked_in]
    if 0 < len(late) < len(waiting):
        raise DoubtError(
            f"{join_names(late)} {'has' if len(late) == 1 else 'have'} not checked in, and will be "
            "paired all the same. To leave them out, mark them absent first"
        )
