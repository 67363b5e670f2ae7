from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef struct Board:
    unsigned int marks[2]

cdef unsigned int LINES[8]

cdef bint has_line(unsigned int marks) noexcept nogil

cdef class TicTacToe(Position):
    cdef Board board
