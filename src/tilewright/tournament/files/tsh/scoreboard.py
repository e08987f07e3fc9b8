"""Reads `tourney.js`, the feed that tsh writes for its scoreboard, without running it."""

import re
from typing import Any

from tilewright.errors import MalformedError
from tilewright.files.documents import parse_json, require_type
from tilewright.sheets.cells import try_parse_int
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.limits import check_size
from tilewright.tournament.files.tsh.perl_values import ConfigSetting
from tilewright.tournament.files.tsh.players import TshPlayer, add_tsh_players, parse_numbers
from tilewright.tournament.files.tsh.settings import TshSettings
from tilewright.tournament.validation import MAX_PLAYERS

OPENING = re.compile(r"(?:\s*+//[^\n]*+)*+\s*+(?:var\s++)?newt\s*+=")
_TEXT_OR_WORD = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|\bundefined\b')
_PAIRINGS = re.compile(r'"pairings"\s*+:\s*+\[([^][]*+)')
_MAX_OBJECTS = 5 * MAX_PLAYERS  # each player has two, and tsh adds its own terms
_WANTED = (
    "event_name",
    "event_date",
    "max_rounds",
    "prize_bands",
    "bye_spread",
    "assign_firsts",
    "track_firsts",
    "spread_cap",
    "standings_spread_cap",
    "spread_bad",
    "thai_points",
    "rating_system",
    "division_rating_system",
)


def read_scoreboard(builder: EventBuilder, text: str) -> None:
    _check_size(text)
    data = _TEXT_OR_WORD.sub(_as_json, OPENING.sub("", text, count=1).rstrip().rstrip(";"))
    if not data.endswith("}"):
        raise MalformedError("this feed has no end. Is it cut short?", line=data.count("\n") + 1)
    feed = require_type(parse_json(data), dict, "the feed")
    settings = TshSettings(builder)
    for key, value in require_type(feed.get("config", {}), dict, "config").items():
        for label, part in value.items() if isinstance(value, dict) else [("", value)]:
            if key in _WANTED and _is_plain(part):
                settings.note(ConfigSetting(key, label, part))
    settings.apply_to_event()
    divisions = require_type(feed.get("divisions"), list, "divisions")
    tables = [require_type(table, dict, "a division") for table in divisions]
    check_size(len(tables), 0)
    for table in tables:
        division = builder.add_division(str(table.get("name") or "A"))
        label = f"the players of division {division.name}"
        players = require_type(table.get("players"), list, label)
        # tsh counts its players from 1, and has nothing in the place before them.
        has_gap = players and not (isinstance(players[0], dict) and players[0].get("name"))
        players = players[1:] if has_gap else players
        check_size(len(tables), len(builder.event.players) + len(players))
        cards = [_card(require_type(player, dict, "a player")) for player in players]
        add_tsh_players(builder, division, cards)
        settings.apply_to_division(division)


def _check_size(text: str) -> None:
    """Count the players and rounds in the text, since parsing a huge feed is slow."""
    if text.count("{") > _MAX_OBJECTS:
        raise MalformedError(
            f"this feed holds more than {_MAX_OBJECTS:,} objects, which is too many for an event "
            f"of at most {MAX_PLAYERS:,} players"
        )
    rounds = 0
    for players, found in enumerate(_PAIRINGS.finditer(text), 1):
        rounds = max(rounds, found[1].count(",") + 1)
        check_size(0, players, rounds)


def _as_json(found: re.Match[str]) -> str:
    if found[0] == "undefined":
        return "null"
    spelled = {"'": "'", "x": r"\u00"}
    return re.sub(r"\\(.)", lambda escape: spelled.get(escape[1], escape[0]), found[0])


def _is_plain(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(isinstance(item, int | str) for item in items)


def _card(player: dict[str, Any]) -> TshPlayer:
    name = require_type(player.get("name"), str, "a player's name")
    rating = try_parse_int(str(player.get("rating") or 0).split(".")[0])
    if rating is None:
        raise MalformedError(f"the rating of {name} is not a number")
    etc = require_type(player.get("etc") or {}, dict, f"the fields of {name}")
    opponents = parse_numbers(_words(player.get("pairings")), "opponent")
    scores = parse_numbers(_words(player.get("scores")), "score")
    tags = {tag: words for tag, value in etc.items() if (words := _words(value))}
    return TshPlayer(name, rating, opponents, scores, tags)


def _words(value: object) -> list[str]:
    values = value if isinstance(value, list) else [] if value is None else [value]
    return ["00" if item is None else str(item) for item in values]
