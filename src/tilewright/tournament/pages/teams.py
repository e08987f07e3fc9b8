"""The table of teams that follows a division's standings."""

from tilewright.reports.page import Cell, Row, Section, Table
from tilewright.tournament.pages.common import PageScope
from tilewright.tournament.standings import EventStanding, team_standings
from tilewright.wording import format_record, join_names, signed


def team_sections(scope: PageScope, through: int, table: list[EventStanding]) -> list[Section]:
    """Rank the teams after a round, given the players' standings after it."""
    rows: list[Row] = []
    for team in team_standings(table, scope.event.settings_for(scope.division.id)):
        name = Cell(team.team, note=join_names([line.player.name for line in team.counted], 8))
        record = format_record(team.wins, team.losses)
        rows.append([str(team.rank), name, record, signed(team.spread)])
    headings = [">Place", "Team", ">Record", ">Spread"]
    return [Table(scope.heading("teams"), headings, rows)] if rows else []
