"""The standings, the wall chart and each player's scorecard."""

import math
from collections.abc import Callable, Iterator

from tilewright.reports.page import Cell, Figures, LineChart, Page, Row, Section, Table, Text
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.pages.parts import Scope, linked, no_opponent, outcome, starts
from tilewright.tournament.pieces import Division, Player
from tilewright.tournament.standings import (
    Final,
    Standing,
    doubt_about_final,
    final,
    standings,
    team_standings,
)
from tilewright.wording import format_record, format_wins, join_names, ordinal, pluralize, signed

_Column = tuple[str, Callable[[Standing], str]]
_DECIDERS: dict[str, _Column] = {
    "opponents": (">Opponents' wins", lambda line: format_wins(line.opponents_wins)),
    "score": (">Total score", lambda line: f"{line.total:,}"),
    "high-score": (">Total score", lambda line: f"{line.total:,}"),
    "credits": (">Credits", lambda line: format_wins(line.credits)),
}
_ROUNDS_ACROSS = 9
_LARGEST_CHARTED_FIELD = 300  # a chart of places needs the standings after every round


def standings_page(scope: Scope) -> Page:
    sections: list[Section] = []
    for division in scope.divisions:
        played = stage.last_played(scope.event, division)
        sections += standings_sections(scope, division, min(scope.round or played, played))
    return Page("Standings", sections)


def standings_sections(scope: Scope, division: Division, through: int) -> list[Section]:
    event, settings = scope.event, scope.event.settings
    table, sections = standings(event, division, through), list[Section]()
    if not table:
        return [Text(scope.heading(division), ["Nobody has been entered yet."])]
    if stage.is_final(division, through) and (result := final(event, division, through)):
        rows: list[Row] = [
            [linked(x.player), format_record(x.wins, x.losses), signed(x.spread)]
            for x in result.players
        ]
        won = _verdict(event, division, result)
        sections.append(
            Table(scope.heading(division, "the final"), ["Player", ">Record", ">Spread"], rows, won)
        )
    columns: list[_Column] = [(">Record", lambda line: format_record(line.wins, line.losses))]
    columns += [_DECIDERS[settings.ranking]] if settings.ranking in _DECIDERS else []
    columns += [(">Spread", lambda line: signed(line.spread))]
    optional: list[_Column] = [
        ("~>Rating", lambda line: str(line.player.rating or "")),
        ("~Class", lambda line: line.player.band),
        ("~Team", lambda line: line.player.team),
    ]
    columns += (column for column in optional if any(map(column[1], table)))
    rows = [
        [
            str(line.rank if through else place),
            linked(line.player, _withdrawn(line.player, through)),
            *(show(line) for _, show in columns),
        ]
        for place, line in enumerate(table, 1)
    ]
    shown = min(through, len(division.schedule)) if stage.is_final(division, through) else through
    lacking = sum(len(stage.missing(event, division, round)) for round in range(1, shown + 1))
    note = f"{pluralize(lacking, 'result is', 'results are')} still to come." if lacking else ""
    if any(settings.spread_caps):
        note = f"{note} Spread is capped.".strip()
    title = (
        f"round {shown} so far"
        if lacking
        else f"after round {shown}"
        if shown
        else "before round 1"
    )
    headings = [">Place", "Player", *(heading for heading, _ in columns)]
    sections.append(Table(scope.heading(division, title), headings, rows, note))
    if teams := team_standings(table, settings):
        rows = [
            [
                str(team.rank),
                Cell(team.team, note=join_names([line.player.name for line in team.counted], 8)),
                *(format_record(team.wins, team.losses), signed(team.spread)),
            ]
            for team in teams
        ]
        sections.append(
            Table(scope.heading(division, "teams"), [">Place", "Team", ">Record", ">Spread"], rows)
        )
    return sections


def _verdict(event: Event, division: Division, result: Final) -> str:
    first, second = result.players
    how = (
        ""
        if first.wins > second.wins
        else " on spread"
        if first.spread
        else " as the higher placed"
    )
    told = [f"{first.player.name} wins the final{how}."] * result.decided
    told += ["For a play-off, lengthen the final."] * (result.decided and bool(how))
    return " ".join([*told, doubt_about_final(event, division)]).strip()


def wall_chart(scope: Scope) -> Page:
    event, sections = scope.event, list[Section]()
    for division in scope.divisions:
        rounds, numbers = range(1, stage.last_paired(event, division) + 1), event.numbers(division)
        played, rows = stage.last_played(event, division), list[Row]()
        for line in sorted(standings(event, division), key=lambda x: numbers[x.player.id]):
            id, place = line.player.id, ordinal(line.rank) * bool(played)
            row: Row = [Cell(f"#{numbers[id]} {line.player.name}", f"player-{id}", place)]
            row.append(Cell(format_record(line.wins, line.losses), note=signed(line.spread)))
            for round in rounds:
                game = event.seats(round).get(id)
                opponent = game and game.opponent(id)
                note = (
                    f"v {numbers[opponent]}"
                    if opponent
                    else no_opponent(event, game)
                    if game
                    else ""
                )
                row.append(
                    outcome(game, id, note) if game and round <= played else Cell("", note=note)
                )
            rows.append(row)
        headings = ["Player", ">Record", *(f">{_column(division, round)}" for round in rounds)]
        # In parts that fit across a page.
        across = math.ceil(len(rounds) / math.ceil(len(rounds) / _ROUNDS_ACROSS)) if rounds else 1
        for start in range(0, len(rounds) or 1, across):
            part = slice(2 + start, 2 + start + across)
            span = f"rounds {start + 1} to {min(start + across, len(rounds))}"
            title = scope.heading(division, span * (across < len(rounds)))
            cut = [row[:2] + row[part] for row in rows]
            sections.append(Table(title, headings[:2] + headings[part], cut, style="grid"))
    return Page("Wall chart", sections)


def _column(division: Division, round: int) -> str:
    return (
        f"Final {round - len(division.schedule)}" if stage.is_final(division, round) else str(round)
    )


def scorecard(event: Event, player: Player) -> Page:
    return next(_scorecards(event, event.divisions[player.division], [player]))


def scorecards(event: Event) -> dict[int, Page]:
    return {
        player.id: card
        for division in event.all_divisions()
        for field in [event.field(division)]
        for player, card in zip(field, _scorecards(event, division, field), strict=True)
    }


def _scorecards(event: Event, division: Division, players: list[Player]) -> Iterator[Page]:
    played, numbers = stage.last_played(event, division), event.numbers(division)
    charted = (
        range(1, played + 1) if len(numbers) <= _LARGEST_CHARTED_FIELD and played else [played]
    )
    tables = [{x.player.id: x for x in standings(event, division, round)} for round in charted]
    for player in players:
        lines = [table[player.id] for table in tables]
        sections: list[Section] = [
            _summary(division, lines[-1], numbers[player.id], played),
            _card(event, player, played),
        ]
        if len(lines) > 1:
            places = [(str(round), float(line.rank)) for round, line in enumerate(lines, 1)]
            sections.append(LineChart("Place after each round", places, upside_down=True))
        yield Page(player.name, sections)


def _summary(division: Division, line: Standing, number: int, played: int) -> Figures:
    player = line.player
    figures = [("Place", ordinal(line.rank))] * bool(played)
    figures += [("Record", format_record(line.wins, line.losses)), ("Spread", signed(line.spread))]
    if line.opponents:
        figures.append(("Average score", f"{line.game_points / len(line.opponents):.0f}"))
    figures.append(("Rating", str(player.rating or "None")))
    about = [f"Player {number}", f"division {division.name}"]
    about += [f"class {player.band}"] * bool(player.band) + [player.team] * bool(player.team)
    return Figures(", ".join(about), figures)


def _card(event: Event, player: Player, reached: int) -> Table:
    division, running, rows = event.divisions[player.division], Standing(player), list[Row]()
    for game in event.card(player.id):
        opponent, counts = game.opponent(player.id), game.round <= reached and not game.pending
        in_final = stage.is_final(division, game.round)
        if counts and not in_final:
            running.add(game, event.settings)
        notes = [f"{x.word} for {x.points}" for x in game.words if x.player == player.id]
        notes += [f"penalty {game.penalty(player.id):+}"] * bool(game.penalty(player.id))
        rows.append(
            [
                stage.round_name(division, game.round).capitalize()
                if in_final
                else str(game.round),
                str(game.board or ""),
                starts(game, player.id),
                linked(event.players[opponent]) if opponent else no_opponent(event, game),
                outcome(game, player.id, ", ".join(notes)) if counts else "",
                format_record(running.wins, running.losses) * (counts and not in_final),
                signed(running.spread) * (counts and not in_final),
            ]
        )
    headings = [">Round", "~>Board", "~Went", "Opponent", ">Result", "~>Record", ">Spread"]
    return Table("Games", headings, rows)


def _withdrawn(player: Player, round: int) -> str:
    away = player.absence(round + 1)
    return "withdrawn" if away and away.back is None else ""
