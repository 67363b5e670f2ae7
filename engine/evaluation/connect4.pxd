from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.bits cimport Bits
from engine.rules.position cimport Position

cdef int pairs_along(Bits discs, Bits room, int step) noexcept nogil
cdef int open_pairs(Bits discs, Bits rivals) noexcept nogil
cdef int zugzwang(Bits odd, Bits even, Bits now) noexcept nogil
cdef Bits above_lowest(Bits cells) noexcept nogil
cdef bint is_unstoppable(Bits cells, Bits now) noexcept nogil
cdef int centrality(Bits discs) noexcept nogil

cdef class Connect4Evaluator(Evaluator):
    pass
