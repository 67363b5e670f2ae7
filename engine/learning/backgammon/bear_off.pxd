cimport cython

from engine.rules.backgammon.board cimport Side
from engine.rules.position cimport Move

cdef int number_after(Side side, Move move) noexcept nogil

@cython.final
cdef class RollCounts:
    cdef int goal
    cdef double[:, ::1] chances
    cdef double[::1] means

    cdef void fill(self, Side side) noexcept
    cdef int best_play(self, Side side, int high, int low) noexcept
