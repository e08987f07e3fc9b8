from libc.stdint cimport uint64_t
from tilewright.kernel.endgame_model cimport EndgameSearch, Placement, Ply

# The most that one or two tiles can gain on a position's own board, worked out as it is needed.
# A tile is named by the place on the rack of the first tile of its kind.
ctypedef struct LastTiles:
    bint is_ready  # false until anything has been worked out
    int names[8]
    int singles[8]
    int pairs[64]
    uint64_t known_pairs

cdef int bound_last_tiles(EndgameSearch* search, const Ply* ply, LastTiles* known, const Placement* play, int alpha) noexcept nogil
