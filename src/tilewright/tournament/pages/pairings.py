"""The pages of pairings: by name, by board, and as result slips to fill in."""

from tilewright.names import name_key
from tilewright.reports.page import Cell, Row, Section, Table, Text
from tilewright.tournament import stage
from tilewright.tournament.pages import common
from tilewright.tournament.pages.common import PageScope, opponent_cell, start_label

_NOT_PAIRED = "This round has not been paired yet."


def pairing_sections(scope: PageScope) -> list[Section]:
    event, division, _ = scope
    round, title, note = _round_title_and_note(scope)
    if not (games := event.games(division, round)):
        return [Text(title, [_NOT_PAIRED])]
    rows: list[Row] = []
    for player in sorted(event.field(division), key=lambda player: name_key(player.name)):
        if game := event.seats(round).get(player.id):
            against = opponent_cell(event, game, player.id)
            result = common.result_cell(game, player.id)
            board, turn = str(game.board or ""), start_label(game, player.id)
            rows.append([common.player_cell(player), board, turn, against, result])
    headings = ["Player", ">Board", "Goes", "Opponent"]
    headings += ["~Result"] if any(game.played for game in games) else []
    return [Table(title, headings, [row[: len(headings)] for row in rows], note)]


def board_sections(scope: PageScope) -> list[Section]:
    event, division, _ = scope
    round, title, note = _round_title_and_note(scope)
    if not (games := event.games(division, round)):
        return [Text(title, [_NOT_PAIRED])]
    numbers, rows = event.numbers(division), list[Row]()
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
    return [Table(title, [">Board", *sides_headings, ">Score", "~~Why"], rows, note)]


def slip_sections(scope: PageScope) -> list[Section]:
    event, division, _ = scope
    round, title, _ = _round_title_and_note(scope)
    if not (games := event.games(division, round)):
        return [Text(title, [_NOT_PAIRED])]
    numbers, prefix = event.numbers(division), stage.number_prefix(event, division) or "#"
    headings, slips = ["Player", "Score", "High word", "Initials"], list[Section]()
    for game in (game for game in games if game.kind == "game"):
        rows: list[Row] = []
        for id in game.players:
            name, turn = f"{prefix}{numbers[id]} {event.players[id].name}", start_label(game, id)
            goes = {"": "", "draw": "draws for the start"}.get(turn, f"goes {turn}")
            rows.append([Cell(name, note=goes), "", "", ""])
        rows.append(["Spread", "", "", ""])
        heading = f"{title}, board {game.board}" if game.board else title
        slips.append(Table(heading, headings, rows, event.settings.name, "slip"))
    return slips


def _round_title_and_note(scope: PageScope) -> tuple[int, str, str]:
    round = scope.round or stage.displayed_round(scope.event, scope.division)
    title = scope.heading(stage.round_name(scope.division, round))
    words = stage.word_list(scope.event, scope.division, round)
    return round, title, f"Word list: {words}" if words else ""
