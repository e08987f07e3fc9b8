# Finds squares on an endgame's board. Each square is a place in a row, and also one in a column.

from libc.stdint cimport uint32_t
from tilewright.kernel.endgame_model cimport EndgameBoard
from tilewright.kernel.intrinsics cimport highest_bit, lowest_bit
from tilewright.kernel.model cimport DESIGNATED

# The nearest empty places on each side of a place. They may be the dead cells at the line's ends.
cdef inline int gap_before(uint32_t occupied, int place) noexcept nogil:
    return highest_bit(~occupied & ((1 << place) - 1))

cdef inline int gap_after(uint32_t occupied, int place) noexcept nogil:
    return place + 1 + lowest_bit(~occupied >> place + 1)

# The line that crosses a line at a place, and the place where any such line is crossed.
cdef inline int crossing_line(const EndgameBoard* board, int line, int place) noexcept nogil:
    return place - 1 + (board.rows if line < board.rows else 0)

cdef inline int place_in_crossing(const EndgameBoard* board, int line) noexcept nogil:
    return line + 1 - (0 if line < board.rows else board.rows)

# What a square's tile is worth, which is nothing for a blank or an empty square.
cdef inline int face_value(const EndgameBoard* board, int tile) noexcept nogil:
    return board.equipment.points[tile] if 0 < tile < DESIGNATED else 0
