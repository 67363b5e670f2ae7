cimport cython

from engine.rules.bits cimport Bits

cdef enum:
    BOOK_DISCS = 12

@cython.final
cdef class Connect4Book:
    cdef const unsigned char[::1] mapped
    cdef const unsigned char* records
    cdef int count

    cdef bint probe(self, Bits mine, Bits taken, int* score) noexcept nogil
    cdef bint find(self, int code, int* score) noexcept nogil

cdef int code_of(Bits mine, Bits taken, bint mirrored) noexcept nogil
