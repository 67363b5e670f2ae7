from engine.rules.backgammon.board cimport Board
from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef class Backgammon(Position):
    cdef Board board

    cdef int rolls(self, Moves out) noexcept nogil
