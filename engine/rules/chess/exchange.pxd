from engine.rules.bits cimport Bits
from engine.rules.chess.board cimport BoardRef
from engine.rules.position cimport Move

cdef int worth[7]

cdef int capture_value(BoardRef board, Move move) noexcept nogil
cdef int recapture(BoardRef board, int square, int side, int victim, Bits taken) noexcept nogil
cdef int exchange(BoardRef board, Move move) noexcept nogil
cdef int noisy_score(BoardRef board, Move move) noexcept nogil
