"""The pages of new ratings: a table for each division, and the steps for each player."""

from tilewright.names import name_key
from tilewright.rating.pages import change_cell, format_rating
from tilewright.rating.period import RatingChange
from tilewright.rating.systems import SYSTEMS
from tilewright.reports.page import Cell, Page, Row, Section, Table, Text
from tilewright.tournament import ratings, stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventPlayer
from tilewright.tournament.pages.common import PageScope


def rating_sections(scope: PageScope, system_name: str | None = None) -> list[Section]:
    event, division, _ = scope
    name = (system_name or ratings.system_name(event, division)).lower()
    changes = ratings.rate_division(event, division, name)
    rows: list[Row] = []
    for player in sorted(event.field(division), key=lambda player: name_key(player.name)):
        before, after = changes[player.name].before, changes[player.name].after
        figures = format_rating(before), format_rating(after), change_cell(before, after)
        rows.append([Cell(player.name, f"rating-{player.id}"), *figures])
    played = stage.last_played(event, division)
    note = SYSTEMS[name][1] + (f", with the results up to round {played}" if played else "")
    note += ". These are estimates, and not official."
    return [Table(scope.heading(), ["Player", ">Old", ">New", ">Change"], rows, note)]


def player_rating_page(event: Event, player: EventPlayer, system_name: str | None = None) -> Page:
    division = event.divisions[player.division]
    return steps_page(player, ratings.rate_division(event, division, system_name)[player.name])


def steps_page(player: EventPlayer, change: RatingChange) -> Page:
    title = f"From {format_rating(change.before)} to {format_rating(change.after)}"
    return Page(f"The rating of {player.name}", [Text(title, list(change.steps))])
