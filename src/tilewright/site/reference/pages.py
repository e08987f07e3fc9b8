"""The site's Reference pages, built from the referee's own rules and from tables of facts."""

import csv
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response

from tilewright.errors import NotFoundError
from tilewright.game.board import Board
from tilewright.game.moves import parse_play
from tilewright.game.rule_descriptions import (
    CHALLENGE_DESCRIPTIONS,
    describe_challenge_rule,
    describe_rules,
)
from tilewright.game.rule_sets import built_in_names
from tilewright.game.rules import Rules, all_rule_sets
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.web.auth import Anyone, address_of
from tilewright.site.core.web.rendering import render
from tilewright.site.play.game_view import rules_view
from tilewright.site.play.options import rule_set_title

router = APIRouter(include_in_schema=False)
_NOT_COUNTRIES = ("north-america", "world-championship", "box", "high-score")
# The countries whose challenge rule is not known, and which use the World Championship's instead.
NO_RECORDED_RULE = (
    *("bermuda", "ghana", "hong-kong", "kuwait", "oman"),
    *("qatar", "saudi-arabia", "trinidad", "united-arab-emirates"),
)
_EXAMPLE = (("8D", "JOUST"), ("E7", "W.RD"), ("H7", "s.ONE"), ("11H", ".XAMPLES"))


def _example(_: Request) -> dict[str, Any]:
    """Return the example board, whose plays are placed and scored by the real `Board`."""
    board, plays = Board(Rules()), []
    for square, word in _EXAMPLE:
        play = board.place(parse_play(square, word, board.rules.tiles.alphabet))
        text, score = board.spelled_out(play), board.score(play)
        plays.append({"gcg": str(play), "text": text, "score": score})
        board = board.after(play)
    return {
        "rules": rules_view(board.rules),
        "scoreless_turns": board.rules.scoreless_turns,
        "squares": board.rows(),
        "plays": plays,
    }


def _box_and_tournament(_: Request) -> dict[str, Any]:
    names = ("box", "north-america", "uk", "world-championship")
    columns = [dict(describe_rules(Rules.load(name))) for name in names]
    rows = [(label, [column[label] for column in columns]) for label in columns[0]]
    return {
        "names": list(map(rule_set_title, names)),
        "differences": [(label, cells) for label, cells in rows if len(set(cells)) > 1],
        "shared": [(label, cells[0]) for label, cells in rows if len(set(cells)) == 1],
        "challenges": CHALLENGE_DESCRIPTIONS,
    }


def _countries(_: Request) -> dict[str, Any]:
    rows = [
        {
            "name": rule_set_title(name) if name in ("uk", *NO_RECORDED_RULE) else rules.about,
            "challenge": describe_challenge_rule(rules),
            "recorded": name not in NO_RECORDED_RULE,
            "word_list": rules.word_list,
        }
        for name, rules in all_rule_sets().items()
        if name in built_in_names() and name not in _NOT_COUNTRIES
    ]
    return {"countries": sorted(rows, key=lambda row: str(row["name"]))}


def _word_lists(_: Request) -> dict[str, Any]:
    from tilewright.lexicon.corrections import published_corrections

    return {"changes": published_corrections(), "installed": word_lists.list_installed()}


def _champions(_: Request) -> dict[str, Any]:
    events = defaultdict(list)
    lines = (Path(__file__).parent / "data" / "champions.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        events[row["championship"]].append(row)
    return {"events": {name: events[name] for name in sorted(events, reverse=True)}}


def _api(request: Request) -> dict[str, Any]:
    groups = defaultdict(list)
    for path, methods in request.app.openapi()["paths"].items():
        for method, about in methods.items():
            groups[about["tags"][0]].append((method.upper(), path, about["description"]))
    limits = [x for x in vars(rate_limits).values() if isinstance(x, rate_limits.RateLimit)]
    return {"groups": groups, "limits": limits, **_origin(request)}


def _origin(request: Request) -> dict[str, Any]:
    address = address_of(request)
    return {"origin": address.url or address.local}


# Each page's title, and the function that gathers the values for its template.
PAGES: dict[str, tuple[str, Callable[[Request], dict[str, Any]]]] = {
    "how-to-play": ("How to play", _example),
    "notation": ("Notation and keys", _example),
    "rules": ("Box and tournament rules", _box_and_tournament),
    "countries": ("Countries", _countries),
    "word-lists": ("Word lists", _word_lists),
    "champions": ("Champions", _champions),
    "robots": ("Write a robot", _origin),
    "api": ("The API", _api),
}


@router.get("/reference")
@router.get("/reference/{page}")
def reference_page(request: Request, me: Anyone) -> Response:
    page = request.path_params.get("page", "how-to-play")
    if page not in PAGES:
        raise NotFoundError("there is no such page in the reference")
    contents = {name: title for name, (title, _) in PAGES.items()}
    facts = PAGES[page][1](request)
    return render(request, f"reference/{page}.html", me, page=page, contents=contents, **facts)
