"""Suggests settings that a director should check after importing an event."""

from collections import Counter
from typing import NamedTuple

from tilewright.tournament.event import Event
from tilewright.tournament.models import EventSettings

_MIN_EXPECTED_TEAM_GAMES = 4  # if chance would pair this many teammates, none implies a rule


class ImportAdvice(NamedTuple):
    fact: str
    setting: str  # as it is typed after `event set`
    on_site: str  # how to do the same on the site


def import_advice(event: Event) -> list[ImportAdvice]:
    found = []
    if _were_teams_kept_apart(event):
        apart = "Teammates have not yet met. To keep it so"
        on_site = "tick “Teammates never meet” under Settings"
        found.append(ImportAdvice(apart, "teams-apart=yes", on_site))
    if event.settings.name == EventSettings().name and not event.settings.date:
        bare = "It has no name or date, which printouts and rating files need. To give them"
        found.append(ImportAdvice(bare, '"name=NAME" date=DATE', "open Settings"))
    return found


def _were_teams_kept_apart(event: Event) -> bool:
    if event.settings.teams_apart or event.settings.teams_apart_rounds:
        return False
    expected = 0.0
    for division in event.all_divisions():
        field = event.field(division)
        sizes = Counter(player.team for player in field if player.team)
        games = [x for n in event.rounds for x in event.games(division, n) if x.kind == "game"]
        for game in games:
            team, other = (event.players[id].team for id in game.players)
            if team and team == other:
                return False
        pairs = len(field) * (len(field) - 1) or 1
        expected += len(games) * sum(size * (size - 1) for size in sizes.values()) / pairs
    return expected >= _MIN_EXPECTED_TEAM_GAMES
