"""The prize report, the chances of each prize, new ratings, and statistics."""

from statistics import fmean

from tilewright.names import name_key
from tilewright.rating.pages import change_cell, shown
from tilewright.rating.systems import SYSTEMS, system
from tilewright.reports.page import Cell, Figures, Page, Row, Section, Table, Text
from tilewright.tournament import prizes, ratings, stage
from tilewright.tournament.pages.parts import Scope, linked
from tilewright.tournament.pieces import Division, Game, PrizeKind
from tilewright.tournament.standings import doubt_about_final, is_over, standings
from tilewright.wording import format_record, signed

_LISTED = 5
_FEATS: dict[PrizeKind, str] = {
    "high-win": "Highest wins",
    "high-loss": "Highest losses",
    "high-word": "Highest words",
    "upset": "Greatest upsets",
}
_LEAST_CHANCE = 0.005


def prize_report(scope: Scope) -> Page:
    event, sections = scope.event, list[Section]()
    for division in scope.divisions:
        rows: list[Row] = []
        for award in prizes.awards(event, division):
            name, tied = prizes.title(award.prize), "tied" if len(award.winners) > 1 else ""
            winners: list[Row] = [[linked(who, tied), what] for who, what in award.winners[:20]]
            for winner in winners or [[Cell("Nobody yet", tone="muted"), ""]]:
                rows.append([name, *winner, award.prize.award])
        width = 3 + any(prize.award for prize in division.prizes)
        note = "" if is_over(event, division) else "As things stand: the event is not over."
        note = f"{note} {doubt_about_final(event, division)}".strip()
        headings = ["Prize", "Winner", "For", ">Award"][:width]
        sections.append(
            Table(scope.heading(division), headings, [row[:width] for row in rows], note)
        )
    return Page("Prizes", sections)


def chances(scope: Scope) -> Page:
    from tilewright.tournament.chances import prize_chances  # which loads NumPy

    event, sections = scope.event, list[Section]()
    for division in scope.divisions:
        if not division.schedule or len(event.field(division)) < 2:
            why = "Chances can be worked out once there are players and a number of rounds."
            sections.append(Text(scope.heading(division), [why]))
            continue
        found, runs = prize_chances(event, division)
        rows: list[Row] = [
            [
                linked(
                    line.player, f"{format_record(line.wins, line.losses)}, {signed(line.spread)}"
                ),
                *(_chance(shares.get(line.player.id, 0)) for shares in found.values()),
            ]
            for line in standings(event, division)
        ]
        note = (
            f"From {runs:,} simulations of the rest of the event, with each game decided by the "
            "players' ratings and by luck. A blank is a chance that never came up."
        )
        headings = ["Player", *(f">{prizes.title(prize)}" for prize in found)]
        sections.append(Table(scope.heading(division), headings, rows, note, "grid"))
    return Page("Chances of each prize", sections)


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
        sections.append(
            Table(scope.heading(division), ["Player", ">Old", ">New", ">Change"], rows, note)
        )
    return Page("Ratings", sections)


def statistics(scope: Scope) -> Page:
    sections: list[Section] = []
    for division in scope.divisions:
        rounds = range(1, stage.last_played(scope.event, division) + 1)
        games = [x for round in rounds for x in scope.event.games(division, round) if x.played]
        sections += (
            _statistics(scope, division, games)
            if games
            else [Text(scope.heading(division), ["No game has been played yet."])]
        )
    return Page("Statistics", sections)


def _statistics(scope: Scope, division: Division, games: list[Game]) -> list[Section]:
    event = scope.event
    margins = [game.scores[0] - game.scores[1] for game in games]
    figures = [
        ("Games", f"{len(games):,}"),
        ("Average score", f"{fmean(score for game in games for score in game.scores):.0f}"),
        ("Average margin", f"{fmean(map(abs, margins)):.0f}"),
        ("Ties", str(margins.count(0))),
    ]
    gaps = [[event.players[id].rating for id in game.players] for game in games]
    leads = {
        "Won by the starter": [
            m for m, x in zip(margins, games, strict=True) if x.starter_is_known
        ],
        "Won by the higher rated": [
            m * (a - b) for m, (a, b) in zip(margins, gaps, strict=True) if a and b and a != b
        ],
    }
    figures += (
        (name, f"{fmean((lead > 0) + (lead == 0) / 2 for lead in found):.0%}")
        for name, found in leads.items()
        if found
    )
    sections: list[Section] = [Figures(scope.heading(division), figures)]
    for kind, title in _FEATS.items():
        rows: list[Row] = [
            [str(feat.points), linked(feat.player), feat.detail]
            for feat in prizes.feats(event, division, kind)[:_LISTED]
        ]
        sections += [Table(title, [">Points", "Player", "Game"], rows)] * bool(rows)
    lines = [line for line in standings(event, division) if line.opponents]
    lines.sort(key=lambda line: -line.game_points / len(line.opponents))
    rows = [
        [f"{x.game_points / len(x.opponents):.1f}", linked(x.player), str(len(x.opponents))]
        for x in lines[:10]
    ]
    sections.append(Table("Highest averages", [">Average", "Player", ">Games"], rows))
    for title, measure in (("Highest totals", sum), ("Widest margins", lambda x: abs(x[0] - x[1]))):
        rows = [
            [
                str(measure(x.scores)),
                event.names(x),
                f"{x.scores[0]}–{x.scores[1]} in round {x.round}",
            ]
            for x in sorted(games, key=lambda game: -measure(game.scores))[:_LISTED]
        ]
        sections.append(Table(title, [">Points", "Players", "Game"], rows))
    return sections


def _chance(share: float) -> Cell | str:
    if share < _LEAST_CHANCE:
        return Cell("<1%", tone="muted") if share else ""
    return Cell(">99%" if 1 - _LEAST_CHANCE < share < 1 else f"{share:.0%}", share=share)
