from engine.algorithms.state cimport Search
from engine.rules.position cimport Moves

cdef double secondary_search(Search s, Moves moves, int count, int depth, double score) noexcept nogil
cdef double beyond_line(Search s) noexcept nogil
