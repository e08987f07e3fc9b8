# The types that the whole kernel shares: the equipment, a move, and the turn being searched.
#
# A set of tiles has a rank, which is its index in the tables of leave values and completions.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t

cdef enum:
    RACK = 7
    SUBRACKS = 128     # a subrack is a bit mask over the sorted rack
    MAX_SIDE = 26      # the longest side of a board
    MAX_KINDS = 64     # kinds of tile: the blank is 0 and letters count from 1
    LETTER = 63        # masks a tile on the board down to its letter
    DESIGNATED = 128   # marks a blank that stands for a letter
    POINT = 100        # equity is counted in hundredths of a point
    LATE_GAME_BAG = 13  # with fewer in the bag, equity depends on how many a play leaves there
    NO_FLOOR = -2000000000

cdef enum:
    PLAY, EXCHANGE, PASS

# A graph node holds its letter in the low six bits, these flags, and its first child above them.
cdef enum:
    LAST_SIBLING = 64
    ENDS_WORD = 128
    CHILD_SHIFT = 8
    FORWARD_ROOT = 0
    GADDAG_ROOT = 1

ctypedef struct Move:
    int32_t equity
    int32_t score
    uint8_t kind
    uint8_t down
    uint8_t row         # of the first letter of the whole word
    uint8_t column
    uint8_t count
    uint8_t tiles[RACK]  # placed or exchanged, in order; the rest are zero
    uint8_t subrack

ctypedef struct BucketRange:  # the hash buckets for words of one length
    uint32_t first
    uint32_t size

ctypedef struct Bucket:  # its words end where the next bucket's start
    uint32_t bloom  # a Bloom filter of their hashes
    uint32_t first_slot

ctypedef struct RunInfo:  # what the word list allows around a run of tiles
    uint64_t letters
    uint32_t hooks[2]       # its front hooks and back hooks
    uint32_t neighbours[2]  # the letters before it, and after it, in any longer word
    uint8_t extents[8]      # bit A of entry B: some word has B letters before it and A after (7+)

ctypedef struct SpanTables:
    uint32_t letter_hash[MAX_KINDS]
    BucketRange bucket_ranges[MAX_SIDE + 1][2]  # by length, and by whether one letter is missing
    int longest_word
    uint32_t stored_buckets       # later buckets have their Bloom filters, but hold no words
    const Bucket* buckets
    const uint8_t* slots          # words of 16 bytes
    const uint32_t* completions   # by subrack rank: bit 0 if a word, bit L if letter L makes one
    uint32_t rank_mask            # apply it to a rank first: ranks may share an entry
    const RunInfo* run_infos
    uint32_t run_info_count

ctypedef struct Equipment:  # the board's layout, the tile set and the word list's tables
    int rows
    int columns
    int start_row
    int start_column
    bint symmetric
    uint8_t letter_premium[MAX_SIDE][MAX_SIDE]
    uint8_t word_premium[MAX_SIDE][MAX_SIDE]  # 0 on a blocked square
    int kinds
    uint8_t points[MAX_KINDS]
    uint8_t counts[MAX_KINDS]
    uint8_t vowel[MAX_KINDS]
    int bingo_bonus
    int exchange_minimum
    uint32_t rank_step[MAX_KINDS][8]  # what each tile adds to a rank, by its place in the set
    const uint32_t* graph
    bint has_spans
    SpanTables spans

ctypedef struct Grid:
    uint8_t tiles[MAX_SIDE][MAX_SIDE]
    int count

ctypedef struct Shortlist:  # the best moves so far, in a heap with the worst on top
    Move* moves
    int capacity
    int count
    int offered
    int32_t floor  # a move of lower equity cannot get in
    bint by_score

ctypedef struct TurnState:
    const Equipment* equipment
    const int16_t* leaves  # leave values by rank; if null, equity is score alone
    uint8_t rack[8]        # sorted
    int size
    int bag
    int others_points      # on the other racks; read only when the bag is empty
    bint opening
    int size_limit         # if not 0, only plays of fewer tiles are wanted
    uint32_t rank[SUBRACKS]
    int32_t worth[SUBRACKS]  # the equity that playing each subrack adds to the score
    int32_t best_worth       # the greatest of those
    Shortlist shortlist
