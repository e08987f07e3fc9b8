from libc.stdint cimport uint8_t
from tilewright.kernel.evaluator_model cimport Rollout
from tilewright.kernel.thread_state cimport CandidateBoard, MoveGen, StaticGame

cdef void set_up_candidate(CandidateBoard* branch, const CandidateBoard* before, MoveGen* movegen) noexcept nogil
cdef void deal_racks(StaticGame* game, const uint8_t* opponent_tiles, int count) noexcept nogil
cdef void play_candidate(Rollout* rollout, const CandidateBoard* branch) noexcept nogil
cdef void roll_out(Rollout* rollout, const CandidateBoard* branch, bint replied, int plies) noexcept nogil
cdef int rollout_win_chance(const Rollout* rollout, int extra_lead) noexcept nogil
cdef int rollout_final_lead(const Rollout* rollout) noexcept nogil
