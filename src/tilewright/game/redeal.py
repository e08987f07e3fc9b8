"""Replaces the hidden tiles of a game in progress, so that a backup reveals no racks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from tilewright.game import events as ev
from tilewright.game.state import GameState, initial_state, without


def redeal_hidden_tiles(
    state: GameState, events: Sequence[ev.Event], seats: Collection[int], chance: Random
) -> list[list[ev.Event]]:
    """Hide the racks of `seats`. Return a list of replacement events for each of the `events`.

    `state` is the game after all its events. The earlier racks of those seats become unknown, as in
    a record that lacks them. Their present racks are drawn from the tiles that the other seats
    cannot see, and keep any tiles that a withdrawn play has shown.
    """
    start = _start_of_new_racks(state, events)
    before = initial_state(state.started).after(*events[:start])
    shown = {seat: before.exposed.get(seat, ()) for seat in seats if before.racks[seat]}
    draws = [event for event in events[start:] if isinstance(event, ev.Drew)]
    seen = [tile for event in draws if event.seat not in seats for tile in event.tiles]
    seen += (tile for tiles in shown.values() for tile in tiles)
    bag = list(without(before.after(*(ev.Held(seat, ()) for seat in seats)).bag, seen))
    chance.shuffle(bag)

    def draw(count: int) -> ev.Tiles:
        return tuple(bag.pop() for _ in range(count))

    replaced = [[_conceal(event, seats)] for event in events[:start]]
    replaced[-1] += (
        ev.Held(seat, tiles + draw(len(before.racks[seat]) - len(tiles)))
        for seat, tiles in shown.items()
    )
    for event in events[start:]:
        if isinstance(event, ev.Drew) and event.seat in seats:
            replaced.append([replace(event, tiles=draw(len(event.tiles)))])
        else:
            replaced.append([event])
    return replaced


def _start_of_new_racks(state: GameState, events: Sequence[ev.Event]) -> int:
    """Return the index of the event from which the new racks apply.

    It is after the last turn, so that no turn shows a rack that was never held. If the last play
    can still be challenged off, it is before that play's draw, which would go back in the bag.
    """
    last = state.last_play.played if state.last_play else None
    start = next((at + 1 for at, event in enumerate(events) if event is last), len(events))
    while start < len(events) and isinstance(events[start], ev.Held):  # an earlier redeal
        start += 1
    return start


def _conceal(event: ev.Event, seats: Collection[int]) -> ev.Event:
    if isinstance(event, ev.Drew | ev.Exchanged | ev.Held) and event.seat in seats:
        return replace(event, tiles=())
    return event
