"""Skips endgame moves that provably cannot be best.

If the opponent can go out after a move, the move is worth at most its own gain less the gain of
going out. A play's gain is its score plus twice the points of its tiles.
"""

import cython
from cython import address, declare, pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.tilewright.kernel.endgame_board import mark_zone
from cython.cimports.tilewright.kernel.endgame_model import (
    MAX_THREATS,
    NO_GAIN,
    EndgameSearch,
    Placement,
    Ply,
)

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
                upper = play.gain - _unblocked_threat(search, address(threats), play)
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
    search: pointer[EndgameSearch], threats: pointer[Threats], play: pointer[Placement]
) -> cython.int:
    at: cython.int
    for at in range(1, threats.count):
        if at == threats.marked:
            mark_zone(address(search.board), threats.plays[at], threats.zones[at])
            threats.marked += 1
        if not threats.zones[at][play.line] & play.squares:
            return threats.plays[at].gain
    return NO_GAIN
