from engine.evaluation.chess.army cimport ArmyRef
from engine.evaluation.chess.evaluator cimport ChessEvaluator
from engine.evaluation.chess.layers cimport Ground, Weights
from engine.rules.bits cimport Bits
from engine.rules.memory cimport Pages

cdef enum:
    GROUNDS = 512

cdef Bits mark_of(ArmyRef army) noexcept nogil

cdef class Network:
    cdef Pages memory
    cdef Weights* weights

cdef class NetworkChessEvaluator(ChessEvaluator):
    cdef public Network network
    cdef Ground grounds[GROUNDS]

    cdef int residual(self, ArmyRef armies, int lead, int phase) noexcept nogil
    cdef Ground* ground_for(self, ArmyRef first, ArmyRef second) noexcept nogil
