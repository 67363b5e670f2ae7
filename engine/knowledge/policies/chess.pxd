from libc.stdint cimport int16_t

from engine.knowledge.policies.context cimport ContextRef
from engine.knowledge.policies.policy cimport Policy
from engine.rules.bits cimport Bits
from engine.rules.position cimport Moves, Position

cdef enum:
    LEAVING, REACHING

cdef enum:
    INPUTS = 6
    FROM_KING = 15 * 8  # Up to seven ranks either way, and seven files.

cdef enum:  # Where each input has its rows.
    SQUARE = 0
    NEARNESS = SQUARE + 3 * 6 * 64
    MOBILITY = NEARNESS + 2 * 6 * FROM_KING
    THREATS = MOBILITY + 6 * 16 * 4
    FILES = THREATS + 6 * 256
    CONTEST = FILES + 6 * 16 * 8
    INPUT_ROWS = CONTEST + 6 * 4 * 3 * 2 * 4

cdef void find_inputs(ContextRef context, int kind, int origin, int square, int* rows) noexcept nogil
cdef int from_king(int seen, int king) noexcept nogil
cdef int threat_bits(ContextRef context, int kind, Bits attacks) noexcept nogil
cdef int file_bits(ContextRef context, int square) noexcept nogil

cdef class ChessPolicy(Policy):
    cdef int16_t points[2][INPUT_ROWS]
