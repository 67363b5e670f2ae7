from engine.learning.chess.samples cimport Sample
from engine.rules.chess.position cimport Chess
from engine.rules.position cimport Move

cdef enum:
    LONGEST_GAME = 400
    WON = 900, WON_PLIES = 4  # So many scores in a row that are so large end a game.
    LEVEL = 12, LEVEL_PLIES = 14, LEVEL_FROM_PLY = 70  # So do so many that are so small.

cdef class SelfPlay:
    cdef object search
    cdef Chess position
    cdef int nodes
    cdef Sample game[LONGEST_GAME]

    cdef Move think(self, Sample* sample) except? 0
    cdef bint is_settled(self, int length) noexcept nogil
