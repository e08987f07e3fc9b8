"""What a director who takes over an event should know before pairing it."""

from collections import Counter

from tilewright.tournament.event import Event

_TOO_MANY_FOR_CHANCE = 4  # meetings that would be expected


def advice(event: Event) -> list[str]:
    if event.settings.teams_apart:
        return []
    expected = 0.0
    for division in event.all_divisions():
        field = event.field(division)
        sizes = Counter(player.team for player in field if player.team)
        games = [x for n in event.rounds for x in event.games(division, n) if x.kind == "game"]
        for game in games:
            one, other = (event.players[id].team for id in game.players)
            if one and one == other:
                return []
        pairs = len(field) * (len(field) - 1) or 1
        expected += len(games) * sum(size * (size - 1) for size in sizes.values()) / pairs
    note = "teammates have not yet met. To keep it so, set “Teammates never meet” (teams-apart)"
    return [note] * (expected >= _TOO_MANY_FOR_CHANCE)
