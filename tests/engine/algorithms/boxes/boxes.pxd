from engine.evaluation.evaluator cimport Evaluator
from engine.rules.position cimport Position

cdef struct Board:
    int edges
    int lead  # The first player's.
    int pending  # Boxes that wait for the coin.

cdef int completed(int edges) noexcept nogil

cdef class Boxes(Position):
    cdef Board board

cdef class BoxesEvaluator(Evaluator):
    pass
