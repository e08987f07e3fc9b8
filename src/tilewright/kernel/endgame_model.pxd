# The state of an endgame search. A lane is a line of the board: the rows, and then the columns.
#
# A play's gain is its score plus twice the points of its tiles, which can no longer be caught on
# the rack. Counted so, going out needs no bonus: it only ends the game.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from tilewright.kernel.chance cimport scramble
from tilewright.kernel.model cimport RACK, SIDE, Equipment

cdef enum:
    MOST_LANES = 52
    MOST_PLIES = 34      # fourteen tiles, with passes between them
    MOST_THREATS = 32
    RECENT_RACKS = 256
    CROSS_WORDS = 16384
    BUSY_SLOTS = 16384
    NEVER = -100000000   # the gain of a play that does not exist
    PROVEN = 31          # as a depth: no horizon was met

ctypedef struct Graph:
    const uint32_t* nodes
    const uint64_t* followers  # by node, the letters of its children

ctypedef struct Spot:  # a square, as one of its two lanes sees it
    uint64_t allowed
    uint64_t marks[2]  # by side, its part of the lane's hash
    int32_t cross_points
    uint8_t tile
    uint8_t crossed
    uint8_t letter_premium
    uint8_t word_premium

ctypedef struct Lane:
    Spot spots[SIDE + 2]  # with a dead one beyond each end, so places count from 1
    uint32_t occupied
    uint32_t crossed

ctypedef struct Placement:
    uint64_t signature  # what it adds to the board's hash
    uint32_t squares
    int32_t gain
    uint8_t tiles[RACK]
    uint8_t subrack
    uint8_t lane
    uint8_t size

ctypedef struct Rack:
    uint8_t tiles[8]  # sorted
    uint64_t letters  # that it can put on the board
    uint64_t hash
    int size
    int points

ctypedef struct Change:
    Spot before
    uint32_t crossed
    int lane
    int place

ctypedef struct CrossWord:
    uint64_t key
    uint64_t allowed

ctypedef struct LaneBoard:
    const Equipment* equipment
    Graph graph
    int rows
    int lane_count
    uint64_t hashes[2][MOST_LANES]  # by side, of all that decides its plays in the lane
    Lane lanes[MOST_LANES]
    bint empty
    int change_count
    Change changes[14 * 6 + 8]
    CrossWord cross_words[CROSS_WORDS]

ctypedef struct PlayList:  # the plays of one rack in one state of a lane; those that go out first
    uint64_t key
    uint32_t first
    uint32_t count
    uint32_t outs
    int32_t best_out
    int32_t best_other
    uint32_t spare

ctypedef struct Lists:
    PlayList recent[2][RECENT_RACKS][MOST_LANES]
    PlayList* index
    uint32_t index_mask
    Placement* plays
    uint32_t used
    uint32_t capacity
    bint full
    uint64_t steps  # one for each lane looked up, and two for each play listed

ctypedef struct Option:  # a move still to be searched; a null play is the pass
    const Placement* play
    int32_t most   # it is certainly worth no more
    int32_t rank

ctypedef struct Ply:
    Rack mine
    Rack theirs
    uint64_t board_hash
    int side
    int passes_left  # the pass that takes this to 0 ends the game
    const PlayList* my_lists
    const PlayList* their_lists
    Option* options
    int option_count
    const Placement* best
    uint32_t best_name  # 0 if no move that was searched is best
    uint64_t killers[2]

ctypedef struct Verdict:
    int value
    bint proven

ctypedef struct Memo:  # what the transposition table knows of a position
    int least
    int most
    int least_depth
    int most_depth
    uint32_t move
    int work

ctypedef struct Search:
    LaneBoard board
    Lists lists
    Ply plies[MOST_PLIES]
    Option* options_end
    uint64_t* table
    uint64_t table_mask
    uint64_t* busy  # the moves that other threads are searching; null if there are none
    const uint64_t* excluded
    int excluded_count
    const uint8_t* halt
    uint64_t nodes
    uint64_t node_limit
    uint64_t step_limit
    bint stopped

cdef inline uint32_t short_name(const Placement* play) noexcept nogil:
    return (play.signature >> 47 | 2) if play else 1

cdef inline uint64_t tile_signature(int row, int column, int tile) noexcept nogil:
    return scramble(<uint64_t>(row << 16 | column << 8 | tile) * 0x9E3779B97F4A7C15ULL)
