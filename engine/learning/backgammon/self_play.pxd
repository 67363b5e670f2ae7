cimport cython

from engine.evaluation.neural.network cimport Chances, Network, Sides
from engine.rules.bits cimport Bits
from engine.rules.memory cimport Block

cdef enum:
    LONGEST_GAME = 400  # In moves. An untrained network can hit back and forth for much longer.
    EXPLORE_ONE_IN = 16

cdef struct Sample:
    Sides layout
    Chances target
    bint followed  # The game went on by the best move, so what came later bears on this position.

ctypedef Sample* Samples

@cython.final
cdef class SelfPlay:
    cdef Network network
    cdef Sides start
    cdef Bits state

    cdef int draw(self, int count) noexcept nogil
    cdef int play(self, Samples samples) noexcept nogil
    cdef void learn(self, Samples samples, int count, float rate) noexcept nogil

cdef void look_back(Samples samples, int count, float trace) noexcept nogil
