from engine.rules.bits cimport Bits
from engine.rules.checkers.board cimport Board, BoardRef
from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef enum:
    MAX_IDLE_PLIES = 80

cdef extern from *:
    # Odd numbers with no pattern, which fold three bitboards into one.
    const Key FOLD_BLACK "0x9E3779B97F4A7C15ULL"
    const Key FOLD_WHITE "0xC2B2AE3D27D4EB4FULL"
    const Key FOLD_KINGS "0xD6E8FEB86659FD93ULL"

cdef Key board_key(BoardRef board, int turn) noexcept nogil
cdef Bits steppers(BoardRef board, int player) noexcept nogil
cdef Move starting(Bits piece) noexcept nogil
cdef Move ending(Bits square, bint is_man) noexcept nogil
cdef int write_jumps(BoardRef board, int player, Bits pieces, Moves out) noexcept nogil
cdef int write_routes(Move move, Bits square, Bits rivals, Bits empty, int first, int last, Moves out) noexcept nogil

cdef class Checkers(Position):
    cdef Board board
