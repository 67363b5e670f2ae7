cimport cython
from libc.stdint cimport int16_t

from engine.evaluation.chess.inputs cimport Diagram
from engine.evaluation.chess.layers cimport UNITS, Rows, Weights
from engine.evaluation.chess.network cimport Accumulator
from engine.learning.chess.labels cimport Label

cdef extern from "slopes.h" nogil:
    ctypedef struct Slopes:
        pass

    void add_row_slopes(float* running, Rows* rows, float sign, Slopes* slopes) noexcept
    void backpropagate(
        Weights* net, int16_t* units, int stage, int order, float slope, float* running,
        Slopes* slopes
    ) noexcept

cdef struct Side:
    float running[UNITS]  # The sum of the units' slopes, over the series so far.
    Accumulator accumulator
    int orientation  # −1 between two series.

@cython.final
cdef class Descent:
    cdef object arrays
    cdef Weights* weights
    cdef Slopes* slopes
    cdef Side sides[2]

    cdef double add_label(self, Label* label) noexcept nogil
    cdef long long move_to(self, int side, Label* label) noexcept nogil
    cdef void clear(self, Side* side) noexcept nogil
