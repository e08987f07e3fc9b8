"""Which results a pairing needs, and whether they are in."""

from tilewright.errors import IllegalError
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.pieces import Division
from tilewright.wording import join_names, pluralize


def source_round(event: Event, division: Division, round: int) -> int:
    source = max(round - 1 - division.schedule[round - 1].lag, 0)
    if (open_round := stage.in_play(event, division)) <= source:
        refuse_for_results(event, division, open_round, lag=round - open_round)
    return source


def refuse_for_results(event: Event, division: Division, round: int, lag: int = 0) -> None:
    games = [event.names(game, "v") for game in stage.missing(event, division, round)]
    advice = f", or pair with a lag of {lag} from the standings before it" if 0 < lag < 4 else ""
    raise IllegalError(
        f"round {round} still lacks {pluralize(len(games), 'result')}: {join_names(games, 2)}. "
        f"Enter {'it' if len(games) == 1 else 'them'}{advice}"
    )
