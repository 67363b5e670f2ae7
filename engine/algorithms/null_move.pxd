from engine.algorithms.state cimport Search

cdef bint null_move_cutoff(Search s, int depth, double beta, double* score) noexcept nogil
