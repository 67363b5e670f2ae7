from engine.algorithms.state cimport Search

cdef bint is_repetition(Search s) noexcept nogil
