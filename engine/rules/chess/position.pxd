from engine.rules.bits cimport Bits
from engine.rules.chess.board cimport Board, BoardRef
from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef void refuse_impossible_checks(BoardRef board, Bits skipped)

cdef class Chess(Position):
    cdef Board board

    cdef int moves(self, Moves out) noexcept nogil
    cdef void make(self, Move move) noexcept nogil
    cdef void unmake(self, Move move) noexcept nogil
    cdef Status status(self) noexcept nogil
    cdef double utility(self) noexcept nogil
    cdef Key key(self) noexcept nogil

    cdef bint in_check(self) noexcept nogil
    cdef int noisy_moves(self, Moves out) noexcept nogil
    cdef bint is_noisy(self, Move move) noexcept nogil
    cdef bint gives_check(self, Move move) noexcept nogil
    cdef int quiet_checks(self, Moves out) noexcept nogil
    cdef int reversible_plies(self) noexcept nogil
    cdef bint make_null(self) noexcept nogil
    cdef void unmake_null(self) noexcept nogil
