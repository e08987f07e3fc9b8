# Steps through a word graph without scanning siblings, by counting bits in a set of their letters.

from libc.stdint cimport uint32_t, uint64_t
from tilewright.kernel.endgame_model cimport Graph
from tilewright.kernel.intrinsics cimport count_bits64
from tilewright.kernel.model cimport CHILD_SHIFT

cdef inline bint has_child(const Graph* graph, uint32_t node, int letter) noexcept nogil:
    return graph.child_letters[node] >> letter & 1

cdef inline uint32_t child(const Graph* graph, uint32_t node, int letter) noexcept nogil:
    cdef uint64_t earlier = graph.child_letters[node] & ((1ULL << letter) - 1)
    return (graph.nodes[node] >> CHILD_SHIFT) + count_bits64(earlier)
