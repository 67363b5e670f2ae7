from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef struct Board:
    unsigned int marks[2]

cdef unsigned int LINES[8]

cdef bint has_line(unsigned int marks) noexcept nogil

cdef class TicTacToe(Position):
    cdef Board board

    cdef int moves(self, Moves out) noexcept nogil
    cdef void make(self, Move move) noexcept nogil
    cdef void unmake(self, Move move) noexcept nogil
    cdef Status status(self) noexcept nogil
    cdef double utility(self) noexcept nogil
    cdef Key key(self) noexcept nogil
