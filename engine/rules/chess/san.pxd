from engine.rules.chess.board cimport BoardRef
from engine.rules.position cimport Move

cdef str san(BoardRef board, Move move)
cdef str whence(BoardRef board, Move move)
cdef Move move_named(BoardRef board, bytes name) except? 0
