from engine.rules.position cimport Moves, Position

cpdef enum:
    ODDS_UNIT = 256  # A move that many points behind another is e times less likely.

cdef enum:
    MAX_RATED = 512  # No game with a policy has so many moves.

cdef class Policy:
    cdef void rate(self, Position position, Moves moves, int count, int* out) noexcept nogil
