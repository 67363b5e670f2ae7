from engine.algorithms.state cimport Search
from engine.rules.position cimport Move

cdef int reduction(Search s, Move move, int index, int depth, bint main_line) noexcept nogil
cdef int internal_reduction(Search s, int depth) noexcept nogil
