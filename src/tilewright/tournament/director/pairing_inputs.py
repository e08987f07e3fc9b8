"""Gathers what the pairing methods need from a division, and checks that its results are in."""

from collections import Counter

from tilewright.errors import IllegalError
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, RoundPlan
from tilewright.tournament.pairing.field import Entrant, PairingField
from tilewright.tournament.prizes import prizes_of
from tilewright.tournament.standings import standings
from tilewright.tournament.validation import MAX_LAG
from tilewright.wording import join_names, pluralize


def pairing_field(
    event: Event,
    division: Division,
    round: int,
    source: int,
    plan: RoundPlan,
    *,
    history_before: int | None = None,
) -> tuple[PairingField, dict[int, Entrant]]:
    """Return a `PairingField` built from the standings after round `source`, and entrants by id.

    The entrants include withdrawn players. Every paired game counts as a meeting, even in later
    rounds, unless `history_before` limits the rounds.
    """
    entrants, contending = dict[int, Entrant](), list[Entrant]()
    table = standings(event, division, source)
    for place, line in enumerate(table, 1):
        player = line.player
        entrant = entrants[player.id] = Entrant(
            player.id, player.name, place, len(table) + place, line.wins, line.losses, line.spread
        )
        entrant.team, entrant.band = player.team, player.band
        away = player.absence(round)
        if away is None or away.back is not None:
            entrant.rank = len(contending)
            contending.append(entrant)
    forfeits = Counter[int]()
    for number, seats in event.rounds.items():
        for id, entrant in entrants.items() if number < (history_before or number + 1) else ():
            if (game := seats.get(id)) is None:
                continue
            if game.kind != "game":
                entrant.byes += 1
                if number < round and game.kind == "forfeit" and event.settings.forfeit_starts:
                    forfeits[id] += 1
                    entrant.balance += 1 if forfeits[id] % 2 else -1
                continue
            seat = game.players[1] == id
            entrant.met[game.players[1 - seat]] += 1
            if number == round - 1:
                entrant.last = game.players[1 - seat]
            if number < round and game.starter_is_known:
                entrant.balance += 1 - 2 * seat
    classes = frozenset(prize.band for prize in prizes_of(event, division) if prize.kind == "class")
    rounds, bands = len(division.schedule) or None, _bands(event, division, plan)
    settings = event.settings_for(division.id)
    field = PairingField(contending, round, source, rounds, plan, settings, bands, classes)
    return field, entrants


def _bands(event: Event, division: Division, plan: RoundPlan) -> tuple[int, ...]:
    places = [prize.place for prize in prizes_of(event, division) if prize.kind == "place"]
    if plan.method == "chew" and not division.prizes:
        places = [len(event.field(division)) // 4]
    bands = set(division.bands or range(1, max([*places, 1]) + 1))
    return tuple(sorted(bands - {1} | {2} if division.final else bands))


def source_round(event: Event, division: Division, round: int) -> int:
    """Return the round whose standings are used to pair `round`. Raise if it lacks results."""
    source = event.settings.source_round(round, division.schedule[round - 1].lag)
    if (open_round := stage.current_round(event, division)) <= source:
        refuse_missing_results(event, division, open_round, lag=round - open_round)
    return source


def refuse_missing_results(event: Event, division: Division, round: int, lag: int = 0) -> None:
    """Refuse to pair because `round` lacks results. `lag` is the lag that would do without them."""
    count = len(stage.pending_games(event, division, round))
    advice = ""
    if lag and (last := event.settings.last_break(round + lag)) >= round:
        advice = f", since a lag does not reach back past the break after round {last}"
    elif 0 < lag <= MAX_LAG:
        advice = f", or pair with a lag of {lag} from the standings before it"
    lack = describe_missing_results(event, division, round)
    raise IllegalError(f"{lack}. Enter {'it' if count == 1 else 'them'}{advice}")


def describe_missing_results(event: Event, division: Division, round: int) -> str:
    games = [event.names(game, "v") for game in stage.pending_games(event, division, round)]
    return f"round {round} still lacks {pluralize(len(games), 'result')}: {join_names(games, 2)}"
