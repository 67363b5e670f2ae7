from engine.algorithms.state cimport Search

cdef class Expectimax(Search):
    cdef double error
    cdef int opponent

    cdef double value(self, int depth, double alpha, double beta) noexcept nogil
    cdef bint is_sooner(self, double score) noexcept nogil
