from engine.algorithms.state cimport Search

cdef double quiesce(Search s, double alpha, double beta) noexcept nogil
