from engine.evaluation.evaluator cimport Evaluator, Values
from engine.evaluation.neural.network cimport Network
from engine.rules.position cimport Position

cdef class NetworkEvaluator(Evaluator):
    cdef public Network network
