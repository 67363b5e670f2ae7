from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.position cimport Position

cdef class TicTacToeEvaluator(Evaluator):
    pass
