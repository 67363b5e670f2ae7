from engine.knowledge.tables.distances cimport DistanceTables, Numbering
from engine.rules.position cimport Position

cdef class ChessNumbering(Numbering):
    pass

cdef class ChessTables(DistanceTables):
    pass
