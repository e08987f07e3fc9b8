"""The final between the top two."""

from tilewright.errors import IllegalError
from tilewright.tournament import stage
from tilewright.tournament.director import seating
from tilewright.tournament.director.readiness import refuse_for_results
from tilewright.tournament.director.results import put_forfeit
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Action, Event
from tilewright.tournament.pieces import Division, Game
from tilewright.tournament.stage import of_division
from tilewright.tournament.standings import final, standings


def pair_final(event: Event, division: Division, round: int) -> Action:
    if (open_round := stage.in_play(event, division)) < round:
        refuse_for_results(event, division, open_round)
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
    for player in (event.players[id] for id in players if event.players[id].absence(round)):
        game = draft.event.seats(round)[player.id]
        put_forfeit(draft, game, player)
    return draft.done(f"Paired game {round - rounds} of the final{of_division(event, division)}")
