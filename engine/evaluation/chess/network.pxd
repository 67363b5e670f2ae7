from engine.evaluation.chess.army cimport ArmyRef
from engine.evaluation.chess.evaluator cimport ChessEvaluator
from engine.evaluation.chess.layers cimport Weights
from engine.rules.memory cimport Pages

cdef class Network:
    cdef Pages memory
    cdef Weights* weights

cdef class NetworkChessEvaluator(ChessEvaluator):
    cdef public Network network

    cdef int residual(self, ArmyRef armies, int lead, int phase) noexcept nogil
