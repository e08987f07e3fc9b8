"""Finds an event's divisions, players and games, by id or from what was typed."""

import re

from tilewright.errors import AmbiguousError, NotFoundError, quoted, unknown_name
from tilewright.names import NameIndex, name_key
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame, EventPlayer
from tilewright.tournament.stage import number_prefix
from tilewright.wording import join_names


def find_division(event: Event, name: str | None) -> Division:
    """Find a division by name. The name may be left out if there is only one."""
    divisions = event.all_divisions()
    names = [division.name for division in divisions]
    if name is None and len(divisions) > 1:
        raise AmbiguousError(f"say which division: there are {join_names(names, 10)}")
    for division in divisions:
        if name is None or name_key(division.name) == name_key(name):
            return division
    raise unknown_name("division", name or "", names)


def get_division(event: Event, id: int) -> Division:
    if id not in event.divisions:
        raise NotFoundError("there is no such division in this event")
    return event.divisions[id]


def get_player(event: Event, id: int) -> EventPlayer:
    if id not in event.players:
        raise NotFoundError("there is no such player in this event")
    return event.players[id]


def find_player(event: Event, typed: str, division: Division | None = None) -> EventPlayer:
    """Find a player by number (3, or B3 as on a slip), by name, or by the starts of its words."""
    field = event.field(division) if division else list(event.players.values())
    number = typed.strip().removeprefix("#")
    if number.isdecimal() and len(number) < 9:
        field = event.field(division or find_division(event, None))
        if not 1 <= int(number) <= len(field):
            raise NotFoundError(f"there is no player {number}, of {len(field)}")
        return field[int(number) - 1]
    if exact := [player for player in field if name_key(player.name) == name_key(typed)]:
        return exact[0]
    if slip := re.fullmatch(r"([A-Z]{1,2})(\d{1,8})", number.upper()):
        for home in event.all_divisions():
            if number_prefix(event, home) == slip[1]:
                return find_player(event, slip[2], home)
    return only_player(typed, NameIndex((x, x.name) for x in field).search(typed), field)


def only_player(typed: str, found: list[EventPlayer], field: list[EventPlayer]) -> EventPlayer:
    """Return the one player who was found for a name, or refuse if there are several or none."""
    if len(found) > 1:
        names = join_names([player.name for player in found], 4, "or")
        raise AmbiguousError(f"{quoted(typed)} could be {names}")
    if not found:
        raise unknown_name("player", typed, [player.name for player in field], "")
    return found[0]


def get_game(event: Event, round: int, player: EventPlayer) -> EventGame:
    if player.id not in event.seats(round):
        raise NotFoundError(f"{player.name} has not been paired in round {round}")
    return event.seats(round)[player.id]
