"""Renders reviews as web pages, from the Jinja templates in `data/`."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tilewright.files.text import printable
from tilewright.game.moves import Move, Play
from tilewright.game.position import Position
from tilewright.reports.charts import Marker, plot_line
from tilewright.reviews import wording
from tilewright.reviews.models import GradedGame
from tilewright.reviews.summary import ReviewSummary, summarise_review
from tilewright.tiles.alphabet import join_tiles
from tilewright.wording import pluralize


def game_report(review: GradedGame) -> str:
    """Return the page for one game, with its win-chance graph and a board for each turn."""
    players = summarise_review(review)["players"]
    title = dict(review._state.started.details).get("title") or _format_scores(players)
    caption = printable(f"The chance that {review.players[0]} wins, after each turn")
    chart, page = _win_chance_chart(review, caption), _templates().get_template("game.html")
    return page.render(title=title, review=review, players=players, caption=caption, chart=chart)


def folder_report(
    players: list[ReviewSummary], games: Sequence[ReviewSummary], errors: Sequence[ReviewSummary]
) -> str:
    """Return the index page of a folder, with each player's totals and a link to each game."""
    title = f"Review of {pluralize(len(games), 'game')}"
    page = _templates().get_template("folder.html")
    return page.render(title=title, players=players, games=games, errors=errors)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "data"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Names and notes come from the record, and may hold control characters.
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.globals["wording"] = wording
    templates.filters.update(board=_draw_board, scores=_format_scores, tiles=join_tiles)
    templates.filters["file_url"] = partial(quote, errors="surrogateescape")
    return templates


def _format_scores(players: Sequence[ReviewSummary]) -> str:
    return ", ".join(f"{player['name']} {player['score']}" for player in players)


def _draw_board(position: Position, move: Move | None) -> Markup:
    """Draw the board with the move on it and highlighted, above the rack that it came from."""
    board, placed = position.board, move.placed() if isinstance(move, Play) else {}
    board = board.after(move) if isinstance(move, Play) else board
    return Markup(Position(board, (position.rack, ()), _last_placed=frozenset(placed)).to_svg())


def _win_chance_chart(review: GradedGame, caption: str) -> Markup | None:
    """Plot the first player's win chance after each turn, unless no turn has a win chance."""
    markers = []
    for graded in review.turns:
        number, seat, win = graded.number, graded.turn.player, graded.played_win
        tooltip = f"{number}. {review.players[seat]}: {wording.played_text(graded)}."
        marker = Marker(
            str(number),
            1 - win if seat and win is not None else win,
            printable(f"{tooltip} {wording.verdict(graded)}"),
            link=f"#turn-{number}",
            colour=f"var(--{graded.grade})",
            radius=6 if graded.grade in ("mistake", "blunder") else 4,
        )
        markers.append(marker)
    if all(marker.value is None for marker in markers):
        return None
    ticks = {level: f"{level:.0%}" for level in (0, 0.25, 0.5, 0.75, 1)}
    return Markup(plot_line(caption, markers, ticks, baseline=0.5, width=900))
