"""The pages of new ratings: a table for each division, and the steps for each player."""

from tilewright.names import name_key
from tilewright.rating.pages import change_cell, shown
from tilewright.rating.period import Change
from tilewright.rating.systems import SYSTEMS, system
from tilewright.reports.page import Cell, Page, Row, Section, Table, Text
from tilewright.tournament import ratings, stage
from tilewright.tournament.event import Event
from tilewright.tournament.pages.parts import Scope
from tilewright.tournament.pieces import Player


def new_ratings(scope: Scope, system_name: str | None = None) -> Page:
    event, sections = scope.event, list[Section]()
    for division in scope.divisions:
        name = (system_name or ratings.system_name(event, division)).lower()
        changes = system(name)(ratings.period(event, division))
        rows: list[Row] = []
        for player in sorted(event.field(division), key=lambda one: name_key(one.name)):
            before, after = changes[player.name].before, changes[player.name].after
            named = Cell(player.name, f"rating-{player.id}")
            rows.append([named, shown(before), shown(after), change_cell(before, after)])
        played = stage.last_played(event, division)
        note = SYSTEMS[name][1] + (f", with the results up to round {played}" if played else "")
        note += ". These are estimates, and not official."
        headings = ["Player", ">Old", ">New", ">Change"]
        sections.append(Table(scope.heading(division), headings, rows, note))
    return Page("Ratings", sections)


def rating_steps(event: Event, player: Player, system_name: str | None = None) -> Page:
    division = event.divisions[player.division]
    rate = system(system_name or ratings.system_name(event, division))
    return steps_page(player, rate(ratings.period(event, division))[player.name])


def steps_page(player: Player, change: Change) -> Page:
    title = f"From {shown(change.before)} to {shown(change.after)}"
    return Page(f"The rating of {player.name}", [Text(title, list(change.steps))])
