from engine.algorithms.state cimport Search
from engine.rules.position cimport Moves

cdef void score_by_policy(Search s, Moves moves, int count) noexcept nogil
