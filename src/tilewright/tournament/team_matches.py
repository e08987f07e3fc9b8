"""Ranks teams by their matches. A match is all the games between two teams in one round."""

from collections import defaultdict
from dataclasses import dataclass, field

from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame
from tilewright.tournament.standings import EventStanding


@dataclass(frozen=True)
class TeamMatch:
    """One team's side of a match."""

    round: int
    opponent: str
    wins: float
    losses: float
    spread: int
    is_over: bool

    @property
    def result(self) -> float:
        """1 for a win, 0 for a loss and a half for a tie. Level games are decided by spread."""
        lead = self.wins - self.losses or self.spread
        return 1.0 if lead > 0 else 0.0 if lead else 0.5


@dataclass
class MatchStanding:
    """A team's line in the table of matches. Games count at once, and a match when it is over."""

    team: str
    rank: int = 0
    match_wins: float = 0
    match_losses: float = 0
    wins: float = 0
    losses: float = 0
    spread: int = 0
    matches: list[TeamMatch] = field(default_factory=list)

    def add(self, match: TeamMatch) -> None:
        self.matches.append(match)
        if match.is_over:
            self.match_wins += match.result
            self.match_losses += 1 - match.result
        self.wins += match.wins
        self.losses += match.losses
        self.spread += match.spread


def match_standings(event: Event, division: Division, through: int) -> list[MatchStanding]:
    """Rank a division's teams after a round: by matches, then by games, and then by spread."""
    teams = sorted({player.team for player in event.field(division) if player.team})
    table = {team: MatchStanding(team) for team in teams}
    for round in range(1, through + 1):
        if not stage.is_final(division, round):
            for team, match in _matches(event, division, round).items():
                table[team].add(match)
    ordered, ranks = sorted(table.values(), key=_sort_key), dict[tuple[float, ...], int]()
    for place, line in enumerate(ordered, 1):
        line.rank = ranks.setdefault(_sort_key(line), place)
    return ordered


def _sort_key(line: MatchStanding) -> tuple[float, ...]:
    return -line.match_wins, line.match_losses, -line.wins, line.losses, -line.spread


def _matches(event: Event, division: Division, round: int) -> dict[str, TeamMatch]:
    """Return each team's match in a round. A team that meets several others has none."""
    seats, settings = event.seats(round), event.settings_for(division.id)
    games = defaultdict[str, dict[int, EventGame]](dict)
    met = defaultdict[str, set[str]](set)
    for player in event.field(division):
        game = seats.get(player.id)
        opponent = game.opponent(player.id) if game and player.team else None
        if opponent and (other := event.players[opponent].team) != player.team:
            games[player.team][player.id] = seats[player.id]
            met[player.team].add(other)
    matches = {}
    for team, (other, *more) in met.items():
        if other and not more:
            lines = [EventStanding(event.players[id]) for id in games[team]]
            for line, game in zip(lines, games[team].values(), strict=True):
                line.add(game, settings)
            wins, losses = sum(x.wins for x in lines), sum(x.losses for x in lines)
            spread = sum(line.spread for line in lines)
            matches[team] = TeamMatch(
                round, other, wins, losses, spread, wins + losses == len(lines)
            )
    return matches
