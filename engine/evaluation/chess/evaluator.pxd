from engine.evaluation.chess.army cimport ArmyRef
from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.chess.board cimport BoardRef
from engine.rules.position cimport Position

cdef enum:
    MATERIAL_TERMS = 5

cdef void muster(ArmyRef army, BoardRef board, int side) noexcept nogil
cdef int phase_of(BoardRef board) noexcept nogil

cdef class ChessEvaluator(Evaluator):
    cdef void measure(self, Position position, Values out) noexcept nogil
