from engine.rules.bits cimport Bits
from engine.rules.othello cimport Board, Othello
from engine.rules.position cimport Move

cdef enum:
    LONGEST_GAME = 128  # Plies, with the passes.

cdef struct Sample:
    Board board
    double target  # The final disc difference that the mover can expect.

cdef class SelfPlay:
    cdef object search, solver
    cdef Othello position
    cdef Board start
    cdef int depth
    cdef int solved_empties
    cdef Bits state
    cdef Sample game[LONGEST_GAME]
    cdef double trust[LONGEST_GAME]

    cdef int draw(self, int count) noexcept nogil
    cdef int play_game(self) except -1
    cdef Move random_move(self) noexcept nogil
    cdef Move searched_move(self, Sample* sample) except? 0
    cdef Move perfect_move(self, Sample* sample, double guess) except? 0
