from engine.algorithms.state cimport Search

cdef double average(Search s, int depth) noexcept nogil
