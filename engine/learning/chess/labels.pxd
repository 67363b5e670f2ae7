from engine.evaluation.chess.inputs cimport Diagram
from engine.rules.chess.board cimport BoardRef
from engine.rules.chess.position cimport Chess
from engine.rules.position cimport Move

cdef struct Label:
    Diagram board
    short score  # For the side to move.
    char turn
    char is_first  # Of the labels that came from one search.

cdef bint is_quiet(Label* label) noexcept nogil

cdef class LabelledGame:
    cdef Chess position
    cdef bint balanced
    cdef int lead
    cdef int quiet_plies
    cdef readonly bint is_over

    cdef Label label_of(self, int score, object line) except *
