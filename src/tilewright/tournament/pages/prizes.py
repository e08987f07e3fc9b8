"""The pages of prize winners, and of each player's chance of each prize."""

from tilewright.reports.page import Cell, Page, Row, Section, Table, Text
from tilewright.tournament import prizes
from tilewright.tournament.pages.common import PageScope, player_cell
from tilewright.tournament.standings import final_warning, is_over, standings

_MIN_CHANCE = 0.005


def prizes_page(scope: PageScope) -> Page:
    event, sections = scope.event, list[Section]()
    for division in scope.divisions:
        rows: list[Row] = []
        for award in prizes.prize_awards(event, division):
            name, tied = prizes.prize_title(award.prize), "tied" if len(award.winners) > 1 else ""
            winners: list[Row] = [
                [player_cell(who, tied), what] for who, what in award.winners[:20]
            ]
            for winner in winners or [[Cell("Nobody yet", tone="muted"), ""]]:
                rows.append([name, *winner, award.prize.award])
        width = 3 + any(prize.award for prize in division.prizes)
        note = "" if is_over(event, division) else "As things stand: the event is not over."
        note = f"{note} {final_warning(event, division)}".strip()
        headings = ["Prize", "Winner", "For", ">Award"][:width]
        rows = [row[:width] for row in rows]
        sections.append(Table(scope.heading(division), headings, rows, note))
    return Page("Prizes", sections)


def chances_page(scope: PageScope) -> Page:
    from tilewright.tournament.prize_chances import prize_chances  # NumPy is slow to import

    event, sections = scope.event, list[Section]()
    for division in scope.divisions:
        if not division.schedule or len(event.field(division)) < 2:
            why = "Chances can be worked out once there are players and a number of rounds."
            sections.append(Text(scope.heading(division), [why]))
            continue
        found, runs = prize_chances(event, division)
        rows: list[Row] = []
        for line in standings(event, division):
            cells = (_chance(shares.get(line.player.id, 0)) for shares in found.values())
            rows.append([player_cell(line.player, line.summary), *cells])
        note = (
            f"From {runs:,} simulations of the rest of the event, with each game decided by the "
            "players' ratings and by luck. A blank is a chance that never came up."
        )
        headings = ["Player", *(f">{prizes.prize_title(prize)}" for prize in found)]
        sections.append(Table(scope.heading(division), headings, rows, note, "grid"))
    return Page("Chances of each prize", sections)


def _chance(share: float) -> Cell | str:
    if share < _MIN_CHANCE:
        return Cell("<1%", tone="muted") if share else ""
    return Cell(">99%" if 1 - _MIN_CHANCE < share < 1 else f"{share:.0%}", share=share)
