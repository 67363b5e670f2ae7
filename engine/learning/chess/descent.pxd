cimport cython

from engine.evaluation.chess.evaluator cimport ChessEvaluator
from engine.evaluation.chess.layers cimport InputList
from engine.rules.bits cimport Bits

cdef extern from "slopes.h" nogil:
    ctypedef struct Model:
        pass

    ctypedef struct Units:
        pass

    float predict(Model* model, InputList* sides, float early, Units* units) noexcept
    void backpropagate(
        Model* model, InputList* sides, float early, Units* units, float slope, Model* slopes
    ) noexcept

cdef struct Prediction:
    InputList sides[2]
    Units units
    float early
    float share  # How much of the network's output reaches the score.
    float score

@cython.final
cdef class Descent:
    cdef ChessEvaluator base
    cdef object memory
    cdef Model* model

    cdef void consider(self, Bits* diagram, Prediction* out) noexcept nogil
