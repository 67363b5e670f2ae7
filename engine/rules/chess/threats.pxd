from engine.rules.bits cimport Bits
from engine.rules.chess.board cimport BoardRef
from engine.rules.position cimport Key, Move, Moves

cdef struct Threats:
    Key surveyed  # Which placement and turn the rest describes.
    Bits by_lesser[6]  # For each of the mover's kinds: the squares that a cheaper piece attacks.
    Bits attacked
    Bits checking[6]  # For each of the mover's kinds: the squares from which it gives check.

cdef Bits attacks_by(BoardRef board, int side, int kind) noexcept nogil
cdef int attacks_beside_king(BoardRef board) noexcept nogil
cdef void find_checking_squares(BoardRef board, Bits* out) noexcept nogil
cdef void map_threats(BoardRef board, Threats* threats) noexcept nogil
cdef int quiet_score(BoardRef board, Threats* threats, Move move) noexcept nogil
cdef bint is_guarded(BoardRef board, Move move) noexcept nogil
cdef bint checks(BoardRef board, Move move) noexcept nogil
cdef int safe_checks(BoardRef board, Moves out) noexcept nogil
