from engine.algorithms.state cimport Search

cdef bint passing_cuts(Search s, int depth, double beta, double* score) noexcept nogil
