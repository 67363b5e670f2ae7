from engine.knowledge.hints.hints cimport Hints
from engine.rules.position cimport Position

cdef class CheckersHints(Hints):
    pass
