cimport cython

from engine.algorithms.state cimport Search

@cython.final
cdef class Minimax(Search):
    cdef double max_value(self, int depth) noexcept nogil
    cdef double min_value(self, int depth) noexcept nogil
