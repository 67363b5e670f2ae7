from engine.evaluation.chess.inputs cimport Diagram
from engine.rules.chess.board cimport BoardRef

cdef struct Sample:
    Diagram board  # As its mover sees it, who is White in it.
    short score  # The search's, for the mover.
    unsigned char origin, target  # Of the move chosen, if it is not noisy; else both are 0.

cdef Diagram drawn(BoardRef board) noexcept nogil
cdef void set_up(BoardRef board, Diagram* diagram, int turn) noexcept nogil
