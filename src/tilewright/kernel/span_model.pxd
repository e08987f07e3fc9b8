# The state of span search. A span is a stretch of a line that one play could fill exactly.
#
# Each line of the board has a lane of a SIMD vector. Up to 15x15, rows are lanes 0 to 14 and columns
# 16 to 30. A larger board takes two vectors, and its columns start at lane 32.
# A place is a square's index along its line, and a stretch is a range of places in all of a vector's
# lines. A span's class is the letter that it plays through: 0 for none, or SEVERAL. A bound is an
# upper bound on equity.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from tilewright.kernel.intrinsics cimport highest_bit, lowest_bit
from tilewright.kernel.model cimport MAX_KINDS, MAX_SIDE, POINT, RACK, SUBRACKS, TurnState

cdef enum:
    LINE = 15        # the longest side of a board that takes one vector
    DOWN = 16        # the first column's lane on such a board
    LANES = 32
    MAX_LANES = 64
    PLACES = 28      # room for the longest line and the place past its end
    SLICES = 60      # the second vector's slices start at LANES
    STRETCHES = 650  # of two squares or more, in two vectors of the longest lines
    OPEN_SPANS = 10816  # at most 8 start at a square in each direction: 6 sizes, of which 2 split
    SEVERAL = 31     # the class of spans through more than one tile, or a letter after the 30th
    UNBOUNDED = 255  # bounds are whole points in a byte, and 0 rules a span out
    MAX_BLANKS = 4   # on a rack; each one more takes several times as many look-ups
    MAX_EXACT_KINDS = 33  # with more kinds of tile, a set of letters may allow too many

# Line.totals packs four sums, so that one subtraction gives them all for any span.
cdef enum:
    THROUGH_SHIFT = 0   # points of the tiles played through
    PREMIUM_SHIFT = 8   # word premiums of the empty squares, added up
    CROSS_SHIFT = 16    # points that cross words earn without the new tile
    HASH_SHIFT = 32     # hash of the tiles played through

ctypedef struct Line:  # its size is a whole number of vectors
    uint64_t totals[PLACES]     # of the squares before each place
    uint8_t allowed[4][40]      # by place, its letters in four byte planes; a tile allows itself
    uint8_t letters[40]
    uint32_t occupied
    uint32_t notable            # empty squares with a letter premium or a limit on their letters
    uint8_t extras[4][PLACES]   # by word multiplier, how often premiums and cross words add a tile
    uint32_t cross_set[PLACES]
    uint32_t neighbours[PLACES]  # the letters that adjacent runs allow; bit 0 marks a real square

ctypedef struct Slice:  # the squares at one place of each line in a vector
    uint8_t allowed[4][LANES]
    uint8_t letter[LANES]
    uint8_t touches[LANES]
    uint8_t tile_points[LANES]
    uint8_t cross_points[LANES]
    uint8_t word_premium[LANES]   # 0 for none
    uint8_t letter_extra[LANES]   # the letter premium less one
    uint8_t cross_weight[LANES]   # how often the cross word counts the new tile
    uint8_t ends[4][LANES]        # a bit for each place where a word from here may end

ctypedef struct SpanBoard:
    Slice slices[SLICES]
    Line lines[MAX_LANES]
    uint64_t altered   # a bit for each line that a play has changed since the board was set up
    int side           # the length of the longest line
    int down           # the first column's lane
    uint8_t spare[48]  # rounds the size up to whole cache lines

ctypedef struct SubrackTable:  # the rack's distinct subracks (its items), in order of size
    const uint8_t* subracks
    const uint8_t* starts                 # for each size, the index of its first item
    uint8_t base[4][SUBRACKS + LANES]     # by word multiplier: worth plus face value, as a bound
    uint8_t second[SUBRACKS + LANES]      # the second highest tile's points
    uint32_t completions[SUBRACKS]        # a bit for each class of span that it could fill
    uint8_t classes[4][SUBRACKS + LANES]  # the same bits, in four byte planes
    uint32_t hashes[SUBRACKS]             # by subrack
    uint8_t highest[2][16]                # the highest tile's points in each half of a subrack
    uint8_t rack_bits[MAX_KINDS]          # for each kind of tile, its places on the rack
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
    uint8_t guess  # the last letter that was tried for a blank, if any
    uint8_t spare[2]

ctypedef struct SpanSearch:
    uint8_t bounds[STRETCHES + 2][LANES]  # a row for each of `stretches`
    uint8_t fits[SLICES][LANES]  # the subrack of tiles that each square accepts
    # An open span is a probe that has no subrack yet. Its `subrack` is the first of 32 items of
    # the subrack table, and its row of `subrack_bounds` has a bound for each of those items.
    uint8_t subrack_bounds[OPEN_SPANS + 2][LANES]
    Probe open_spans[OPEN_SPANS]
    Probe probes[2 * MAX_SIDE * MAX_SIDE + 128 * LANES]
    SubrackTable subrack_table
    uint32_t stretches[STRETCHES]  # a byte each for the first place, the last, and the first lane
    int stretch_count
    int open_span_count
    uint32_t earlier_guesses  # the letters tried for blanks before a probe's own, a byte each
    # If not null, by slice and lane. Spans that touch tiles only where it is 255 are skipped.
    const uint8_t* known

# A square's data is at `slices[slice_of(lane, place)]`, in byte `byte_of(lane)` of each vector.
cdef inline int slice_of(int lane, int place) noexcept nogil:
    return (lane & LANES) + place

cdef inline int byte_of(int lane) noexcept nogil:
    return lane & (LANES - 1)

# Returns the lane of the line that crosses this one at `place`.
cdef inline int crossing_lane(const SpanBoard* board, int lane, int place) noexcept nogil:
    return place + (~lane & board.down)

# Returns a line's row or column number, which is its place in every line that crosses it.
cdef inline int crossing_place(const SpanBoard* board, int lane) noexcept nogil:
    return lane & (board.down - 1)

# These return the ends of the run of tiles that covers a place, or would if it had a tile.
cdef inline int run_start(const Line* line, int place) noexcept nogil:
    return highest_bit((~line.occupied & ((1U << place) - 1)) << 1 | 1)

cdef inline int run_end(const Line* line, int place) noexcept nogil:
    return place + lowest_bit(~line.occupied >> (place + 1))

# Returns the lowest bound of a span that could still put a move on the shortlist.
cdef inline int lowest_useful_bound(const SubrackTable* subrack_table, const TurnState* turn) noexcept nogil:
    cdef int above = turn.shortlist.floor - subrack_table.zero * POINT
    return min(max((above + POINT - 1) // POINT, 1), UNBOUNDED)
