from engine.evaluation.chess.army cimport ArmyRef, WorthRef
from engine.evaluation.chess.tables cimport Tables
from engine.evaluation.chess.terms cimport Scores
from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.chess.board cimport BoardRef
from engine.rules.position cimport Key, Position

cdef enum:
    MATERIAL_TERMS = 5
    REMEMBERED = 16384

cdef union Number:
    double value
    Key bits

cdef struct Memo:
    Number score
    Key check  # The key xor the score, so that an entry torn by two threads matches no position.

cdef void score_armies(
    BoardRef board, WorthRef worth, ArmyRef armies, Scores mine, Scores theirs
) noexcept nogil
cdef void muster(ArmyRef army, BoardRef board, int side) noexcept nogil
cdef int phase_of(BoardRef board) noexcept nogil

cdef class ChessEvaluator(Evaluator):
    cdef Tables held_tables
    cdef Memo memos[REMEMBERED]

    cdef double estimate(self, Position position) noexcept nogil
    cdef void measure(self, Position position, Values out) noexcept nogil
