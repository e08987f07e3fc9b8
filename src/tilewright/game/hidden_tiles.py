"""Takes out of a recorded game whatever a spectator beside the board could not see."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.game import events as ev


def without_hidden_tiles(events: Iterable[ev.Event]) -> list[ev.Event]:
    """Return a record's events without its racks, its exchanged tiles and its notes.

    The record stops before any count of a player's own leftover tiles, which would show their rack.
    """
    public: list[ev.Event] = []
    for event in events:
        if isinstance(event, ev.Adjusted) and event.reason == "rack-left":
            break
        if isinstance(event, ev.Exchanged):
            public.append(replace(event, tiles=()))
        elif isinstance(event, ev.Played | ev.Passed | ev.Withdrawn | ev.Adjusted | ev.Totalled):
            public.append(event)
    return public
