from engine.rules.position cimport Position

cdef class Endgames:
    cdef bint probe(self, Position position, int ply, double* score) noexcept nogil
