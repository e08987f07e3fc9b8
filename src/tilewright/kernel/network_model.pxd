# The shape of the network, and what it reads and returns. docs/reference/network.md explains it.
#
# An anchor is an empty square beside a tile, read along its row or along its column, that some
# letter fits. A set of letters has a bit for each letter, and bit 0 for the blank.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t
from tilewright.kernel.model cimport MAX_KINDS, PLAY, Move
from tilewright.kernel.span_model cimport LANES, LINE

cdef enum:
    ONE = 512           # what 1.0 is in an input, an activation or a row of a table
    WEIGHT_BITS = 11    # the bits after the binary point in a matrix's weights
    OUTPUT_BITS = 20    # the same in the outputs
    SUM_BITS = 4        # the sum over all anchors is divided by two to this power
    LETTERS = 32
    ANCHOR_INPUTS = 48
    POSITION_INPUTS = 240
    SQUARE_KINDS = 37
    SUMMARY = 8         # what an anchor tells its neighbours
    NEAR = 3            # how many squares away those neighbours can be
    NEARBY = (2 * NEAR + 1) * SUMMARY
    ANCHOR_UNITS = 32
    POSITION_UNITS = 128
    JOINED = POSITION_UNITS + 2 * ANCHOR_UNITS
    HIDDEN_UNITS = 128
    LAST_UNITS = 64
    OUTPUTS = 16
    ANCHOR_OUTPUTS = 8
    PARTS = 3           # the logistic distributions in the mixture

# Where each layer starts among the weights. `network.LAYERS` has their shapes.
cdef enum:
    ANCHOR_LAYER = 0
    SUMMARY_LAYER = ANCHOR_LAYER + ANCHOR_INPUTS * ANCHOR_UNITS
    NEARBY_LAYER = SUMMARY_LAYER + ANCHOR_INPUTS * SUMMARY
    SQUARE_TABLE = NEARBY_LAYER + NEARBY * ANCHOR_UNITS
    LEAVE_TABLE = SQUARE_TABLE + LINE * SQUARE_KINDS * ANCHOR_UNITS
    POSITION_LAYER = LEAVE_TABLE + 2 * LETTERS * ANCHOR_UNITS
    CONTEXT_LAYER = POSITION_LAYER + POSITION_INPUTS * POSITION_UNITS
    SECOND_LAYER = CONTEXT_LAYER + POSITION_UNITS * ANCHOR_UNITS
    NEXT_PLAY_LAYER = SECOND_LAYER + ANCHOR_UNITS * ANCHOR_UNITS
    HIDDEN_LAYER = NEXT_PLAY_LAYER + ANCHOR_UNITS * ANCHOR_OUTPUTS
    LAST_LAYER = HIDDEN_LAYER + JOINED * HIDDEN_UNITS
    OUTPUT_LAYER = LAST_LAYER + HIDDEN_UNITS * LAST_UNITS
    WEIGHTS = OUTPUT_LAYER + LAST_UNITS * OUTPUTS

# The outputs. The two next scores are the opponent's and then the player's own.
cdef enum:
    MEAN_OUTPUT = 0
    SHARE_OUTPUTS = 1
    OFFSET_OUTPUTS = SHARE_OUTPUTS + PARTS
    SCALE_OUTPUTS = OFFSET_OUTPUTS + PARTS
    NEXT_SCORE_OUTPUTS = SCALE_OUTPUTS + PARTS
    MEAN_UNIT = 16      # the points that the mean gains for each unit of its output
    TURN_VALUE = 20     # about how many points it is worth to be on turn

ctypedef struct MadeMove:
    Move move
    bint move_known
    int lane            # of a play
    uint32_t placed     # the places in that lane where it put tiles
    bint leave_known
    uint8_t leave[8]    # sorted
    int leave_size
    int leave_value

ctypedef struct AfterMove:  # a position after a move and before the draw, as the mover sees it
    MadeMove own
    MadeMove other            # the opponent's move before it
    uint8_t unseen[MAX_KINDS] # how many of each tile were in the bag or on the opponent's rack
    int bag                   # before the move
    int hidden                # how many of the unseen tiles are the player's own
    bint stalls               # the move ends the game, as the last of the scoreless turns allowed

ctypedef struct OpponentOdds:  # what the opponent may hold
    int16_t holds[LETTERS]   # the chance of at least one of each tile
    uint8_t pool[LETTERS]    # the unseen tiles, less those that they are known to have kept
    int pool_size
    int drawn                # how many of their tiles come from the pool
    uint32_t kept            # the set of tiles that they are known to have kept
    uint32_t counts[5]       # entry B is the set of tiles whose count in the pool has bit B
    uint32_t threats[5]      # the same for each tile's chance times its points above two
    int rack_share           # of a pool's tile, in their rack, with 16 bits after the point
    int16_t holds_any[256]   # by a number of the pool's tiles, the chance that they hold one

# These three structs name the inputs. The layers read them as arrays, so their order matters.
ctypedef struct AnchorInputs:
    int16_t holds[LETTERS]   # for each tile that fits, the chance that the opponent holds it
    int16_t constant
    int16_t holds_a_fit      # the chance that they hold any such tile
    int16_t holds_a_play     # the same for a tile that makes a play alone
    int16_t fitting_share    # of their rack
    int16_t threat           # the points that their high tiles would make here
    int16_t letter_premium
    int16_t word_premium
    int16_t cross_points
    int16_t points_beside    # of the tiles that it joins in this line
    int16_t has_cross_word
    int16_t is_new           # one of the last two moves made it
    int16_t tiles_beside
    int16_t sevens           # the room for bingos over it that go through no tile
    int16_t longer_bingos
    int16_t multiplied_bingos
    int16_t premium_reach

ctypedef struct LeaveInputs:
    int16_t value
    int16_t points
    int16_t is_word
    int16_t completion       # the chance that one more tile makes it a word

ctypedef struct PositionInputs:
    int16_t own_leave[LETTERS]
    int16_t other_leave[LETTERS]
    int16_t pool_surplus[LETTERS]  # each tile's share of the pool, less its share of the set
    int16_t last_played[LETTERS]
    int16_t own_stuck[LETTERS]     # kept, and can be played alone nowhere
    int16_t other_stuck[LETTERS]
    int16_t bag_size[16]           # these three are one-hot
    int16_t leave_size[8]
    int16_t last_size[8]
    int16_t constant
    int16_t bag
    int16_t drawn
    int16_t is_exchange
    LeaveInputs own
    LeaveInputs other
    int16_t other_is_known
    int16_t last_was_exchange
    int16_t last_score
    int16_t vowel_surplus

ctypedef struct LineInputs:  # all that the network reads in a row or column
    int count                          # of anchors
    uint32_t playable                  # the tiles that make a play alone at any of them
    uint8_t places[16]
    uint32_t fitting[LINE]             # by anchor
    uint32_t alone[LINE]               # by anchor, the letters that make a play alone
    uint8_t kinds[2 * LINE + 2]        # by place, with seven squares off the board at each end
    AnchorInputs anchors[LINE]

ctypedef struct LineState:
    LineInputs inputs
    int16_t sums[LINE][ANCHOR_UNITS]   # by anchor, the part of the first layer that the line decides

ctypedef struct NetworkState:  # one thread's working memory
    const int16_t* weights
    OpponentOdds odds
    LineState kept[LANES]      # of the board before any candidate move
    LineState changed[LANES]
    LineState* lines[LANES]    # of the board that is being evaluated
    int32_t outputs[OUTPUTS]


# Returns the row of LEAVE_TABLE for one of the player's letters at an anchor.
cdef inline int leave_row(const LineInputs* line, int anchor, int letter) noexcept nogil:
    cdef int row = letter + LETTERS if line.alone[anchor] >> letter & 1 else letter
    return row if line.fitting[anchor] >> letter & 1 else 0

# Returns the letters of a leave, without the blank, which fits everywhere.
cdef inline uint32_t leave_letters(const MadeMove* made) noexcept nogil:
    cdef uint32_t letters = 0
    cdef int at
    for at in range(made.leave_size):
        letters |= 1u << made.leave[at]
    return letters & ~1u

cdef inline int bag_after_draw(const AfterMove* after) noexcept nogil:
    return max(after.bag - after.own.move.count, 0) if after.own.move.kind == PLAY else after.bag

cdef inline int16_t* anchor_row(LineInputs* line, int anchor) noexcept nogil:
    return <int16_t*>(line.anchors + anchor)

# These two return the mean and the logistic scale that the outputs adjust, in hundredths of a point.
cdef inline int usual_mean(const AfterMove* after) noexcept nogil:
    cdef int other = after.other.leave_value if after.other.leave_known else 0
    return after.own.leave_value - other - 100 * TURN_VALUE

cdef inline int usual_scale(int bag) noexcept nogil:
    return 1800 + 50 * bag
