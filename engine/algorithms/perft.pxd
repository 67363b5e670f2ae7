cimport cython

from engine.algorithms.budget cimport Budget
from engine.rules.memory cimport Block
from engine.rules.position cimport Moves, Position

@cython.final
cdef class Perft:
    cdef Position position
    cdef Budget budget
    cdef long long nodes
    cdef long long next_poll

    cdef long long count(self, int length, Moves moves) noexcept nogil
