from engine.evaluation.chess.army cimport ArmyRef
from engine.evaluation.chess.evaluator cimport ChessEvaluator
from engine.evaluation.chess.layers cimport Accumulator, Weights
from engine.rules.bits cimport Bits
from engine.rules.memory cimport Pages

cdef enum:
    ACCUMULATORS = 512

cdef Bits pawn_king_key(ArmyRef army) noexcept nogil

cdef class Network:
    cdef Pages memory
    cdef Weights* weights

cdef class NetworkChessEvaluator(ChessEvaluator):
    cdef public Network network
    cdef Accumulator accumulators[ACCUMULATORS]

    cdef Accumulator* accumulator_for(self, ArmyRef first, ArmyRef second) noexcept nogil
