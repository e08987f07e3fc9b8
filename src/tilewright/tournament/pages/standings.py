"""The standings, the wall chart and each player's scorecard."""

import math
from collections.abc import Callable, Iterator

from tilewright.reports.page import Cell, Figures, LineChart, Page, Row, Section, Table, Text
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventPlayer
from tilewright.tournament.pages import common
from tilewright.tournament.pages.common import PageScope, player_cell, result_cell
from tilewright.tournament.pages.teams import team_sections
from tilewright.tournament.standings import (
    EventStanding,
    final_result,
    final_warning,
    standings,
)
from tilewright.wording import format_record, format_wins, ordinal, pluralize, signed

_Column = tuple[str, Callable[[EventStanding], str]]
_TIE_BREAK_COLUMNS: dict[str, _Column] = {
    "opponents": (">Opponents' wins", lambda line: format_wins(line.opponents_wins)),
    "score": (">Total score", lambda line: f"{line.total:,}"),
    "high-score": (">Total score", lambda line: f"{line.total:,}"),
    "credits": (">Credits", lambda line: format_wins(line.credits)),
}
_ROUNDS_ACROSS = 9
_MAX_CHARTED_FIELD = 300  # a chart of places needs the standings after every round


def standings_sections(scope: PageScope) -> list[Section]:
    played = stage.last_played(scope.event, scope.division)
    return standings_after(scope, min(scope.round or played, played))


def standings_after(scope: PageScope, through: int) -> list[Section]:
    """Show a division's final, standings and teams after a round, which may be 0."""
    event, division = scope.event, scope.division
    settings = event.settings_for(division.id)
    table, sections = standings(event, division, through), _final_sections(scope, through)
    if not table:
        return [Text(scope.heading(), ["Nobody has been entered yet."])]
    columns: list[_Column] = [(">Record", lambda line: format_record(line.wins, line.losses))]
    if tie_break := _TIE_BREAK_COLUMNS.get(settings.ranking):
        columns.append(tie_break)
    columns.append((">Spread", lambda line: signed(line.spread)))
    optional: list[_Column] = [
        ("~>Rating", lambda line: str(line.player.rating or "")),
        ("~Class", lambda line: line.player.band),
        ("~Team", lambda line: line.player.team),
    ]
    columns += (column for column in optional if any(map(column[1], table)))
    rows: list[Row] = []
    for place, line in enumerate(table, 1):
        away = line.player.absence(through + 1)
        name = player_cell(line.player, "withdrawn" if away and away.back is None else "")
        rows.append([str(line.rank if through else place), name, *(x(line) for _, x in columns)])
    shown = min(through, len(division.schedule)) if stage.is_final(division, through) else through
    lacking = sum(game.pending for game in event.games_through(division, shown))
    note = f"{pluralize(lacking, 'result is', 'results are')} still to come." if lacking else ""
    if any(settings.spread_caps):
        note = f"{note} Spread is capped.".strip()
    title = f"round {shown} so far" if lacking else f"after round {shown}"
    title = title if shown else "before round 1"
    headings = [">Place", "Player", *(heading for heading, _ in columns)]
    sections.append(Table(scope.heading(title), headings, rows, note))
    return sections + team_sections(scope, through, table)


def _record_cells(line: EventStanding) -> list[str]:
    return [format_record(line.wins, line.losses), signed(line.spread)]


def _final_sections(scope: PageScope, through: int) -> list[Section]:
    event, division, _ = scope
    result = final_result(event, division, through) if stage.is_final(division, through) else None
    if result is None:
        return []
    first, second = result.players
    note = f"{first.player.name} wins the final." if result.decided else ""
    if result.decided and first.wins == second.wins:
        how = "on spread" if first.spread else "as the higher placed"
        note = f"{first.player.name} wins the final {how}. For a play-off, lengthen the final."
    note = f"{note} {final_warning(event, division)}".strip()
    rows: list[Row] = [[player_cell(x.player), *_record_cells(x)] for x in result.players]
    return [Table(scope.heading("the final"), ["Player", ">Record", ">Spread"], rows, note)]


def wall_chart_sections(scope: PageScope) -> list[Section]:
    event, division, _ = scope
    rounds, numbers = range(1, stage.last_paired(event, division) + 1), event.numbers(division)
    played, rows = stage.last_played(event, division), list[Row]()
    for line in sorted(standings(event, division), key=lambda x: numbers[x.player.id]):
        id, place = line.player.id, ordinal(line.rank) if played else ""
        row: Row = [Cell(f"#{numbers[id]} {line.player.name}", f"player-{id}", place)]
        row.append(Cell(format_record(line.wins, line.losses), note=signed(line.spread)))
        for round in rounds:
            if game := event.seats(round).get(id):
                opponent = game.opponent(id)
                note = f"v {numbers[opponent]}" if opponent else common.bye_label(event, game)
                row.append(result_cell(game, id, note) if round <= played else Cell("", note=note))
            else:
                row.append(Cell(""))
        rows.append(row)
    headings = ["Player", ">Record", *(f">{_column(division, round)}" for round in rounds)]
    # The chart is cut into parts that fit across a page.
    across = math.ceil(len(rounds) / math.ceil(len(rounds) / _ROUNDS_ACROSS)) if rounds else 1
    sections: list[Section] = []
    for start in range(0, len(rounds) or 1, across):
        part = slice(2 + start, 2 + start + across)
        span = f"rounds {start + 1} to {min(start + across, len(rounds))}"
        title = scope.heading(span if across < len(rounds) else "")
        cut = [row[:2] + row[part] for row in rows]
        sections.append(Table(title, headings[:2] + headings[part], cut, style="grid"))
    return sections


def _column(division: Division, round: int) -> str:
    is_final = stage.is_final(division, round)
    return f"Final {round - len(division.schedule)}" if is_final else str(round)


def scorecard_page(event: Event, player: EventPlayer) -> Page:
    return next(_scorecards(event, event.divisions[player.division], [player]))


def scorecard_pages(event: Event) -> dict[int, Page]:
    pages: dict[int, Page] = {}
    for division in event.all_divisions():
        field = event.field(division)
        pages.update(zip((x.id for x in field), _scorecards(event, division, field), strict=True))
    return pages


def _scorecards(event: Event, division: Division, players: list[EventPlayer]) -> Iterator[Page]:
    played, numbers = stage.last_played(event, division), event.numbers(division)
    is_charted = len(numbers) <= _MAX_CHARTED_FIELD and played
    charted = range(1, played + 1) if is_charted else [played]
    tables = [{x.player.id: x for x in standings(event, division, round)} for round in charted]
    for player in players:
        lines = [table[player.id] for table in tables]
        summary = _summary(division, lines[-1], numbers[player.id], played)
        sections: list[Section] = [summary, _games_table(event, player, played)]
        if len(lines) > 1:
            places = [(str(round), float(line.rank)) for round, line in enumerate(lines, 1)]
            sections.append(LineChart("Place after each round", places, upside_down=True))
        yield Page(player.name, sections)


def _summary(division: Division, line: EventStanding, number: int, played: int) -> Figures:
    player = line.player
    figures = [("Place", ordinal(line.rank))] if played else []
    figures += [("Record", format_record(line.wins, line.losses)), ("Spread", signed(line.spread))]
    if line.opponents:
        figures.append(("Average score", f"{line.game_points / len(line.opponents):.0f}"))
    figures.append(("Rating", str(player.rating or "None")))
    about = [f"Player {number}", f"division {division.name}"]
    about += [player.band and f"class {player.band}", player.team]
    return Figures(", ".join(filter(None, about)), figures)


def _games_table(event: Event, player: EventPlayer, reached: int) -> Table:
    division, running, rows = event.divisions[player.division], EventStanding(player), list[Row]()
    for game in event.games_of(player.id):
        counts = game.round <= reached and not game.pending
        in_final = stage.is_final(division, game.round)
        if counts and not in_final:
            running.add(game, event.settings_for(division.id))
        notes = [f"{x.word} for {x.points}" for x in game.words if x.player == player.id]
        notes += [f"penalty {game.penalty(player.id):+}"] if game.penalty(player.id) else []
        round = stage.round_name(division, game.round).capitalize() if in_final else str(game.round)
        against = common.opponent_cell(event, game, player.id)
        result = result_cell(game, player.id, ", ".join(notes)) if counts else ""
        totals = _record_cells(running) if counts and not in_final else ["", ""]
        board, turn = str(game.board or ""), common.start_label(game, player.id)
        rows.append([round, board, turn, against, result, *totals])
    headings = [">Round", "~>Board", "~Went", "Opponent", ">Result", "~>Record", ">Spread"]
    return Table("Games", headings, rows)
