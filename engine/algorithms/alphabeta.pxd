from engine.algorithms.picker cimport Picker
from engine.algorithms.state cimport Search
from engine.rules.position cimport Moves

cdef class AlphaBeta(Search):
    pass

cdef double negamax(Search s, int depth, double alpha, double beta) noexcept nogil
cdef double expand(Search s, int depth, double alpha, double beta) noexcept nogil
cdef double search_moves(
    Search s, Moves moves, int count, int depth, double alpha, double beta
) noexcept nogil
cdef double search_child(Search s, int depth, double alpha, double beta) noexcept nogil
