from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.bits cimport Bits
from engine.rules.position cimport Position

cdef enum:
    FEW_MOVES = 4
    ENDGAME = 20  # Empty squares.

cdef int lead(Bits mine, Bits theirs, Bits squares) noexcept nogil
cdef Bits full_edges(Bits taken) noexcept nogil
cdef Bits stable_edges(Bits discs, Bits anchors) noexcept nogil

cdef class OthelloEvaluator(Evaluator):
    pass
