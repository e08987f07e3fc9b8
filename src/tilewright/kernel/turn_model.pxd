# What self-play records of one turn.

from libc.stdint cimport int32_t, int64_t, uint8_t
from tilewright.kernel.model cimport MAX_SIDE, RACK

ctypedef struct TurnRecord:  # `turn_records.RECORD_FIELDS` describes this to NumPy
    int64_t game
    int32_t turn
    int32_t score
    int32_t equity
    int32_t bag
    int32_t scoreless_turns
    int32_t totals[2]        # before the move, with the mover's first
    int32_t final_totals[2]
    uint8_t player
    uint8_t kind
    uint8_t row
    uint8_t column
    uint8_t down
    uint8_t length           # of a play's word, with the tiles that it goes through
    uint8_t word[MAX_SIDE]   # 0 for a tile that was already there
    uint8_t subrack
    uint8_t sizes[2]
    uint8_t racks[2][RACK]   # sorted, with the mover's first
