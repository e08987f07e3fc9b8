"""The pages of pairings: by name, by board, and as result slips to fill in."""

from collections.abc import Iterator

from tilewright.names import name_key
from tilewright.reports.page import Cell, Page, Row, Section, Table, Text
from tilewright.tournament import stage
from tilewright.tournament.models import Division
from tilewright.tournament.pages.common import (
    PageScope,
    opponent_cell,
    player_cell,
    result_cell,
    start_label,
)


def pairings_page(scope: PageScope) -> Page:
    event, sections = scope.event, list[Section]()
    for division, round, title, note in _paired_divisions(scope, sections):
        rows: list[Row] = []
        for player in sorted(event.field(division), key=lambda player: name_key(player.name)):
            if game := event.seats(round).get(player.id):
                against = opponent_cell(event, game, player.id)
                result = result_cell(game, player.id)
                board, turn = str(game.board or ""), start_label(game, player.id)
                rows.append([player_cell(player), board, turn, against, result])
        headings = ["Player", ">Board", "Goes", "Opponent", "~Result"]
        known = any(game.played for game in event.games(division, round))
        width = len(headings) - (not known)
        sections.append(Table(title, headings[:width], [row[:width] for row in rows], note))
    return Page("Pairings by name", sections)


def boards_page(scope: PageScope) -> Page:
    event, sections = scope.event, list[Section]()
    for division, round, title, note in _paired_divisions(scope, sections):
        rows: list[Row] = []
        numbers, games = event.numbers(division), event.games(division, round)
        for game in games:
            sides: Row = [
                Cell(f"{event.players[id].name} (#{numbers[id]})", f"player-{id}")
                for id in game.players
            ]
            score = "–".join(map(str, game.scores)) if game.kind == "game" else ""
            sides += [] if game.kind == "game" else [opponent_cell(event, game, game.players[0])]
            rows.append([str(game.board or ""), *sides, score, Cell(game.reason, tone="muted")])
        known = all(game.starter_is_known for game in games)
        sides_headings = ["Goes first", "Goes second"] if known else ["Player", "Opponent"]
        sections.append(Table(title, [">Board", *sides_headings, ">Score", "~~Why"], rows, note))
    return Page("Pairings by board", sections)


def slips_page(scope: PageScope) -> Page:
    event, sections = scope.event, list[Section]()
    for division, round, title, _ in _paired_divisions(scope, sections):
        numbers, prefix = event.numbers(division), stage.number_prefix(event, division) or "#"
        for game in (game for game in event.games(division, round) if game.kind == "game"):
            rows: list[Row] = []
            for id in game.players:
                name = f"{prefix}{numbers[id]} {event.players[id].name}"
                rows.append([Cell(name, note=_goes(start_label(game, id))), "", "", ""])
            rows.append(["Spread", "", "", ""])
            headings = ["Player", "Score", "High word", "Initials"]
            heading = f"{title}, board {game.board}" if game.board else title
            sections.append(Table(heading, headings, rows, event.settings.name, "slip"))
    return Page("Result slips", sections or [Text("", ["This round has no game."])])


def _goes(turn: str) -> str:
    return {"": "", "draw": "draws for the start"}.get(turn, f"goes {turn}")


def _paired_divisions(
    scope: PageScope, sections: list[Section]
) -> Iterator[tuple[Division, int, str, str]]:
    """Yield each paired division's round, title and note. Others get a notice in `sections`."""
    event = scope.event
    for division in scope.divisions:
        round = scope.round or stage.displayed_round(event, division)
        title = scope.heading(division, stage.round_name(division, round))
        if not event.games(division, round):
            sections.append(Text(title, ["This round has not been paired yet."]))
            continue
        words = stage.word_list(event, division, round)
        yield division, round, title, f"Word list: {words}" if words else ""
