from engine.algorithms.state cimport Search
from engine.rules.position cimport Moves

cdef double quiesce(Search s, double alpha, double beta) noexcept nogil
cdef double through_captures(Search s, double alpha, double beta) noexcept nogil
cdef double try_captures(
    Search s, bint may_stand, double best, double alpha, double beta
) noexcept nogil
cdef int gather(Search s, Moves moves, double alpha, double* best) noexcept nogil
