from libc.stdint cimport int16_t

from engine.knowledge.policies.policy cimport Policy
from engine.knowledge.policies.traits cimport TRAIT_ROWS
from engine.rules.position cimport Moves, Position

cdef enum:
    LEAVING, REACHING

cdef class ChessPolicy(Policy):
    cdef int16_t points[2][TRAIT_ROWS]

    cdef void rate(self, Position position, Moves moves, int count, int* out) noexcept nogil
