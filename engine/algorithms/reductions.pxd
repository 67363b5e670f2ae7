from engine.algorithms.picker cimport Picker
from engine.algorithms.state cimport Search

cdef int late_move_reduction(
    Search s, Picker* picker, int depth, double alpha, double beta
) noexcept nogil
cdef int internal_reduction(Search s, int depth) noexcept nogil
