"""Reads `tourney.js`, the feed that tsh writes for its scoreboard. It is data, and is not run."""

import re
from typing import Any

from tilewright.errors import MalformedError
from tilewright.files.fields import parse_json, typed
from tilewright.sheets.cells import maybe_whole
from tilewright.tournament.files.cards import Card, numbers, put_cards
from tilewright.tournament.files.literals import Setting
from tilewright.tournament.files.reading import Reading
from tilewright.tournament.files.tsh_settings import TshSettings

OPENING = re.compile(r"\s*+(?:var\s++)?newt\s*+=")
_TEXT_OR_WORD = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|\bundefined\b')
_WANTED = ("event_name", "event_date", "max_rounds", "rating_system", "prize_bands", "bye_spread")


def read_scoreboard(reading: Reading, text: str) -> None:
    data = _TEXT_OR_WORD.sub(_as_json, OPENING.sub("", text, count=1).rstrip().rstrip(";"))
    feed = typed(parse_json(data), dict, "the feed")
    settings = TshSettings(reading)
    for key, value in typed(feed.get("config", {}), dict, "config").items():
        if key in _WANTED or key.endswith("spread_cap"):
            for division, one in value.items() if isinstance(value, dict) else [("", value)]:
                if _is_plain(one):
                    settings.note(Setting(key, division, one))
    settings.apply_to_event()
    for found in typed(feed.get("divisions"), list, "divisions"):
        table = typed(found, dict, "a division")
        division = reading.add_division(str(table.get("name") or "A"))
        players = typed(table.get("players"), list, f"the players of division {division.name}")
        put_cards(reading, division, [_card(typed(one, dict, "a player")) for one in players[1:]])
        settings.apply_to_division(division)


def _as_json(found: re.Match[str]) -> str:
    if found[0] == "undefined":
        return "null"
    spelled = {"'": "'", "x": r"\u00"}
    return re.sub(r"\\(.)", lambda escape: spelled.get(escape[1], escape[0]), found[0])


def _is_plain(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(isinstance(one, int | str) for one in items)


def _card(player: dict[str, Any]) -> Card:
    name = typed(player.get("name"), str, "a player's name")
    rating = maybe_whole(str(player.get("rating") or 0).split(".")[0])
    if rating is None:
        raise MalformedError(f"the rating of {name} is not a number")
    tags = typed(player.get("etc") or {}, dict, f"the fields of {name}")
    return Card(
        name,
        rating,
        numbers(_words(player.get("pairings")), "opponent"),
        numbers(_words(player.get("scores")), "score"),
        {tag: words for tag, value in tags.items() if (words := _words(value))},
    )


def _words(value: object) -> list[str]:
    values = value if isinstance(value, list) else [] if value is None else [value]
    return ["00" if one is None else str(one) for one in values]
