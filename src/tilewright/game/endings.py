"""The end of a game: points for leftover tiles, overtime penalties, and who wins."""

from collections.abc import Sequence

from tilewright.game import events as ev
from tilewright.game.state import GameState, adjustments

ENDINGS_ON_POINTS = ("went-out", "scoreless", "agreed")  # all the others are forfeits
_MINUTE = 60_000


def end_game(
    state: GameState,
    how: ev.Ending,
    *,
    out: int | None = None,
    candidates: Sequence[int] | None = None,
    overtime: Sequence[ev.Adjusted] | None = None,
) -> list[ev.Event]:
    """Return the events that end a game: leftover tiles, overtime penalties and the result.

    `out` is the player who went out. The winner is the best of the `candidates`, who by default are
    all the players still in the game.
    """
    leftovers = _leftover_tile_adjustments(state, out) if how in ENDINGS_ON_POINTS else []
    penalties = _overtime_penalties(state) if overtime is None else overtime
    settled = state.after(*leftovers, *penalties)
    return [*leftovers, *penalties, ev.Ended(how, find_winners(settled, candidates))]


def find_winners(settled: GameState, candidates: Sequence[int] | None = None) -> tuple[int, ...]:
    """Return the candidates with the best score, after any tie-break in the rules."""

    def standing(seat: int) -> tuple[int, int]:
        if settled.rules.ties == "stand":
            return settled.scores[seat], 0
        for_racks = sum(event.points for event in racks_counted if event.seat == seat)
        return settled.scores[seat], settled.scores[seat] - for_racks

    racks_counted = adjustments(settled.sheet, "went-out", "rack-left")
    seats = candidates or settled.playing
    best = max(map(standing, seats))
    return tuple(seat for seat in seats if standing(seat) == best)


def eliminate_player(state: GameState, seat: int, how: ev.Ending) -> list[ev.Event]:
    """Put a player out of the game, which ends it if only one other player is left."""
    others = [other for other in state.playing if other != seat]
    if len(others) == 1:
        return end_game(state, how, candidates=others)
    # The player's tiles go back in the bag, unless the others have already seen it empty.
    return [ev.Held(seat, ()), ev.Left(seat)] if state.bag else [ev.Left(seat)]


def is_out_of_time(state: GameState, seat: int) -> bool:
    return state.rules._timed and -state.clocks[seat] > state.rules.overtime_limit * _MINUTE


def _leftover_tile_adjustments(state: GameState, out: int | None) -> list[ev.Adjusted]:
    tiles = state.rules.tiles
    holders = [seat for seat, rack in enumerate(state.racks) if seat != out and rack]
    deductions = [
        ev.Adjusted(seat, -tiles.value(state.racks[seat]), "rack-left", state.racks[seat])
        for seat in holders
    ]
    if out is None:
        return deductions
    left = tiles.alphabet.in_order(tile for seat in holders for tile in state.racks[seat])
    # Doubling gives the same spread as adding and deducting only when there are two players.
    if state.rules.going_out == "double" and len(state.racks) == 2:
        return [ev.Adjusted(out, 2 * tiles.value(left), "went-out", left)]
    return [ev.Adjusted(out, tiles.value(left), "went-out", left), *deductions]


def _overtime_penalties(state: GameState) -> list[ev.Adjusted]:
    """Charge for each started minute of overtime, up to the limit that loses the game."""
    rules, penalties = state.rules, []
    for seat, clock in enumerate(state.clocks):
        minutes = min(-(clock // _MINUTE), rules.overtime_limit)
        if rules.minutes and minutes * rules.overtime_penalty > 0:
            penalties.append(ev.Adjusted(seat, -minutes * rules.overtime_penalty, "overtime"))
    return penalties
