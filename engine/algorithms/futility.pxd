from engine.algorithms.state cimport Search
from engine.rules.position cimport Move

cdef bint far_ahead(Search s, int depth, double beta) noexcept nogil
cdef bint is_futile(Search s, Move move, int index, int depth, double alpha) noexcept nogil
cdef double best_hope(Search s, Move move, double standing) noexcept nogil
