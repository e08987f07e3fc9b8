"""Finds the pairing that a live board's address names: a game, or a board in every round."""

import re
from collections.abc import Iterable

from tilewright.errors import NotFoundError
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventGame

PAIRING_ID = re.compile(r"([0-9]{1,9})-([0-9]{1,9})-[0-9]{1,9}")
_BOARD_NUMBER = re.compile(r"[1-9][0-9]{0,8}")


def pairing_id(game: EventGame) -> str:
    """Return an id that outlasts a change of starter or board, and an unpairing that is undone."""
    return "-".join(map(str, (game.round, *sorted(game.players))))


def find_pairing(event: Event, id: str) -> EventGame | None:
    found = PAIRING_ID.fullmatch(id)
    game = event.seats(int(found[1])).get(int(found[2])) if found else None
    return game if game and pairing_id(game) == id else None


def get_pairing(event: Event, id: str) -> EventGame:
    if game := find_pairing(event, id):
        return game
    raise NotFoundError("this game is not among the event's pairings, or is no longer")


def resolve_address(event: Event, address: str, started: Iterable[str]) -> EventGame:
    """Return the game that an address names, given the ids of the games that have been entered.

    A board's number names the latest game that was entered at that board, or else its next game.
    """
    if not _BOARD_NUMBER.fullmatch(address):
        return get_pairing(event, address)
    entered = filter(None, (find_pairing(event, id) for id in started))
    if here := [game for game in entered if game.board == int(address)]:
        return max(here, key=lambda game: game.round)
    if coming := [game for game in current_games(event) if game.board == int(address)]:
        return coming[0]
    raise NotFoundError(f"no game has been paired at board {address} yet")


def current_games(event: Event) -> list[EventGame]:
    """List the games of each division's round in play, and then those of the round after it."""
    return [
        game
        for ahead in (0, 1)
        for division in event.all_divisions()
        for game in event.games(division, stage.displayed_round(event, division) + ahead)
        if game.kind == "game"
    ]
