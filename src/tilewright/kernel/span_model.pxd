# The state of span search. A span is a stretch of a line that one play could fill exactly.
#
# Each line of the board has a lane of a SIMD vector: rows are lanes 0 to 14, and columns 16 to 30.
# A place is a square's index along its line. A span's class is the letter that it plays through: 0
# for none, or SEVERAL. A bound is an upper bound on equity.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from tilewright.kernel.model cimport POINT, RACK, SUBRACKS, TurnState

cdef enum:
    LINE = 15
    LANES = 32
    DOWN = 16        # the first column's lane
    SPANS = 105      # stretches of two squares or more in a line
    SEVERAL = 31     # the class of spans that play through more than one tile
    UNBOUNDED = 255  # bounds are whole points in a byte, and 0 rules a span out

# Line.totals packs four sums, so that one subtraction gives them all for any span.
cdef enum:
    THROUGH_SHIFT = 0   # points of the tiles played through
    PREMIUM_SHIFT = 8   # word premiums of the empty squares, added up
    CROSS_SHIFT = 16    # points that cross words earn without the new tile
    HASH_SHIFT = 32     # hash of the tiles played through

ctypedef struct Line:
    uint64_t totals[16]       # of the squares before each place
    uint8_t allowed[4][32]    # by place, its letters in four byte planes; a tile allows itself
    uint8_t letters[32]
    uint8_t extras[4][16]     # by word multiplier, how often premiums and cross words add a tile
    uint32_t cross_set[16]
    uint32_t neighbours[16]   # the letters that adjacent runs allow; bit 0 marks a real square
    uint32_t occupied
    uint32_t notable          # empty squares with a letter premium or a limit on their letters
    uint8_t altered           # whether a play has changed the line since the board was set up
    uint8_t spare[23]         # rounds the size up to whole vectors

ctypedef struct Slice:  # the squares at one place of every line
    uint8_t allowed[4][LANES]
    uint8_t letter[LANES]
    uint8_t touches[LANES]
    uint8_t tile_points[LANES]
    uint8_t cross_points[LANES]
    uint8_t word_premium[LANES]   # 0 for none
    uint8_t letter_extra[LANES]   # the letter premium less one
    uint8_t cross_weight[LANES]   # how often the cross word counts the new tile
    uint8_t ends[2][LANES]        # a bit for each place where a word from here may end

ctypedef struct SpanBoard:
    Slice slices[16]
    Line lines[LANES]

ctypedef struct SubrackTable:  # the rack's distinct subracks (its items), in order of size
    const uint8_t* subracks
    const uint8_t* starts                 # for each size, the index of its first item
    uint8_t base[4][SUBRACKS + LANES]     # by word multiplier: worth plus face value, as a bound
    uint8_t second[SUBRACKS + LANES]      # the second highest tile's points
    uint32_t completions[SUBRACKS + LANES]
    uint32_t hashes[SUBRACKS]             # by subrack
    uint8_t highest[2][16]                # the highest tile's points in each half of a subrack
    uint8_t rack_bits[32]                 # for each kind of tile, its places on the rack
    uint8_t best[3][RACK + 2][LANES]      # by word multiplier, size and class, the best base
    int rack_second
    int zero                              # the equity, in points, that a bound of 0 stands for

ctypedef struct Probe:  # a span and a subrack, to be looked up in the word tables
    uint32_t letters_hash
    uint32_t bucket
    uint8_t lane
    uint8_t first
    uint8_t last
    uint8_t subrack
    uint8_t bound
    uint8_t guess  # the letter tried for the second of two blanks
    uint8_t spare[2]

ctypedef struct SpanSearch:
    uint8_t bounds[SPANS + 1][LANES]
    uint8_t fits[16][LANES]  # by place, the subrack of tiles that the square accepts
    uint8_t known[16][LANES]  # by place; spans that touch tiles only where it is 255 are skipped
    SubrackTable subrack_table
    int open_span_count
    # An open span is a probe that has no subrack yet. Its `subrack` is the first of 32 items of
    # the subrack table, and its row of `subrack_bounds` has a bound for each of those items.
    Probe open_spans[2 * SPANS * LANES]
    uint8_t subrack_bounds[2 * SPANS * LANES][LANES]
    Probe probes[(SPANS + 128) * LANES]

# Returns the lowest bound of a span that could still put a move on the shortlist.
cdef inline int lowest_useful_bound(const SubrackTable* subrack_table, const TurnState* turn) noexcept nogil:
    cdef int above = turn.shortlist.floor - subrack_table.zero * POINT
    return min(max((above + POINT - 1) // POINT, 1), UNBOUNDED)
