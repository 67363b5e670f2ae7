from engine.algorithms.state cimport Search

cdef class Expectimax(Search):
    cdef double error
    cdef int opponent

    cdef bint is_sooner(self, double score) noexcept nogil
