from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.bits cimport Bits
from engine.rules.othello cimport WIDTH, Board
from engine.rules.position cimport Position

cdef enum:
    PLACES = 48  # The entries that one position reads: 46 for patterns, mobility and parity.
    WORDS = 12
    MOBILITY = 46
    PARITY = 47
    TERMS = 13
    PHASES = 15
    PHASE_MOVES = 4
    MOVE_COUNTS = 24

ctypedef unsigned short* Codes

# What one side's discs in one row add to every code. A word holds four codes, added at once.
cdef Bits ROW_CODES[WIDTH][256][WORDS]

cdef int phase_of(Board board) noexcept nogil
cdef void encode(Board board, Codes out) noexcept nogil
cdef int odd_quadrants_open(Bits empty, Bits legal) noexcept nogil

cdef class PatternEvaluator(Evaluator):
    cdef bytes content
    cdef short* entries
