"""Looks for the move that proves a position's cut-off with the least work.

Any move that is good enough gives a cut-off, but every reply to it must then be searched. Here a
refutation is a move after which every reply is pruned, so that nothing is left to search.
"""

import cython
from cython import address, declare, pointer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.tilewright.kernel.endgame_board import undo_changes
from cython.cimports.tilewright.kernel.endgame_model import (
    NO_GAIN,
    REFUTATIONS,
    EndgameSearch,
    Outlook,
    Placement,
    Ply,
    Refutation,
    move_id,
)
from cython.cimports.tilewright.kernel.endgame_movegen import get_play_lists
from cython.cimports.tilewright.kernel.endgame_ordering import bring_best_forward
from cython.cimports.tilewright.kernel.endgame_plies import make_last_play, set_up_next_ply
from cython.cimports.tilewright.kernel.endgame_pruning import weigh_options
from cython.cimports.tilewright.kernel.intrinsics import highest_bit

KNOWN_TO_TRY = declare(cython.const[cython.int], 2)
WORK_OF_A_LOOK = declare(cython.const[cython.int], 50)  # in the units of `Outlook.work`
HALF_THE_WORK_BONUS = declare(cython.const[cython.int], 35)  # in units of rank


def try_known_refutations(
    search: pointer[EndgameSearch], ply: pointer[Ply], beta: cython.int
) -> cython.int:
    """Try the plays that last refuted other positions at this ply, and return a lower bound.

    This usually works, and saves listing the opponent's plays and ordering the player's own.
    """
    tried: cython.int = 0
    at: cython.int
    for at in range(REFUTATIONS):
        play = _find_play(search, ply, ply.refutations[at])
        if not play:
            continue
        outlook = _look_ahead(search, ply, play, beta)
        if not outlook.work:
            ply.best_id = move_id(play)
            remember_refutation(ply, play)
            return outlook.value
        lists, board = address(search.lists), address(search.board)
        ply.my_lists = get_play_lists(lists, board, address(ply.mine), ply.side)
        tried += 1
        if tried == KNOWN_TO_TRY:
            break
    return NO_GAIN


def rank_by_replies(
    search: pointer[EndgameSearch], ply: pointer[Ply], beta: cython.int, most: cython.int
) -> cython.int:
    """Reorder up to `most` of the first moves by the work that their replies would take.

    If one of them is a refutation, stop and return a lower bound on its value.
    """
    least_work: uint64_t = 1 << 30
    at: cython.int
    for at in range(min(ply.option_count, most)):
        if least_work <= at * WORK_OF_A_LOOK:
            break
        option = ply.options + at
        bring_best_forward(option, ply.option_count - at)
        outlook = _look_ahead(search, ply, option.play, beta)
        if not outlook.work:
            ply.best_id = move_id(option.play)
            remember_refutation(ply, option.play)
            return outlook.value
        if outlook.value < beta:
            option.upper = min(option.upper, outlook.value)
        else:
            least_work = min(least_work, outlook.work)
            option.rank += HALF_THE_WORK_BONUS * (64 - highest_bit(outlook.work))
    return NO_GAIN


def remember_refutation(ply: pointer[Ply], play: pointer[cython.const[Placement]]) -> cython.void:
    """Put a play first among a ply's refutations. A pass is not kept."""
    if not play:
        return
    at: cython.int = 0
    while at < REFUTATIONS - 1 and ply.refutations[at].signature != play.signature:
        at += 1
    while at:
        ply.refutations[at] = ply.refutations[at - 1]
        at -= 1
    ply.refutations[0] = Refutation(play.signature, play.line)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _look_ahead(
    search: pointer[EndgameSearch],
    ply: pointer[Ply],
    play: pointer[cython.const[Placement]],
    beta: cython.int,
) -> Outlook:
    """Weigh the replies that might hold a move below `beta`.

    With no work left, the value is a lower bound. A value below `beta` is an upper bound.
    """
    if not play and ply.passes_left == 1:
        value: cython.int = ply.mine.points - ply.theirs.points
        return Outlook(value, value < beta)
    search.nodes += 1
    gain: cython.int = play.gain if play else 0
    change_count: cython.int = search.board.change_count
    set_up_next_ply(search, ply, play)
    make_last_play(search, ply + 1, play)
    replies = weigh_options(search, ply + 1, gain - beta)
    undo_changes(address(search.board), change_count)
    return Outlook(gain - replies.value, replies.work)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_play(
    search: pointer[EndgameSearch], ply: pointer[Ply], wanted: Refutation
) -> pointer[cython.const[Placement]]:
    """Return a remembered play if it can be made here without going out, and otherwise null."""
    found = ply.my_lists + wanted.line
    at: uint32_t
    for at in range(found.first + found.outs, found.first + found.count):
        if search.lists.plays[at].signature == wanted.signature:
            return search.lists.plays + at
    return cython.NULL
