"""The tables of teams that follow a division's standings."""

from tilewright.reports.page import Cell, Row, Section, Table
from tilewright.tournament.pages.common import PageScope
from tilewright.tournament.standings import EventStanding, team_standings
from tilewright.tournament.team_matches import TeamMatch, match_standings
from tilewright.wording import format_record, join_names, signed


def team_sections(scope: PageScope, through: int, table: list[EventStanding]) -> list[Section]:
    """Rank the teams after a round, given the players' standings after it."""
    rows: list[Row] = []
    for team in team_standings(table, scope.event.settings_for(scope.division.id)):
        name = Cell(team.team, note=join_names([line.player.name for line in team.counted], 8))
        record = format_record(team.wins, team.losses)
        rows.append([str(team.rank), name, record, signed(team.spread)])
    headings = [">Place", "Team", ">Record", ">Spread"]
    if not rows:
        return []
    if not scope.event.settings.team_matches:
        return [Table(scope.heading("teams"), headings, rows)]
    totals = Table(scope.heading("teams, by their players' records"), headings, rows)
    return [_match_table(scope, through), totals]


def _match_table(scope: PageScope, through: int) -> Table:
    rows: list[Row] = []
    for line in match_standings(scope.event, scope.division, through):
        matches = format_record(line.match_wins, line.match_losses)
        games, latest = format_record(line.wins, line.losses), line.matches[-1:]
        note = _describe(latest[0]) if latest and latest[0].round == through else ""
        rows.append(
            [str(line.rank), Cell(line.team, note=note), matches, games, signed(line.spread)]
        )
    headings = [">Place", "Team", ">Matches", ">Games", ">Spread"]
    return Table(scope.heading("teams, by matches"), headings, rows)


def _describe(match: TeamMatch) -> str:
    verb = {1.0: "Beat", 0.5: "Tied with", 0.0: "Lost to"}[match.result]
    games = format_record(match.wins, match.losses)
    return (
        f"{verb if match.is_over else 'Playing'} {match.opponent}: {games}, {signed(match.spread)}"
    )
