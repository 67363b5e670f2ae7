cimport cython

from engine.knowledge.tables.distances cimport Numbering
from engine.rules.position cimport Moves, Position

cdef enum:
    SHORT_WIN = 40

@cython.final
cdef class Retrograde:
    cdef Numbering numbering
    cdef Position position
    cdef list blocks
    cdef int end
    cdef Moves moves
    cdef int* bounds
    cdef int* parents
    cdef int* queue
    cdef int queued
    cdef unsigned char* unrefuted
    cdef unsigned char* distances
    cdef unsigned char* needs

    cdef void* allocate(self, size_t count, size_t size) except NULL
    cdef void link(self, int number) noexcept nogil
    cdef void tell_parents(self, int child) noexcept nogil
