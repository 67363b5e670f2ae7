from engine.knowledge.hints.hints cimport Hints
from engine.rules.chess.board cimport BoardRef
from engine.rules.chess.threats cimport Threats
from engine.rules.position cimport Position

cdef class ChessHints(Hints):
    cdef Threats threats  # Of the board whose moves were last scored.

cdef BoardRef board_of(Position position) noexcept nogil
