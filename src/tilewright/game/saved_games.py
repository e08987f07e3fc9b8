"""Reads and writes saved games: JSON with one event on each line. See docs/formats.md."""

import json
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, get_args

from tilewright.errors import IllegalError, InputError, MalformedError, quoted
from tilewright.files.documents import check_keys, check_range, require_list, require_type
from tilewright.game import events as ev
from tilewright.game.moves import Play, parse_move
from tilewright.game.rules import MAX_PLAYERS, Rules
from tilewright.game.state import MAX_EVENTS, GameState, initial_state
from tilewright.tiles.alphabet import join_tiles

FORMAT = "tilewright-game"
VERSION = 1
_KINDS: dict[str, type[ev.Event]] = {kind.__name__.lower(): kind for kind in get_args(ev.Event)}


def header_to_dict(started: ev.Started) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "players": [vars(player) for player in started.players],
        "lexicon": started.lexicon,
        "digest": started.digest,
        "refereed": started.refereed,
        "details": dict(started.details),
        "rules": started.rules._to_dict(),
    }


def format_saved_game(started: ev.Started, events: Sequence[ev.Event]) -> bytes:
    head = header_to_dict(started)
    parts = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    lines = ",\n  ".join(json.dumps(event_to_dict(event)) for event in events)
    return ("{" + ",\n ".join([*parts, f'"events": [\n  {lines}\n]']) + "}\n").encode()


def game_from_dict(table: dict[str, Any]) -> tuple[GameState, list[ev.Event]]:
    if table.get("format") != FORMAT:
        raise MalformedError("this JSON is not a game saved by Tilewright")
    if require_type(table.get("version"), int, "version") != VERSION:
        raise MalformedError("this game was saved by a later version of Tilewright")
    started = _header_from_dict(table)
    listed = require_type(table.get("events"), list, "events")
    check_range(len(listed), 0, MAX_EVENTS, "the number of events")
    return apply_saved_events(initial_state(started), listed)


def apply_saved_events(
    state: GameState, listed: Sequence[object]
) -> tuple[GameState, list[ev.Event]]:
    """Parse and check saved events. Return the state after them, and the events."""
    events = []
    for number, item in enumerate(listed, 1):
        try:
            events.append(_event_from_dict(require_type(item, dict, "an event"), state))
            state = state.after(events[-1])
        except InputError as error:
            raise type(error)(f"event {number} is damaged: {error.cause}") from None
    if state.started.refereed:
        _check_tiles(state)
    return state, events


def _header_from_dict(table: dict[str, Any]) -> ev.Started:
    players = tuple(
        ev.Player(*(_parse_text(player.get(key), key) for key in ("nickname", "name", "robot")))
        for player in require_list(table.get("players"), dict, "players")
    )
    check_range(len(players), 2, MAX_PLAYERS, "the number of players")
    details = require_type(table.get("details"), dict, "details")
    return ev.Started(
        players,
        Rules()._with_settings(require_type(table.get("rules"), dict, "rules")),
        _parse_text(table.get("lexicon"), "lexicon"),
        _parse_text(table.get("digest"), "digest"),
        require_type(table.get("refereed"), bool, "refereed"),
        tuple((key, _parse_text(value, key)) for key, value in details.items()),
    )


def event_to_dict(event: ev.Event) -> dict[str, Any]:
    table: dict[str, Any] = {"event": type(event).__name__.lower()}
    for name, value in vars(event).items():
        is_tiles = name in ("tiles", "shown")
        table[name] = join_tiles(value) if is_tiles else str(value) if name == "play" else value
    return table


def _event_from_dict(table: dict[str, Any], state: GameState) -> ev.Event:
    kind = _KINDS.get(require_type(table.get("event"), str, "event"))
    if kind is None:
        raise MalformedError(f"{quoted(table['event'])} is not a kind of event")
    check_keys(table, ["event", *(field.name for field in fields(kind))])
    return kind(*(_parse_field(f.name, f.type, table.get(f.name), state) for f in fields(kind)))


def _parse_field(name: str, kind: object, value: object, state: GameState) -> Any:  # noqa: ANN401
    alphabet = state.rules.tiles.alphabet
    if name in ("tiles", "shown"):
        tiles = alphabet.split_rack(require_type(value, str, name))
        check_range(len(tiles), 0, state.rules.tiles.size, "the number of tiles")
        return tiles
    if name == "play":
        play = parse_move(require_type(value, str, name), alphabet)
        if not isinstance(play, Play):
            raise MalformedError(f"{quoted(value)} is not a play")
        return state.board._normalise(play)
    if name == "words":
        return require_list(value, str, name)
    if name in ("seat", "winners"):
        seats = require_list([value] if name == "seat" else value, int, name)
        for seat in seats:
            check_range(seat, 0, len(state.racks) - 1, name)
        return seats[0] if name == "seat" else seats
    if kind is int:
        check_range(require_type(value, int, name), -(10**15), 10**15, name)
        return value
    if kind is bool:
        return require_type(value, bool, name)
    if kind is not str and value not in get_args(kind):
        raise MalformedError(f"{name} cannot be {quoted(value)}")
    return _parse_text(value, name)


def _parse_text(value: object, name: str) -> str:
    return require_type(value, str, name).encode(errors="replace").decode()


def _check_tiles(state: GameState) -> None:
    if state.overdraw:
        state = state.after(ev.PutBack(state.overdraw.seat, state.overdraw.tiles))
    state.position(open_racks=True).check()
    all_have_tiles = all(state.racks[seat] for seat in state.playing)
    if not state.ended and state.went_out is None and not all_have_tiles:
        raise IllegalError("a player has no tiles, yet has not gone out")
