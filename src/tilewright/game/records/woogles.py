"""Reads Woogles' JSON: a game history, which Macondo also writes, or a game document.

Both are protocol buffers. So a key may be written as `played_tiles` or `playedTiles`, a choice as
its name or its number, and a value of 0 may be left out. A history spells its tiles as GCG does,
and a document gives their numbers in base64.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from tilewright.errors import MalformedError, quoted
from tilewright.files.documents import check_range, require_type
from tilewright.files.text import normalise_text, printable, tidy
from tilewright.game.events import Ending, Player
from tilewright.game.records.models import (
    MAX_LINES_OF_PLAY,
    Departure,
    GameRecord,
    RackLine,
    RecordedAction,
    RecordedActionKind,
    RecordedEnding,
    at_event,
)
from tilewright.game.rules import MAX_PLAYERS
from tilewright.tiles.alphabet import BLANK, join_tiles
from tilewright.tiles.catalogue import canonical_name, tile_sets
from tilewright.tiles.detection import tile_set_for_lexicon

# The values of each protobuf enum, in the order of their numbers.
_EVENTS = (
    *("TILE_PLACEMENT_MOVE", "PHONY_TILES_RETURNED", "PASS", "CHALLENGE_BONUS", "EXCHANGE"),
    *("END_RACK_PTS", "TIME_PENALTY", "END_RACK_PENALTY", "UNSUCCESSFUL_CHALLENGE_TURN_LOSS"),
    *("CHALLENGE", "TIMED_OUT", "RESIGNED"),
)
_END_REASONS = (
    *("NONE", "TIME", "STANDARD", "CONSECUTIVE_ZEROES", "RESIGNED", "ABORTED"),
    *("TRIPLE_CHALLENGE", "CANCELLED", "FORCE_FORFEIT", "ADJUDICATED"),
)
_PLAY_STATES = ("PLAYING", "WAITING_FOR_FINAL_PASS", "GAME_OVER")
_CHALLENGE_RULES = ("VOID", "SINGLE", "DOUBLE", "FIVE_POINT", "TEN_POINT", "TRIPLE")
_DIRECTIONS = ("HORIZONTAL", "VERTICAL")

# For each event that changes a score: its kind, the key of its points, and their sign.
_SCORING: dict[str, tuple[RecordedActionKind, str, int]] = {
    "TILE_PLACEMENT_MOVE": ("play", "score", 1),
    "PHONY_TILES_RETURNED": ("withdrawal", "lost_score", -1),
    "CHALLENGE_BONUS": ("challenge", "bonus", 1),
    "END_RACK_PTS": ("tiles", "end_rack_points", 1),
    "END_RACK_PENALTY": ("tiles", "lost_score", -1),
    "TIME_PENALTY": ("time", "lost_score", -1),
}
_FORFEITS: dict[str, Ending] = {
    "TIME": "out-of-time",
    "RESIGNED": "resigned",
    "FORCE_FORFEIT": "resigned",
    "TRIPLE_CHALLENGE": "challenge",
}
_WRAPPERS = ("history", "game_history", "document", "doc")
_DOCUMENT_KEYS = ("racks", "current_scores", "board", "bag", "timers", "end_reason")
_FIRST_NORWEGIAN = "AÄBCDEFGHIJKLMNOÖPQRSTUÜVWXYZÆØÅ"  # the order in version 1 of a document
_BLANK_BIT = 0x80


class _ProtobufMessage:
    """A JSON object whose keys may be in snake_case or camelCase, and may be left out."""

    def __init__(self, table: object, name: str) -> None:
        items = require_type(table, dict, name).items()
        self._values = {_normalise_key(key): value for key, value in items if value is not None}

    def has(self, key: str) -> bool:
        return _normalise_key(key) in self._values

    def get(self, key: str, default: object) -> object:
        return self._values.get(_normalise_key(key), default)

    def text(self, key: str) -> str:
        return normalise_text(require_type(self.get(key, ""), str, key))

    def number(self, key: str) -> int:
        return _parse_number(self.get(key, 0), key)

    def items(self, key: str) -> list[object]:
        return require_type(self.get(key, []), list, key)

    def choice(self, key: str, names: Sequence[str]) -> str:
        value = self.get(key, 0)
        if isinstance(value, int) and 0 <= value < len(names):
            return names[value]
        if (name := str(value).removeprefix("ChallengeRule_")) in names:
            return name
        raise MalformedError(f"{key} cannot be {quoted(value)}")


@dataclass(frozen=True)
class _TileDecoder:
    """Converts Woogles' tiles to GCG's spelling. `letters` is empty if the tiles are text."""

    letters: Sequence[str] = ()
    version: int = 2

    def tiles(self, value: object, name: str, zero: str = BLANK) -> str:
        """Spell tiles as in GCG. The number 0 is a blank on a rack, and a dot in a play."""
        text = require_type(value, str, name)
        check_range(len(text), 0, 200, f"the length of {name}")
        if not self.letters:
            return tidy(normalise_text(text))
        try:
            numbers = base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
            return join_tiles(self._tile(number) if number else zero for number in numbers)
        except (ValueError, IndexError):
            raise MalformedError(f"{name} is {quoted(text)}, which is no list of tiles") from None

    def _tile(self, number: int) -> str:
        if number <= _BLANK_BIT:
            return self.letters[number - 1]
        letter = 256 - number if self.version == 1 else number - _BLANK_BIT
        return self.letters[letter - 1].lower()


def is_woogles_game(table: object) -> bool:
    if not isinstance(table, dict):
        return False
    game = _unwrap(table)
    players = game.get("players", None)
    if not isinstance(players, list) or not any(map(game.has, ("events", "lexicon", "uid"))):
        return False
    return any(isinstance(x, dict) and _ProtobufMessage(x, "").has("nickname") for x in players)


def read_woogles(table: object) -> GameRecord:
    game = _unwrap(table)
    is_document = any(map(game.has, _DOCUMENT_KEYS))
    record = GameRecord(_players(game), _settings(game), place="event")
    if game.text("starting_cgp").partition(" ")[0].strip("0123456789/"):
        raise MalformedError("this game starts from a position, and not from an empty board")
    decoder = _document_decoder(game) if is_document else _TileDecoder()
    events = game.items("events")
    if len(events) > MAX_LINES_OF_PLAY:
        raise MalformedError(f"a game may have at most {MAX_LINES_OF_PLAY:,} lines of play")
    for number, event in enumerate(events, 1):
        with at_event(number):
            _add_event(record, number, _ProtobufMessage(event, "an event"), decoder)
    scores_key = "current_scores" if is_document else "final_scores"
    record.final_scores = [_parse_number(score, scores_key) for score in game.items(scores_key)]
    if not any(action.kind == "tiles" for action in record.actions):
        racks_key = "racks" if is_document else "last_known_racks"
        for seat, rack in zip(record.players, game.items(racks_key), strict=False):
            if tiles := decoder.tiles(rack, racks_key):
                record.lines.append(RackLine(len(events), seat, tiles))
        if game.choice("play_state", _PLAY_STATES) == "GAME_OVER":
            record.lines.append(_ending(game, record, len(events)))
    return record


def _unwrap(table: object) -> _ProtobufMessage:
    game = _ProtobufMessage(table, "a game")
    inner = [item for key in _WRAPPERS if isinstance(item := game.get(key, None), dict)]
    return _ProtobufMessage(inner[0], "a game") if inner else game


def _players(game: _ProtobufMessage) -> dict[int, Player]:
    check_range(len(game.items("players")), 2, MAX_PLAYERS, "the number of players")
    players: dict[int, Player] = {}
    for seat, item in enumerate(game.items("players")):
        player = _ProtobufMessage(item, "a player")
        nickname = "_".join(tidy(player.text("nickname")).split()) or f"Player_{seat + 1}"
        name = tidy(player.text("real_name")) or tidy(player.text("nickname")) or nickname
        while any(nickname == other.nickname for other in players.values()):
            nickname += str(seat + 1)
        players[seat] = Player(nickname, name)
    return players


def _settings(game: _ProtobufMessage) -> dict[str, str]:
    uid = game.text("uid")
    settings = {
        "title": game.text("title"),
        "description": game.text("description"),
        "id": f"{game.text('id_auth') or 'io.woogles'} {uid}" if uid else "",
        "lexicon": game.text("lexicon"),
        "game-type": game.text("variant"),
        "board-layout": game.text("board_layout"),
        "tile-distribution": game.text("letter_distribution"),
    }
    return {key: tidy(value) for key, value in settings.items() if value}


def _document_decoder(game: _ProtobufMessage) -> _TileDecoder:
    implied = tile_set_for_lexicon(game.text("lexicon"))
    usual = implied.name if implied else "english"
    name = canonical_name(game.text("letter_distribution") or usual)
    if name not in tile_sets():
        raise MalformedError(f"the numbers of the {quoted(name)} tiles are not known")
    if name == "norwegian" and game.number("version") == 1:
        return _TileDecoder(_FIRST_NORWEGIAN, 1)
    # Woogles numbers the letters of each of its sets in the order that Tilewright lists them.
    return _TileDecoder(tile_sets()[name].alphabet.letters, game.number("version"))


def _add_event(
    record: GameRecord, number: int, event: _ProtobufMessage, decoder: _TileDecoder
) -> None:
    kind, seat = event.choice("type", _EVENTS), _seat(record, event)
    note = "\n".join(map(printable, event.text("note").strip().split("\n")))
    if kind in ("TIMED_OUT", "RESIGNED") and len(record.players) > 2:
        record.lines.append(Departure(number, seat))
    if kind in ("CHALLENGE", "TIMED_OUT", "RESIGNED"):
        if note:
            actions = record.actions
            (actions[-1].notes if actions else record.opening_notes).append(note)
        return
    action = RecordedAction(number, record.players[seat].nickname, "pass")
    action.notes = [note] if note else []
    action.rack = decoder.tiles(event.get("rack", ""), "rack")
    action.total = event.number("cumulative") if event.has("cumulative") else None
    action.lost_turn = kind == "UNSUCCESSFUL_CHALLENGE_TURN_LOSS"
    if kind in _SCORING:
        action.kind, key, sign = _SCORING[kind]
        action.score, action.negative = sign * event.number(key), sign < 0
    if action.kind == "play":
        action.square = tidy(event.text("position")) or _square(event)
        action.tiles = decoder.tiles(event.get("played_tiles", ""), "played_tiles", ".")
        if not action.tiles:
            raise MalformedError("this play has no played_tiles")
    elif action.kind == "tiles":
        action.rack, action.tiles = "", action.rack
    elif kind == "EXCHANGE":
        exchanged = decoder.tiles(event.get("exchanged", ""), "exchanged")
        action.kind = "exchange"
        action.tiles = exchanged or str(event.number("num_tiles_from_rack"))
    if kind == "END_RACK_PTS":
        _drop_closing_pass(record, action)
    record.lines.append(action)


def _drop_closing_pass(record: GameRecord, out: RecordedAction) -> None:
    """Remove the pass with which a Woogles player accepts the last play. It is not a turn."""
    last = record.lines[-1] if record.lines else None
    if isinstance(last, RecordedAction) and last.kind == "pass" and last.nickname != out.nickname:
        out.notes[:0] = last.notes
        record.lines.pop()


def _seat(record: GameRecord, event: _ProtobufMessage) -> int:
    """Return the seat of an event's player. Old histories give a name, and new ones a number."""
    nickname, index = "_".join(tidy(event.text("nickname")).split()), event.number("player_index")
    if nickname and not index:
        for seat, player in record.players.items():
            if player.nickname == nickname:
                return seat
        raise MalformedError(f"{quoted(nickname)} is not one of the players")
    check_range(index, 0, len(record.players) - 1, "player_index")
    return index


def _square(event: _ProtobufMessage) -> str:
    check_range(event.number("column"), 0, 25, "column")
    row, column = event.number("row") + 1, chr(ord("A") + event.number("column"))
    is_down = event.choice("direction", _DIRECTIONS) == "VERTICAL"
    return f"{column}{row}" if is_down else f"{row}{column}"


def _ending(game: _ProtobufMessage, record: GameRecord, number: int) -> RecordedEnding:
    """Work out how a game ended if no leftover tiles were scored. Histories omit the reason."""
    winner, reason = game.number("winner"), game.choice("end_reason", _END_REASONS)
    check_range(winner, -1, len(record.players) - 1, "winner")
    if reason == "NONE":
        last = record.actions[-1] if record.actions else None
        if last and last.kind == "time":
            reason = "TIME"
        elif last and game.choice("challenge_rule", _CHALLENGE_RULES) == "TRIPLE":
            reason = "TRIPLE_CHALLENGE"
        else:
            reason = "RESIGNED"
    if winner < 0 or reason not in _FORFEITS:
        is_awarded = winner >= 0 and reason == "ADJUDICATED"
        return RecordedEnding(number, "agreed", [winner] if is_awarded else [])
    return RecordedEnding(number, _FORFEITS[reason], [winner])


def _normalise_key(key: str) -> str:
    return key.replace("_", "").lower()


def _parse_number(value: object, name: str) -> int:
    if isinstance(value, str) and len(value) < 10 and value.removeprefix("-").isdecimal():
        return int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    number = require_type(value, int, name)
    check_range(number, -(10**9), 10**9, name)
    return number
