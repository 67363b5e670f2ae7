from engine.algorithms.state cimport Search
from engine.rules.position cimport Moves

cdef bint probcut_cutoff(
    Search s, Moves moves, int count, int depth, double alpha, double beta, double* score
) noexcept nogil
