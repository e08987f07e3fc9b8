"""Steps from one position of an endgame search to the next."""

import cython
from cython import address, cast, declare, pointer
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tilewright.kernel.endgame_board import make_play
from cython.cimports.tilewright.kernel.endgame_model import (
    EndgameRack,
    EndgameSearch,
    Placement,
    Ply,
)
from cython.cimports.tilewright.kernel.rng import mix_bits


def describe_rack(search: pointer[EndgameSearch], rack: pointer[EndgameRack]) -> cython.void:
    """Fill in a rack's points, playable letters and hash from its tiles."""
    packed: uint64_t = 1
    rack.points = rack.letters = 0
    at: cython.int
    for at in range(rack.size):
        packed = packed << 8 | rack.tiles[at]
        rack.points += search.board.equipment.points[rack.tiles[at]]
        rack.letters |= cast(uint64_t, 1) << rack.tiles[at]
    if rack.letters & 1:
        rack.letters = ~cast(uint64_t, 1)
    rack.hash = mix_bits(packed)


def set_up_next_ply(
    search: pointer[EndgameSearch], ply: pointer[Ply], play: pointer[cython.const[Placement]]
) -> cython.void:
    """Set up the racks, the hash and the count of passes for the position after a move.

    The passes needed to end the game are counted only up to two. More would change no value, since
    a player who passes when the other would pass back may as well end the game there.
    """
    after = ply + 1
    after.mine, after.side = ply.theirs, 1 - ply.side
    after.options = ply.options + ply.option_count
    if not play:
        after.theirs, after.board_hash = ply.mine, ply.board_hash
        after.passes_left = min(ply.passes_left - 1, 2)
        return
    after.board_hash, after.passes_left = ply.board_hash + play.signature, 2
    kept: cython.int = 0
    at: cython.int
    for at in range(ply.mine.size):
        after.theirs.tiles[kept] = ply.mine.tiles[at]
        kept += ~play.subrack >> at & 1
    after.theirs.size = kept
    describe_rack(search, address(after.theirs))


def make_last_play(
    search: pointer[EndgameSearch],
    ply: pointer[cython.const[Ply]],
    play: pointer[cython.const[Placement]],
) -> cython.void:
    """Put on the board the play that led to a position. A null play is the pass."""
    if play:
        letters = declare(uint64_t[2])
        letters[ply.side], letters[1 - ply.side] = ply.mine.letters, ply.theirs.letters
        make_play(address(search.board), play, letters)
