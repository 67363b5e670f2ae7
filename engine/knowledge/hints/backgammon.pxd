from engine.knowledge.hints.hints cimport Hints
from engine.rules.position cimport Position

cdef class BackgammonHints(Hints):
    pass

cdef int point_score(int point, int count) noexcept nogil
