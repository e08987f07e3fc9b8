from libc.stdint cimport uint8_t, uint64_t
from tilewright.kernel.model cimport Move
from tilewright.kernel.span_model cimport SpanBoard
from tilewright.kernel.thread_state cimport MoveGen, StaticGame

cdef void init_game(StaticGame* game, MoveGen* movegen, object end_rules)
cdef void deal_game(StaticGame* game, const SpanBoard* empty, uint64_t seed, uint64_t number) noexcept nogil
cdef void take_turn(StaticGame* game) noexcept nogil
cdef void advance_game(StaticGame* game) noexcept nogil
cdef void make_move(StaticGame* game) noexcept nogil
cdef void load_rack(StaticGame* game) noexcept nogil
cdef void refill_rack(StaticGame* game, int seat) noexcept nogil
cdef void record_leave_value(StaticGame* game) noexcept nogil
cdef int rack_value(StaticGame* game, int seat) noexcept nogil
cdef void add_to_rack(uint8_t* rack, int size, int tile) noexcept nogil
cdef int subrack_for(const uint8_t* rack, int size, const Move* move) noexcept nogil
