cimport cython

from engine.evaluation.neural.network cimport Chances, Network, Sides
from engine.rules.bits cimport Bits
from engine.rules.memory cimport Block

cdef enum:
    LONGEST_GAME = 400  # In moves. An untrained network can hit back and forth for much longer.
    EXPLORE_ONE_IN = 16

cdef struct Lesson:
    Sides layout
    Chances target
    bint followed  # The game went on by the best move, so what came later bears on this position.

ctypedef Lesson* Lessons

@cython.final
cdef class SelfPlay:
    cdef Network network
    cdef Sides start
    cdef Bits state

    cdef int draw(self, int count) noexcept nogil
    cdef int play(self, Lessons lessons) noexcept nogil
    cdef void study(self, Lessons lessons, int count, float rate) noexcept nogil

cdef void look_back(Lessons lessons, int count, float trace) noexcept nogil
