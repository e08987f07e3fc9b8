"""A director's corrections to a game: to a score, to a rack, and after an overdraw."""

from random import Random

from tilewright.errors import IllegalError
from tilewright.files.documents import check_range
from tilewright.game import events as ev
from tilewright.game.endings import ENDINGS_ON_POINTS, end_game, find_winners
from tilewright.game.events import Tiles
from tilewright.game.referee import check_in_bag, check_running
from tilewright.game.state import END_OF_GAME_REASONS, GameState, adjustments, without
from tilewright.tiles.alphabet import join_tiles


def adjust_score(state: GameState, seat: int, points: int, reason: str) -> list[ev.Event]:
    """Add points to a player's score. If the game is over, its winner is decided again."""
    check_range(points, -100_000, 100_000, "an adjustment")
    adjusted = ev.Adjusted(seat, points, "director", comment=reason)
    if not state.ended:
        return [adjusted]
    events: list[ev.Event] = [ev.Reopened(), adjusted, *_end_of_game_adjustments(state)]
    winners = find_winners(state.after(*events), _possible_winners(state, state.ended))
    return [*events, ev.Ended(state.ended.how, winners)]


def correct_rack(state: GameState, seat: int, rack: Tiles) -> list[ev.Event]:
    """Set the tiles that a player really holds. A finished game is then scored again."""
    if state.overdraw:
        check_running(state)
    if state.started.refereed and len(rack) != len(state.racks[seat]):
        raise IllegalError(f"{state.name(seat)} holds {len(state.racks[seat])} tiles")
    check_in_bag(state.after(ev.Held(seat, ())), rack)
    if not state.ended:
        _check_play_can_come_off(state.after(ev.Held(seat, rack)))
        return [ev.Held(seat, rack)]
    lines = _end_of_game_adjustments(state)
    events: list[ev.Event] = [ev.Reopened(), ev.Held(seat, rack)]
    return events + end_game(
        state.after(*events),
        state.ended.how,
        out=next((line.seat for line in lines if line.reason == "went-out"), None),
        candidates=_possible_winners(state, state.ended),
        overtime=[line for line in lines if line.reason == "overtime"],
    )


def overdraw(state: GameState, extra: int, mixed: bool, chance: Random) -> list[ev.Event]:
    """Record that the last draw took `extra` tiles too many, and choose the tiles to show.

    The opponent is shown that many and (by default) two more. They come from the whole rack if the
    new tiles were `mixed` into it, and otherwise from the new tiles alone.
    """
    check_running(state)
    if state.last_draw is None:
        raise IllegalError("nobody has just drawn tiles")
    if not 1 <= extra <= len(state.bag):
        raise IllegalError(f"{extra} more cannot have been drawn from a bag of {len(state.bag)}")
    seat, drawn = state.last_draw.seat, tuple(chance.sample(state.bag, extra))
    pool = (state.racks[seat] if mixed else state.last_draw.tiles) + drawn
    shown = chance.sample(pool, min(extra + state.rules.overdraw_spare, len(pool)))
    return [ev.Overdrew(seat, drawn, state.rules.tiles.alphabet.in_order(shown))]


def put_back(state: GameState, tiles: Tiles) -> list[ev.Event]:
    """Return to the bag the tiles that the opponent chose from those shown after an overdraw."""
    overdrew = state.overdraw
    if overdrew is None:
        raise IllegalError("no tiles have been overdrawn")
    extra = len(overdrew.tiles)
    if len(tiles) != extra or without(tiles, overdrew.shown):
        raise IllegalError(f"choose {extra} of {join_tiles(overdrew.shown)} to put back")
    return [ev.PutBack(overdrew.seat, tiles)]


def _check_play_can_come_off(state: GameState) -> None:
    """Refuse a rack correction that uses a tile needed to undo the last play on a challenge."""
    last = state.last_play
    if state.started.refereed and last and not last.ruled_on:
        undone = state.after(ev.Withdrawn(last.played.seat, 0), ev.Held(last.played.seat, ()))
        if needed := without(last.entry.rack, undone.bag):
            raise IllegalError(
                f"{state.name(last.played.seat)} gets {join_tiles(needed)} back if the last play "
                "is challenged off. Correct this rack after the next move"
            )


def _end_of_game_adjustments(state: GameState) -> list[ev.Adjusted]:
    kept = len(state.after(ev.Reopened()).sheet)
    return adjustments(state.sheet[kept:], *END_OF_GAME_REASONS)


def _possible_winners(state: GameState, ended: ev.Ended) -> tuple[int, ...]:
    """Return the seats that may win. No score can save a player who resigned or forfeited."""
    return tuple(state.playing) if ended.how in ENDINGS_ON_POINTS else ended.winners
