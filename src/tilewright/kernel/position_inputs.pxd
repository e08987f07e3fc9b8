from libc.stdint cimport uint32_t
from tilewright.kernel.model cimport Equipment
from tilewright.kernel.network_model cimport AfterMove, OpponentOdds, PositionInputs

cdef void find_opponent_odds(OpponentOdds* odds, const Equipment* equipment, const AfterMove* after) noexcept nogil
cdef void read_position(PositionInputs* inputs, const Equipment* equipment, const AfterMove* after, const OpponentOdds* odds, uint32_t playable) noexcept nogil
