from engine.algorithms.state cimport Search
from engine.rules.position cimport Move, Moves

cdef bint far_ahead(Search s, int depth, double beta) noexcept nogil
cdef bint quiet_is_futile(Search s, int index, int depth, double alpha, double beta) noexcept nogil
cdef int skip_quiet(Search s, Moves moves, int count, int depth) noexcept nogil
cdef double best_hope(Search s, Move move, double standing) noexcept nogil
cdef bint is_telling_check(Search s, Move move) noexcept nogil
