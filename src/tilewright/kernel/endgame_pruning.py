"""Skips endgame moves that provably cannot be best.

If the opponent can go out after a move, the move is worth at most its own gain less the gain of
going out. A play's gain is its score plus twice the points of its tiles. A play that leaves one or
two tiles is also bounded by what those could gain.
"""

import cython
from cython import address, cast, declare, pointer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.tilewright.kernel.endgame_board import mark_zone
from cython.cimports.tilewright.kernel.endgame_last_tiles import LastTiles, bound_last_tiles
from cython.cimports.tilewright.kernel.endgame_model import (
    MAX_THREATS,
    NO_GAIN,
    EndgameSearch,
    Outlook,
    Placement,
    Ply,
)
from cython.cimports.tilewright.kernel.endgame_movegen import (
    complete_play_list,
    get_play_bounds,
    get_play_lists,
)

# With fewer tiles than this, counting a blank twice, a line is listed as quickly as it is bounded.
MIN_TILES_TO_BOUND = declare(cython.const[cython.int], 4)
MAX_LAST_TILES = declare(cython.const[cython.int], 2)

# The opponent's best plays that go out. Their zones are marked only as they are needed.
Threats = cython.struct(
    plays=pointer[cython.const[Placement]][32],
    zones=uint32_t[52][32],
    count=cython.int,
    marked=cython.int,
)


def list_options(
    search: pointer[EndgameSearch], ply: pointer[Ply], alpha: cython.int
) -> cython.int:
    """Fill `ply.options` with the moves that may beat `alpha`, except plays that go out.

    Return an upper bound on the value of the moves that were pruned.
    """
    threats = declare(Threats)
    _gather_threats(search, ply, address(threats))
    return _list_options(search, ply, address(threats), alpha, MAX_LAST_TILES)


def weigh_options(search: pointer[EndgameSearch], ply: pointer[Ply], alpha: cython.int) -> Outlook:
    """Estimate the work of searching the moves that may beat `alpha`, listing as few as possible.

    If there are none, the value is an upper bound. A value above `alpha` is that of going out.
    """
    lists, board = address(search.lists), address(search.board)
    ply.their_lists = get_play_lists(lists, board, address(ply.theirs), 1 - ply.side)
    threats = declare(Threats)
    _gather_threats(search, ply, address(threats))
    if not threats.count and ply.mine.size > MAX_LAST_TILES + 1:  # little would be pruned
        return Outlook(NO_GAIN, 16 * _work_for(ply.mine.size))
    if threats.count and ply.mine.size + (ply.mine.tiles[0] == 0) >= MIN_TILES_TO_BOUND:
        ply.my_lists = get_play_bounds(lists, board, address(ply.mine), ply.side)
    else:
        ply.my_lists = get_play_lists(lists, board, address(ply.mine), ply.side)
    best: cython.int = NO_GAIN
    last_tiles: cython.int = MAX_LAST_TILES
    line: cython.int
    for line in range(board.line_count):
        found = ply.my_lists + line
        if found.unlisted:
            upper: cython.int = found.best_out
            if found.best_other > NO_GAIN:
                threat = _unblocked_threat(search, address(threats), line, ~cast(uint32_t, 0))
                upper = max(upper, found.best_other - threat)
            if upper <= alpha:
                best, last_tiles = max(best, upper), 0
                continue
            complete_play_list(lists, board, address(ply.mine), ply.side, line)
        if found.best_out > alpha:
            return Outlook(found.best_out, 1)
        best = max(best, found.best_out)
    best = max(best, _list_options(search, ply, address(threats), alpha, last_tiles))
    work: uint64_t = 0
    at: cython.int
    for at in range(ply.option_count):
        play = ply.options[at].play
        work += _work_for(ply.mine.size - (play.size if play else 0))
    return Outlook(best, work)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _work_for(tiles: cython.int) -> uint64_t:
    """Estimate the work of searching a move that keeps this many tiles."""
    return 1 << 2 * tiles


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_options(
    search: pointer[EndgameSearch],
    ply: pointer[Ply],
    threats: pointer[Threats],
    alpha: cython.int,
    last_tiles: cython.int,
) -> cython.int:
    """Do the work of `list_options`, also bounding leaves of up to `last_tiles` tiles."""
    known = declare(LastTiles)
    known.is_ready = False
    worst_threat: cython.int = threats.plays[0].gain if threats.count else NO_GAIN
    option = ply.options
    dismissed: cython.int = NO_GAIN
    line: cython.int
    at: uint32_t
    for line in range(search.board.line_count):
        found = ply.my_lists + line
        if found.count == found.outs:
            continue
        upper: cython.int = found.best_other - worst_threat
        if upper <= alpha and not threats.zones[0][line]:
            dismissed = max(dismissed, upper)
            continue
        if option + found.count >= search.options_end:
            search.lists.full = True
            break
        for at in range(found.first + found.outs, found.first + found.count):
            play = search.lists.plays + at
            upper = play.gain - worst_threat
            if threats.count and threats.zones[0][line] & play.squares:
                upper = play.gain - _unblocked_threat(search, threats, line, play.squares)
            if upper > alpha > play.gain and ply.mine.size - play.size <= last_tiles:
                rest = bound_last_tiles(search, ply, address(known), play, alpha - play.gain)
                upper = min(upper, play.gain + rest)
            if upper > alpha:
                option.play, option.upper = play, upper
                option += 1
            else:
                dismissed = max(dismissed, upper)
    upper = -worst_threat if ply.passes_left > 1 else ply.mine.points - ply.theirs.points
    if upper > alpha:
        option.play, option.upper = cython.NULL, upper
        option += 1
    else:
        dismissed = max(dismissed, upper)
    ply.option_count = option - ply.options
    return dismissed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather_threats(
    search: pointer[EndgameSearch], ply: pointer[Ply], threats: pointer[Threats]
) -> cython.void:
    count: cython.int = 0
    line: cython.int
    at: uint32_t
    for line in range(search.board.line_count):
        found = ply.their_lists + line
        for at in range(found.first, found.first + found.outs):
            play = search.lists.plays + at
            if count == MAX_THREATS and play.gain <= threats.plays[count - 1].gain:
                continue
            count = min(count + 1, MAX_THREATS)
            place: cython.int = count - 1
            while place and threats.plays[place - 1].gain < play.gain:
                threats.plays[place] = threats.plays[place - 1]
                place -= 1
            threats.plays[place] = play
    threats.count, threats.marked = count, 1
    if count:
        mark_zone(address(search.board), threats.plays[0], threats.zones[0])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unblocked_threat(
    search: pointer[EndgameSearch], threats: pointer[Threats], line: cython.int, squares: uint32_t
) -> cython.int:
    """Return the gain of the best way out that tiles on these squares of a line cannot block."""
    at: cython.int
    for at in range(threats.count):
        if at == threats.marked:
            mark_zone(address(search.board), threats.plays[at], threats.zones[at])
            threats.marked += 1
        if not threats.zones[at][line] & squares:
            return threats.plays[at].gain
    return NO_GAIN
