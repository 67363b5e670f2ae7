cimport cython

from engine.evaluation.neural.layers cimport HIDDEN, Inputs, Net
from engine.rules.backgammon.board cimport SIDE_BYTES, Side
from engine.rules.backgammon.position cimport Backgammon
from engine.rules.memory cimport Block
from engine.rules.position cimport Move

cdef enum:
    # Of one side's chances. Each includes those after it: a backgammon is a gammon, and a win.
    WIN = 0
    GAMMON = 1
    BACKGAMMON = 2

cdef struct Chances:
    float of[2][3]  # The side about to roll, then the other.

cdef struct Sides:
    unsigned char mine[SIDE_BYTES]  # The side about to roll.
    unsigned char theirs[SIDE_BYTES]

cdef struct Activations:
    Net net
    Inputs inputs
    float hidden[HIDDEN]
    float given[2][3]  # Each chance, given the one before it.

cdef struct Choice:
    Move best
    Move second  # The best again, if there is no other.
    Chances chances  # After the best, for the side that played it.

ctypedef Sides* Layout
ctypedef Activations* ActivationsRef

cdef Sides sides_of(Backgammon position) noexcept nogil
cdef Chances reversed_chances(Chances chances) noexcept nogil
cdef float logistic(float x) noexcept nogil
cdef float equity(Chances chances) noexcept nogil
cdef Sides after(Layout layout, Move move) noexcept nogil
cdef bint is_exposed(Side side) noexcept nogil

@cython.final
cdef class Network:
    cdef Block memory
    cdef Net nets  # For a race, then for contact.

    cdef void activate(self, Layout layout, ActivationsRef active) noexcept nogil
    cdef Chances chances(self, Layout layout) noexcept nogil
    cdef Choice choose(self, Layout layout, int high, int low) noexcept nogil
    cdef void learn(self, Layout layout, Chances target, float rate) noexcept nogil
