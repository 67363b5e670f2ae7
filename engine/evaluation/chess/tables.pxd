from engine.evaluation.chess.army cimport Worth

cdef class Tables:
    cdef Worth worth
