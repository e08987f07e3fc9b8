"""Reviews as web pages that are one file each, with no scripts."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from tilewright.files.text import printable
from tilewright.game.moves import Move, Play
from tilewright.game.position import Position
from tilewright.reviews import wording
from tilewright.reviews.graph import win_graph
from tilewright.reviews.models import Review, ReviewedTurn
from tilewright.reviews.summary import ReviewSummary, summarise_review
from tilewright.tiles.alphabet import join_tiles
from tilewright.wording import pluralize

_STYLE = Path(__file__).parent / "data" / "report.css"
_SEARCHES = {
    "sim": "simulation",
    "pre-endgame": "the pre-endgame solver",
    "endgame": "the endgame solver",
    "static": "static equity",
}


def game_report(review: Review) -> str:
    players = summarise_review(review)["players"]
    sides = ", ".join(f"{player['name']} {player['score']}" for player in players)
    title = dict(review._state.started.details).get("title")
    return _page(
        title or sides,
        [
            f"<p>{_text(sides)}</p>" if title else "",
            f'<p class="aside">{_text(wording.word_list_note(review))}</p>',
            win_graph(review),
            *_totals(players),
            "<h2>Turns</h2>",
            *(part for one in review.turns for part in _turn(review, one)),
            *(["<h2>Amiss in the record</h2>"] if review.warnings else []),
            *(f"<p>{_text(warning)}</p>" for warning in review.warnings),
        ],
    )


def folder_report(
    players: list[ReviewSummary], games: Sequence[ReviewSummary], errors: Sequence[ReviewSummary]
) -> str:
    def link(game: ReviewSummary) -> str:
        sides = ", ".join(f"{player['name']} {player['score']}" for player in game["players"])
        target = quote(game["report"], errors="surrogateescape")
        doubt = "" if game["lexicon_is_the_games"] else ", which may not be its list"
        about = _text(f"{sides} (reviewed with {game['lexicon']}{doubt})")
        return f'<li><a href="./{target}">{_text(game["file"])}</a>: {about}</li>'

    return _page(
        f"Review of {pluralize(len(games), 'game')}",
        [
            f'<p class="aside">{_text(wording.word_lists_note(games))}</p>',
            *_totals(players),
            "<h2>Games</h2><ul>",
            *map(link, games),
            "</ul><h2>Not reviewed</h2>" if errors else "</ul>",
            *(f"<p>{_text(one['error'])}</p>" for one in errors),
        ],
    )


def _page(title: str, parts: Iterable[str]) -> str:
    head = (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
        "style-src 'unsafe-inline'\">\n"
        f"<title>{_text(title)}</title>\n<style>\n{_STYLE.read_text('utf-8')}</style>\n"
        f"<main><h1>{_text(title)}</h1>"
    )
    return "\n".join([head, *parts, "</main></html>\n"])


def _totals(players: list[ReviewSummary]) -> list[str]:
    return [
        "<h2>Skill and luck</h2>",
        _table(wording.totals_table(players)),
        _table(wording.phases_table(players)),
        f'<p class="aside">{wording.LEGEND}</p>',
    ]


def _turn(review: Review, one: ReviewedTurn) -> Iterator[str]:
    turn, position = one.turn, one.turn.position
    shown = " open" if one.grade in ("mistake", "blunder") else ""
    move = f"{join_tiles(position.rack)} → {wording.played_text(one)} ({turn.score})"
    yield f'<details id="turn-{one.number}" class="{one.grade}"{shown}><summary>'
    yield f"<b>{one.number}. {_text(review.players[turn.player])}</b>"
    yield f'<span translate="no">{_text(move)}</span>'
    yield f'<span class="verdict">{_text(wording.verdict(one))}</span>'
    yield from (f'<span class="remark">{_text(x)}</span>' for x in wording.remarks(review, one))
    yield '</summary><div class="boards" translate="no">'
    yield _board(position, turn.move, f"Played: {wording.played_text(one)}")
    if one.best and one.best.move != turn.move:
        label = f"Best in the {one.assumed_list} list" if one.conditional else "Best"
        yield _board(position, one.best.move, f"{label}: {position.board.describe(one.best.move)}")
    yield "</div>"
    if one.best and one.played:
        rows: list[Sequence[str]] = [
            [
                position.board.describe(x.move) + (" (as played)" if x == one.played else ""),
                str(x.score),
                x.leave,
                "" if x.win is None else f"{x.win:.1%}",
                f"{x.equity:.1f}",
            ]
            for x in dict.fromkeys([one.best, *one.others, one.played])
        ]
        yield _table((["Move", ">Score", "Leave", ">Win", ">Equity"], rows))
        luck = "" if one.luck is None else f" Luck of this rack: {one.luck:+.0f} points."
        scores = " to ".join(map(str, position.scores))
        facts = f"Score {scores}, {position.bag} in the bag. Valued by {_SEARCHES[one.search]}."
        yield f'<p class="aside">{facts}{luck}</p>'
    yield "</details>"


def _board(position: Position, move: Move | None, caption: str) -> str:
    shown = Position(position.board, (position.rack, ()))
    if isinstance(move, Play):
        latest = frozenset(move.placed())
        shown = Position(position.board.after(move), (position.rack, ()), _last_placed=latest)
    return f"<figure>{shown.to_svg()}<figcaption>{_text(caption)}</figcaption></figure>"


def _table(table: wording.TextTable) -> str:
    headings, rows = table
    kinds = [' class="number"' if name.startswith(">") else "" for name in headings]

    def row(tag: str, cells: Iterable[str]) -> str:
        pairs = zip(kinds, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{_text(cell)}</{tag}>' for kind, cell in pairs)}</tr>"

    lines = [row("th", (name.lstrip(">") for name in headings)), *(row("td", x) for x in rows)]
    return (
        f'<div class="wide" tabindex="0"><table translate="no">{"".join(lines)}</table></div>'
        if rows
        else ""
    )


def _text(text: str) -> str:
    return escape(printable(text))
