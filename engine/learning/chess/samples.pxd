from engine.rules.bits cimport Bits
from engine.rules.chess.board cimport BoardRef

cdef enum:
    CASTLING_ROOK = 7

cdef struct Diagram:  # A board as its mover sees it: all that an evaluation reads, in 32 bytes.
    Bits digits[3]  # Of each square's kind plus one, in binary.
    Bits rivals

cdef struct Sample:
    Diagram board
    Diagram leaf  # The end of the line that the search chose.
    short score  # The search's. Like `outcome`, it is for the mover.
    signed char leaf_sign  # The score is the leaf's evaluation times this; 0 if it is no such thing.
    signed char outcome
    char quiet  # Whether quiescence would let the evaluation stand.
    char last  # Of its game.
    unsigned char origin, target  # Of the move chosen, if it is not noisy; else both are 0.

cdef Diagram drawn(BoardRef board) noexcept nogil
cdef Bits coded(Diagram* diagram, int code) noexcept nogil
cdef void set_up(BoardRef board, Diagram* diagram) noexcept nogil
cdef void set_up_to_move(BoardRef board, Diagram* diagram) noexcept nogil
