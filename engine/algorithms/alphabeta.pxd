from engine.algorithms.state cimport Search

cdef class AlphaBeta(Search):
    cdef double value(self, int depth, double alpha, double beta) noexcept nogil

cdef double negamax(Search s, int depth, double alpha, double beta) noexcept nogil
