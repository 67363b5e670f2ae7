from engine.rules.backgammon.board cimport Board
from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef class Backgammon(Position):
    cdef Board board

    cdef int moves(self, Moves out) noexcept nogil
    cdef int rolls(self, Moves out) noexcept nogil
    cdef void make(self, Move move) noexcept nogil
    cdef void unmake(self, Move move) noexcept nogil
    cdef Status status(self) noexcept nogil
    cdef double utility(self) noexcept nogil
    cdef Key key(self) noexcept nogil
    cdef double probability(self, Move outcome) noexcept nogil
    cdef double ceiling(self, int player) noexcept nogil
