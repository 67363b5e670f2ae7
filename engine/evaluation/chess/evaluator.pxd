from engine.evaluation.chess.army cimport ArmyRef, Score, WorthRef
from engine.evaluation.chess.tables cimport Tables
from engine.evaluation.chess.terms cimport TERMS, Scores
from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.chess.board cimport BoardRef
from engine.rules.position cimport Position

cdef enum:
    MATERIAL_TERMS = 5
    MOP_UP = MATERIAL_TERMS + <int>TERMS
    DRAWISHNESS

cdef int usual_worth[MATERIAL_TERMS]

cdef void score_armies(
    BoardRef board, WorthRef worth, ArmyRef armies, Scores mine, Scores theirs
) noexcept nogil
cdef int taper(Score score, int phase) noexcept nogil
cdef void muster(ArmyRef army, BoardRef board, int side) noexcept nogil

cdef class ChessEvaluator(Evaluator):
    cdef Tables held_tables

    cdef int measure_board(self, BoardRef board, Values out) noexcept nogil
