"""Pairs a division's next round, which may be a game of its final."""

from collections import Counter
from dataclasses import replace
from itertools import chain

from tilewright.errors import IllegalError, InputError
from tilewright.tournament import stage
from tilewright.tournament.director import pairing_inputs, seating
from tilewright.tournament.director.event_setup import change_division, change_settings
from tilewright.tournament.director.fixed_rounds import fixed_span, planned_rounds, schedule_with
from tilewright.tournament.director.results import apply_forfeit
from tilewright.tournament.draft import Draft, NeedsConfirmationError, StaleError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Division, EventGame, RoundPlan, StartKind
from tilewright.tournament.pairing import multi_round, one_round
from tilewright.tournament.pairing.field import Pairing
from tilewright.tournament.pairing.schedule import describe_plan
from tilewright.tournament.stage import division_suffix
from tilewright.tournament.standings import final_result, standings
from tilewright.tournament.validation import MAX_LAG
from tilewright.wording import join_names, pluralize

_FIT_IN = "To fit them in, unpair those rounds first"


def pair_next_round(
    event: Event,
    division: Division,
    plan: RoundPlan | None = None,
    *,
    round: int | None = None,
    sure: bool = False,
) -> Action:
    """Pair the next round, by the schedule unless a plan is given. Existing games are kept.

    Some methods, such as round robins, pair several rounds at once.
    """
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
    draft, plan = Draft(event), _plan_in_session(event, division, due, plan, sure)
    if plan != division.schedule[due - 1]:
        division = draft.change(division, schedule=schedule_with(event, division, due, plan))
    taken_back = [
        bye
        for number in range(due, fixed_span(division, due)[1] + 1)
        if len(stage.unpaired(event, division, number)) % 2  # or there would be two byes
        for bye in stage.byes(event, division, number)[:1]
    ]
    draft.remove(*taken_back)
    table = _next_rounds(draft.event, division, due)
    games = [
        _game(event, round, pairing)
        for round, pairings in enumerate(table, due)
        for pairing in sorted(pairings, key=lambda x: min(entrant.rank for entrant in x.players))
    ]
    seating.add_games(draft, division, games)
    lost = [x for x in taken_back if draft.event.seats(x.round)[x.players[0]].kind == "game"]
    if not sure:
        _check_byes(event, division, games, lost)
    last = max((game.round for game in games), default=due)
    which = f"round {due}" if last == due else f"rounds {due} to {last}"
    method = describe_plan(division.schedule[due - 1])
    parts = [f"Paired {which}{division_suffix(event, division)}: {method}"]
    if lost:
        names = join_names([event.names(bye) for bye in lost])
        parts.append(f"{names} will play, and not have the bye")
    if substitutes := sum(pairing.is_substitute for pairing in chain(*table)):
        parts.append(
            f"{pluralize(substitutes, 'game or bye is', 'games or byes are')} outside its plan"
        )
    return draft.finish(". ".join(parts))


def _plan_in_session(
    event: Event, division: Division, round: int, given: RoundPlan | None, sure: bool
) -> RoundPlan:
    """Return a round's plan, with the lag that the session breaks call for.

    A lag stops at the last break. Within a session, Chew need not wait for the round before.
    """
    plan, settings = given or division.schedule[round - 1], event.settings
    if not settings.session_breaks or plan.method not in one_round.METHODS:
        return plan
    lag = min(plan.lag, round - 1 - settings.last_break(round))
    if plan.method == "chew" and not lag and default_lag(event, division, plan) == 1:
        if not sure:
            lack = pairing_inputs.describe_missing_results(event, division, round - 1)
            raise NeedsConfirmationError(
                f"{lack}. So round {round} will be paired from the standings before that round"
            )
        lag = 1
    return replace(plan, lag=lag)


def _check_byes(
    event: Event, division: Division, games: list[EventGame], lost: list[EventGame]
) -> None:
    """Ask for confirmation if a bye is taken away during play, or one player gets too many."""
    if lost and lost[0].round <= stage.last_played(event, division):
        raise NeedsConfirmationError(
            f"round {lost[0].round} is under way, and this takes away the bye of "
            f"{event.names(lost[0])}, who would play instead"
        )
    byes = Counter(game.players[0] for game in games if game.kind != "game")
    fewest = min((byes[x.id] for x in event.field(division) if not x.absences), default=0)
    for id, count in byes.most_common(1):
        if count > fewest + 1:
            late = any(game.kind == "game" for game in event.games(division, games[-1].round))
            advice = _FIT_IN if late else "Swiss would share them"
            raise NeedsConfirmationError(
                f"{event.players[id].name} would have the bye in {count} rounds, and others in "
                f"{fewest or 'none'}. {advice}"
            )


def _next_rounds(event: Event, division: Division, round: int) -> list[list[Pairing]]:
    """Return the pairings of a round, and of any later rounds that its method pairs at once."""
    plan = division.schedule[round - 1]
    waiting = stage.unpaired(event, division, round)
    if plan.method == "manual":
        raise IllegalError(f"round {round} is to be paired by hand. Do that, or choose a method")
    if len(event.field(division)) < 2 or not waiting:
        suffix = division_suffix(event, division)
        raise IllegalError(f"round {round}{suffix} has nobody to be paired")
    if plan.method in one_round.METHODS:
        source = pairing_inputs.source_round(event, division, round)
        field, entrants = pairing_inputs.pairing_field(event, division, round, source, plan)
        players = [entrants[player.id] for player in waiting]
        return [one_round.pair_round(field, players, one_round.METHODS[plan.method])]
    return planned_rounds(event, division, round)


def _game(event: Event, round: int, pairing: Pairing) -> EventGame:
    players = [entrant.id for entrant in pairing.players]
    start: StartKind = "fixed" if pairing.in_order else "balanced"
    return seating.new_game(event, round, players, pairing.reason, start)


def _check_arrivals(event: Event, division: Division) -> None:
    waiting = stage.unpaired(event, division, 1)
    late = [player.name for player in waiting if not player.checked_in]
    if 0 < len(late) < len(waiting):
        raise NeedsConfirmationError(
            f"{join_names(late)} {'has' if len(late) == 1 else 'have'} not checked in, and will be "
            "paired all the same. To leave them out, mark them absent first"
        )


def _pair_final(event: Event, division: Division, round: int) -> Action:
    if (open_round := stage.current_round(event, division)) < round:
        pairing_inputs.refuse_missing_results(event, division, open_round)
    rounds = len(division.schedule)
    if result := final_result(event, division):
        if result.decided:
            raise IllegalError(f"the final is over: {result.players[0].player.name} has won it")
        players = event.games(division, round - 1)[0].players[::-1]
        if len(players) == 1:  # the previous game was forfeited
            players = tuple(line.player.id for line in result.players)
    else:
        table = standings(event, division, rounds)
        players = tuple(x.player.id for x in table if not x.player.absence(round))[:2]
        if len(players) < 2:
            raise IllegalError("a final needs two players who have not withdrawn")
    why = f"Game {round - rounds} of the final between the top two, who start by turns."
    draft = Draft(event)
    seating.add_games(draft, division, [EventGame(round, players, start="fixed", reason=why)])
    for player in (event.players[id] for id in players if event.players[id].absence(round)):
        apply_forfeit(draft, draft.event.seats(round)[player.id], player)
    suffix = division_suffix(event, division)
    return draft.finish(f"Paired game {round - rounds} of the final{suffix}")


def default_lag(event: Event, division: Division, plan: RoundPlan) -> int:
    """Return how many rounds of unfinished results to ignore when pairing the next round."""
    round = stage.next_to_pair(event, division)
    behind = round - stage.current_round(event, division)
    most = min(MAX_LAG, round - 1 - event.settings.last_break(round))
    return behind if 0 < behind <= most and plan.method not in multi_round.ROUND_ROBINS else 0


def pair_imported(event: Event, division: Division, plan: RoundPlan, rounds: int | None) -> None:
    """Pair the next round of an event read from another program's file, changing it in place.

    Unless the number of rounds is known, nobody can have clinched a place, so nobody is Gibsonized.
    """
    round, rounds = stage.next_to_pair(event, division), rounds or len(division.schedule)
    if not rounds and plan.method in ("chew", "cop"):
        raise InputError(
            f"{plan.method} needs to know how many rounds the event has. Give --rounds"
        )
    if rounds and round > rounds:
        raise InputError(f"all {rounds} rounds have been paired. For another, give --rounds")
    if round <= len(division.schedule):
        plan = replace(plan, swiss_order=division.schedule[round - 1].swiss_order)
    schedule = (plan,) * (rounds or max(round, stage.last_paired(event, division)))
    event.apply(change_division(event, division, {"schedule": schedule}))
    if not rounds:
        event.apply(change_settings(event, {"gibson": False}))
    division = event.divisions[division.id]
    if plan.method == "chew":  # the lag is settled, so missing results must not lengthen it
        pairing_inputs.source_round(event, division, round)
    event.apply(pair_next_round(event, division, sure=True))
