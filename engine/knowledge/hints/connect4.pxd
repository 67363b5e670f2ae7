from engine.knowledge.hints.hints cimport Hints
from engine.rules.position cimport Position

cdef class Connect4Hints(Hints):
    pass
