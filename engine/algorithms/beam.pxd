from engine.algorithms.state cimport Search
from engine.rules.position cimport Moves

cdef int narrow(Search s, Moves moves, int count, int depth) noexcept nogil
