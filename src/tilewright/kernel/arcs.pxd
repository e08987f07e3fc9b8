# Steps through a word graph without scanning siblings, by counting bits in a set of their letters.

from libc.stdint cimport uint32_t, uint64_t
from tilewright.kernel.endgame_model cimport Graph
from tilewright.kernel.machine cimport count_wide_bits
from tilewright.kernel.model cimport CHILD_SHIFT

cdef inline bint leads_to(const Graph* graph, uint32_t node, int letter) noexcept nogil:
    return graph.followers[node] >> letter & 1

cdef inline uint32_t child(const Graph* graph, uint32_t node, int letter) noexcept nogil:
    cdef uint64_t earlier = graph.followers[node] & ((1ULL << letter) - 1)
    return (graph.nodes[node] >> CHILD_SHIFT) + count_wide_bits(earlier)
