"""The list of games that were entered at live boards, and the links to them from other pages."""

from dataclasses import replace

from tilewright.reports.page import Cell, Page, Row, Section, Table, Text
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventGame
from tilewright.tournament.pages.attachments import RecordedGame
from tilewright.tournament.pages.common import player_cell


def games_page(event: Event, games: tuple[RecordedGame, ...]) -> Page:
    nothing = Text("", ["No game has been entered at a live board yet."])
    return Page("Games", _games_sections(event, games, "") or [nothing])


def with_player_games(
    page: Page, event: Event, player: int, games: tuple[RecordedGame, ...]
) -> Page:
    """Add a player's recorded games to their scorecard."""
    own = tuple(game for game in games if player in game.players)
    added = _games_sections(event, own, "Games to replay")
    return replace(page, sections=[*page.sections, *added]) if added else page


def _games_sections(event: Event, games: tuple[RecordedGame, ...], title: str) -> list[Section]:
    """List the latest round first. A game is left out if its players are no longer paired."""
    paired: list[tuple[RecordedGame, EventGame]] = []
    for game in games:
        pairing = event.seats(game.round).get(game.players[0])
        if pairing and {*pairing.players} == {*game.players}:
            paired.append((game, pairing))
    rows: list[Row] = []
    for game, pairing in sorted(paired, key=lambda both: (-both[1].round, both[1].board)):
        division = event.division_of(game.players[0])
        is_final = stage.is_final(division, game.round)
        round = stage.round_name(division, game.round).capitalize() if is_final else str(game.round)
        sides = [player_cell(event.players[id]) for id in pairing.players]
        link = Cell("Replay" if game.is_over else "Watch", game.page)
        score = "–".join(map(str, pairing.scores))
        rows.append([round, str(pairing.board or ""), link, *sides, score])
    headings = [">Round", "~>Board", "Moves", "Player", "Opponent", "~>Score"]
    return [Table(title, headings, rows)] if rows else []
