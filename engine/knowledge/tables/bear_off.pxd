from libc.stdint cimport uint16_t

from engine.knowledge.endgames cimport Endgames
from engine.rules.backgammon.board cimport Side
from engine.rules.position cimport Position

cdef enum:
    HOME_BOARDS = 54264  # Up to 15 checkers on 6 points: 21 choose 6.
    MAX_ROLLS = 32  # 90 pips at 3 a roll take 30.
    CERTAIN = 46656  # 36³, so that the chances in a three-roll ending are stored exactly.

ctypedef const uint16_t* Chances

cdef int home_number(Side side) noexcept nogil
cdef double finishes_first(Chances runner, Chances rival, int head_start) noexcept nogil

cdef class BearOffTable(Endgames):
    cdef object content
    cdef Chances last_off
    cdef Chances first_off

    cdef double before_roll(self, Position position) noexcept nogil
    cdef double after_roll(self, Position position) noexcept nogil
