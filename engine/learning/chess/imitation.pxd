cimport cython

from engine.knowledge.policies.chess cimport INPUT_ROWS, INPUTS
from engine.learning.chess.samples cimport Sample
from engine.rules.chess.board cimport MAX_MOVES

cdef struct Option:  # One quiet move.
    int rows[2][INPUTS]  # Of the square that it leaves, and the one that it reaches.
    double odds
    bint chosen

@cython.final
cdef class Imitation:
    cdef double weights[2][INPUT_ROWS]
    cdef Option options[MAX_MOVES]

    cdef int list_options(self, Sample* sample) noexcept nogil
    cdef double learn_choice(self, int count, double rate) noexcept nogil
