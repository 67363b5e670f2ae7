from engine.algorithms.state cimport Search

cdef double quiesce(Search s, double alpha, double beta) noexcept nogil
cdef double through_captures(Search s, double alpha, double beta) noexcept nogil
