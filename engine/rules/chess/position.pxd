from engine.rules.bits cimport Bits
from engine.rules.chess.board cimport Board, BoardRef
from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef void refuse_impossible_checks(BoardRef board, Bits skipped)

cdef class Chess(Position):
    cdef Board board
