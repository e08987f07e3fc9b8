"""Picks the moves that are worth searching, by a sound bound: if a move leaves the opponent a
play that goes out, it is worth at most its own gain less that play's."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.tilewright.kernel.endgame_board import mark_zone
from cython.cimports.tilewright.kernel.endgame_model import (
    MOST_THREATS,
    NEVER,
    Placement,
    Ply,
    Search,
)

# The opponent's best plays that go out. Their zones are marked only as they are needed.
Threats = cython.struct(
    plays=pointer[cython.const[Placement]][32],
    zones=uint32_t[52][32],
    count=cython.int,
    marked=cython.int,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def list_options(search: pointer[Search], ply: pointer[Ply], alpha: cython.int) -> cython.int:
    """List the pass and the plays that stay in, if they might beat `alpha`. Return the most
    that any of the others is worth."""
    threats = cython.declare(Threats)
    _gather_threats(search, ply, cython.address(threats))
    worst_threat: cython.int = threats.plays[0].gain if threats.count else NEVER
    option = ply.options
    dismissed: cython.int = NEVER
    lane: cython.int
    at: uint32_t
    for lane in range(search.board.lane_count):
        found = ply.my_lists + lane
        if found.count == found.outs:
            continue
        most: cython.int = found.best_other - worst_threat
        if most <= alpha and not threats.zones[0][lane]:
            dismissed = max(dismissed, most)
            continue
        if option + found.count >= search.options_end:
            search.lists.full = True
            break
        for at in range(found.first + found.outs, found.first + found.count):
            play = search.lists.plays + at
            most = play.gain - worst_threat
            if threats.count and threats.zones[0][lane] & play.squares:
                most = play.gain - _unblocked_threat(search, cython.address(threats), play)
            if most > alpha:
                option.play, option.most = play, most
                option += 1
            else:
                dismissed = max(dismissed, most)
    most = -worst_threat if ply.passes_left > 1 else ply.mine.points - ply.theirs.points
    if most > alpha:
        option.play, option.most = cython.NULL, most
        option += 1
    else:
        dismissed = max(dismissed, most)
    ply.option_count = option - ply.options
    return dismissed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather_threats(
    search: pointer[Search], ply: pointer[Ply], threats: pointer[Threats]
) -> cython.void:
    count: cython.int = 0
    lane: cython.int
    at: uint32_t
    for lane in range(search.board.lane_count):
        found = ply.their_lists + lane
        for at in range(found.first, found.first + found.outs):
            play = search.lists.plays + at
            if count == MOST_THREATS and play.gain <= threats.plays[count - 1].gain:
                continue
            count = min(count + 1, MOST_THREATS)
            place: cython.int = count - 1
            while place and threats.plays[place - 1].gain < play.gain:
                threats.plays[place] = threats.plays[place - 1]
                place -= 1
            threats.plays[place] = play
    threats.count, threats.marked = count, 1
    if count:
        mark_zone(cython.address(search.board), threats.plays[0], threats.zones[0])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unblocked_threat(
    search: pointer[Search], threats: pointer[Threats], play: pointer[Placement]
) -> cython.int:
    at: cython.int
    for at in range(1, threats.count):
        if at == threats.marked:
            mark_zone(cython.address(search.board), threats.plays[at], threats.zones[at])
            threats.marked += 1
        if not threats.zones[at][play.lane] & play.squares:
            return threats.plays[at].gain
    return NEVER
