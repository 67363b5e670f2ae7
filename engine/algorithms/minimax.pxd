from engine.algorithms.state cimport Search

cdef class Minimax(Search):
    cdef double value(self, int depth, double alpha, double beta) noexcept nogil
    cdef double max_value(self, int depth) noexcept nogil
    cdef double min_value(self, int depth) noexcept nogil
