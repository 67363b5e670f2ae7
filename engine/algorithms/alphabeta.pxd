from engine.algorithms.state cimport Search
from engine.algorithms.table cimport Slot
from engine.rules.position cimport Move, Moves

cdef class AlphaBeta(Search):
    cdef double value(self, int depth, double alpha, double beta) noexcept nogil
    cdef double best_of(
        self, Moves moves, int count, int depth, double alpha, double beta
    ) noexcept nogil

cdef double negamax(Search s, int depth, double alpha, double beta) noexcept nogil
cdef double expand(Search s, int depth, double alpha, double beta) noexcept nogil
cdef double search_moves(
    Search s, Moves moves, int count, int depth, double alpha, double beta
) noexcept nogil
cdef double search_move(
    Search s, Move move, int index, int depth, double alpha, double beta, char source
) noexcept nogil
