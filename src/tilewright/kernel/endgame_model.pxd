# The state of an endgame search. The board's lines are numbered rows first, then columns.
#
# A play's gain is its score plus twice the points of its tiles, which can no longer be caught on
# the rack. With moves valued by their gain, going out needs no bonus: it only ends the game.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from tilewright.kernel.model cimport RACK, MAX_SIDE, Equipment
from tilewright.kernel.rng cimport mix_bits

cdef enum:
    MAX_LINES = 52
    MAX_PLIES = 34      # fourteen tiles, with passes between them
    MAX_THREATS = 32
    REFUTATIONS = 4
    RECENT_RACKS = 256
    CROSS_WORDS = 16384
    BUSY_SLOTS = 16384
    NO_GAIN = -100000000  # the gain of a play that does not exist
    PROVEN = 31           # the depth of a search that reached the end of every line

ctypedef struct Graph:
    const uint32_t* nodes
    const uint64_t* child_letters  # for each node, the set of its children's letters

ctypedef struct Cell:  # a square, as part of its row or of its column
    uint64_t allowed        # the letters that the cross word allows
    uint64_t hash_parts[2]  # for each side, what this square adds to the line's hash
    int32_t cross_points
    uint8_t tile
    uint8_t crossed
    uint8_t letter_premium
    uint8_t word_premium

ctypedef struct EndgameLine:
    Cell cells[MAX_SIDE + 2]  # with a dead cell at each end, so places count from 1
    uint32_t occupied
    uint32_t crossed

ctypedef struct Placement:  # a play
    uint64_t signature  # what the play adds to the board's hash
    uint32_t squares
    int32_t gain
    uint8_t tiles[RACK]
    uint8_t subrack
    uint8_t line
    uint8_t size

ctypedef struct EndgameRack:
    uint8_t tiles[8]  # sorted
    uint64_t letters  # the letters that this rack can play: all of them, with a blank
    uint64_t hash
    int size
    int points

ctypedef struct UndoEntry:
    Cell before
    uint32_t crossed
    int line
    int place

ctypedef struct CrossWord:  # a cached cross-check
    uint64_t key
    uint64_t allowed

ctypedef struct EndgameBoard:
    const Equipment* equipment
    Graph graph
    int rows
    int line_count
    uint64_t hashes[2][MAX_LINES]  # for each side, of all that decides its plays in a line
    EndgameLine lines[MAX_LINES]
    bint empty
    int change_count
    UndoEntry changes[14 * 6 + 8]
    CrossWord cross_words[CROSS_WORDS]

ctypedef struct PlayList:  # one rack's plays in one state of a line, with out-plays first
    uint64_t key
    uint32_t first
    uint32_t count
    uint32_t outs
    int32_t best_out
    int32_t best_other
    bint unlisted  # if so, there are no plays here, and the best gains are only upper bounds

ctypedef struct PlayCache:  # every PlayList that has been generated, by hash
    PlayList recent[2][RECENT_RACKS][MAX_LINES]
    PlayList* index
    uint32_t index_mask
    Placement* plays
    uint32_t used
    uint32_t capacity
    bint full
    uint64_t steps  # the work done, in steps of about the time that looking up one line takes

ctypedef struct MoveOption:  # a move still to be searched; a null play is the pass
    const Placement* play
    int32_t upper  # a proven upper bound on the value of the move
    int32_t rank   # moves of higher rank are searched first

ctypedef struct Refutation:  # a play after which every reply was pruned
    uint64_t signature
    int line

ctypedef struct Outlook:  # what is known of a position once its moves are pruned, with none searched
    int value
    uint64_t work  # an estimate for searching the moves that are left, and 0 if there are none

ctypedef struct Ply:
    EndgameRack mine
    EndgameRack theirs
    uint64_t board_hash
    int side
    int passes_left  # the pass that takes this to 0 ends the game
    const PlayList* my_lists
    const PlayList* their_lists
    MoveOption* options
    int option_count
    const Placement* best
    uint32_t best_id  # 0 if no move that was searched is best
    uint64_t killers[2]
    Refutation refutations[REFUTATIONS]  # the latest first

ctypedef struct SearchValue:
    int value
    bint proven

ctypedef struct TableEntry:  # the transposition table's bounds on a position's value
    int lower
    int upper
    int lower_depth
    int upper_depth
    uint32_t move
    int work

ctypedef struct EndgameSearch:
    EndgameBoard board
    PlayCache lists
    Ply plies[MAX_PLIES]
    MoveOption* options_end
    uint64_t* table
    uint64_t table_mask
    uint64_t* busy  # the moves that other threads are searching; null if there are none
    const uint64_t* excluded
    int excluded_count
    int width  # if not 0, only this many moves are searched in each position, at any depth
    const uint8_t* halt
    uint64_t nodes
    uint64_t node_limit
    uint64_t step_limit
    bint stopped

# Names a move in 17 bits, for the transposition table. The pass is 1.
cdef inline uint32_t move_id(const Placement* play) noexcept nogil:
    return (play.signature >> 47 | 2) if play else 1

cdef inline uint64_t tile_signature(int row, int column, int tile) noexcept nogil:
    return mix_bits(<uint64_t>(row << 16 | column << 8 | tile) * 0x9E3779B97F4A7C15ULL)
