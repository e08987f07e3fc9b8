"""The page of statistics: averages, and the highest scores and greatest upsets."""

from statistics import fmean

from tilewright.reports.page import Figures, Row, Section, Table, Text
from tilewright.tournament import prizes, stage
from tilewright.tournament.models import PrizeKind
from tilewright.tournament.pages.common import PageScope, player_cell
from tilewright.tournament.standings import standings

_TOP_ROWS = 5
_FEATS: dict[PrizeKind, str] = {
    "high-win": "Highest wins",
    "high-loss": "Highest losses",
    "high-word": "Highest words",
    "upset": "Greatest upsets",
}


def statistics_sections(scope: PageScope) -> list[Section]:
    event, division, _ = scope
    games = event.games_through(division, stage.last_played(event, division))
    if not (games := [game for game in games if game.played]):
        return [Text(scope.heading(), ["No game has been played yet."])]
    margins = [game.scores[0] - game.scores[1] for game in games]
    figures = [
        ("Games", f"{len(games):,}"),
        ("Average score", f"{fmean(score for game in games for score in game.scores):.0f}"),
        ("Average margin", f"{fmean(map(abs, margins)):.0f}"),
        ("Ties", str(margins.count(0))),
    ]
    gaps = [[event.players[id].rating for id in game.players] for game in games]
    by_starter = [m for m, game in zip(margins, games, strict=True) if game.starter_is_known]
    by_rating = [m * (a - b) for m, (a, b) in zip(margins, gaps, strict=True) if a and b and a != b]
    for name, leads in (("Won by the starter", by_starter), ("Won by the higher rated", by_rating)):
        if leads:
            figures.append((name, f"{fmean((lead > 0) + (lead == 0) / 2 for lead in leads):.0%}"))
    sections: list[Section] = [Figures(scope.heading(), figures)]
    for kind, title in _FEATS.items():
        rows: list[Row] = [
            [str(feat.points), player_cell(feat.player), feat.detail]
            for feat in prizes.best_feats(event, division, kind)[:_TOP_ROWS]
        ]
        sections += [Table(title, [">Points", "Player", "Game"], rows)] if rows else []
    lines = [line for line in standings(event, division) if line.opponents]
    lines.sort(key=lambda line: -line.game_points / len(line.opponents))
    rows = [
        [f"{x.game_points / len(x.opponents):.1f}", player_cell(x.player), str(len(x.opponents))]
        for x in lines[:10]
    ]
    sections.append(Table("Highest averages", [">Average", "Player", ">Games"], rows))
    for title, measure in (("Highest totals", sum), ("Widest margins", lambda x: abs(x[0] - x[1]))):
        rows = []
        for game in sorted(games, key=lambda game: -measure(game.scores))[:_TOP_ROWS]:
            result = f"{game.scores[0]}–{game.scores[1]} in round {game.round}"
            rows.append([str(measure(game.scores)), event.names(game), result])
        sections.append(Table(title, [">Points", "Players", "Game"], rows))
    return sections
