from libc.stdint cimport int16_t

from engine.evaluation.chess.evaluator cimport ChessEvaluator
from engine.evaluation.chess.inputs cimport Diagram, DiagramRef
from engine.evaluation.chess.layers cimport UNITS, Weights
from engine.rules.chess.board cimport BoardRef
from engine.rules.memory cimport Pages
from engine.rules.position cimport Position

cdef struct Accumulator:  # One side's units, and the diagram that they are the sums for.
    int16_t units[UNITS]
    Diagram diagram

cdef int score_of(DiagramRef diagram, int turn, long long shares) noexcept nogil
cdef bint is_known_ending(BoardRef board) noexcept nogil

cdef class Network:
    cdef Pages memory
    cdef Weights* weights

cdef class NetworkChessEvaluator(ChessEvaluator):
    cdef public Network network
    cdef bint has_usual_weights
    cdef Accumulator accumulators[2][2]  # For each side, with its king on either wing.

    cdef int network_score(self, BoardRef board) noexcept nogil
