from engine.algorithms.state cimport Search

cdef double bounded_average(Search s, int depth, double alpha, double beta) noexcept nogil
cdef double probe(Search s, int depth, double floor, double beta) noexcept nogil
