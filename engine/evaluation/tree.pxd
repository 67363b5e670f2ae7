from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.position cimport Position

cdef class TreeEvaluator(Evaluator):
    cdef object averages
