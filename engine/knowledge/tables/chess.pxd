from engine.knowledge.tables.distances cimport DistanceTables, Numbering
from engine.rules.position cimport Position

cdef class ChessNumbering(Numbering):
    cdef int locate(self, Position position) noexcept nogil
    cdef bint arrange(self, Position position, int number) noexcept nogil
    cdef int idle(self, Position position) noexcept nogil
    cdef bint can_restart(self, Position position) noexcept nogil

cdef class ChessTables(DistanceTables):
    pass
