"""The pages of prize winners, and of each player's chance of each prize."""

from tilewright.reports.page import Cell, Row, Section, Table, Text
from tilewright.tournament import prizes
from tilewright.tournament.pages.common import PageScope, player_cell
from tilewright.tournament.standings import final_warning, is_over, standings

_MIN_CHANCE = 0.005


def prize_sections(scope: PageScope) -> list[Section]:
    event, division, _ = scope
    rows: list[Row] = []
    for award in prizes.prize_awards(event, division):
        name, tied = prizes.prize_title(award.prize), "tied" if len(award.winners) > 1 else ""
        winners: list[Row] = [[player_cell(who, tied), what] for who, what in award.winners[:20]]
        for winner in winners or [[Cell("Nobody yet", tone="muted"), ""]]:
            rows.append([name, *winner, award.prize.award])
    note = "" if is_over(event, division) else "As things stand: the event is not over."
    note = f"{note} {final_warning(event, division)}".strip()
    headings = ["Prize", "Winner", "For"]
    headings += [">Award"] if any(prize.award for prize in division.prizes) else []
    return [Table(scope.heading(), headings, [row[: len(headings)] for row in rows], note)]


def chance_sections(scope: PageScope) -> list[Section]:
    from tilewright.tournament.prize_chances import prize_chances  # NumPy is slow to import

    event, division, _ = scope
    if not division.schedule or len(event.field(division)) < 2:
        why = "Chances can be worked out once there are players and a number of rounds."
        return [Text(scope.heading(), [why])]
    chances, runs = prize_chances(event, division)
    rows: list[Row] = []
    for line in standings(event, division):
        cells = (_chance(shares.get(line.player.id, 0)) for shares in chances.values())
        rows.append([player_cell(line.player, line.summary), *cells])
    note = (
        f"From {runs:,} simulations of the rest of the event, with each game decided by the "
        "players' ratings and by luck. A blank is a chance that never came up."
    )
    headings = ["Player", *(f">{prizes.prize_title(prize)}" for prize in chances)]
    return [Table(scope.heading(), headings, rows, note, "grid")]


def _chance(share: float) -> Cell | str:
    if share < _MIN_CHANCE:
        return Cell("<1%", tone="muted") if share else ""
    return Cell(">99%" if 1 - _MIN_CHANCE < share < 1 else f"{share:.0%}", share=share)
