"""A division, as the rating systems see it."""

from collections import Counter

from tilewright.rating import period as rated
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.pieces import Division, Settings

ASSUMED_GAMES = 100  # of a rated player whose career is not given, as tsh has it


def system_name(event: Event, division: Division) -> str:
    """Name the system that rates a division: its own if it has one, or else the event's."""
    return division.rating_system or event.settings.rating_system


def period(event: Event, division: Division) -> rated.Period:
    """Byes and forfeits are never rated."""
    players = {
        player.name: rated.Record(
            player.rating or None,
            ASSUMED_GAMES * bool(player.rating)
            if player.career_games is None
            else player.career_games,
        )
        for player in event.field(division)
    }
    games, byes = [], Counter[str]()
    for round in range(1, stage.last_played(event, division) + 1):
        for game in event.games(division, round):
            names = [event.players[player].name for player in game.players]
            if game.played:
                games.append(rated.Game(round, names[0], names[1], game.scores[0], game.scores[1]))
            elif game.kind in ("bye", "drawn"):
                byes[names[0]] += 1
    name = event.settings.name + f", division {division.name}" * (len(event.divisions) > 1)
    rounds = stage.last_round(event, division)
    system = system_name(event, division)
    chosen = "" if system == Settings().rating_system else system
    return rated.Period(name, players, tuple(games), rounds, event.settings.date, byes, chosen)


def periods(event: Event) -> list[rated.Period]:
    return [period(event, division) for division in event.all_divisions()]
