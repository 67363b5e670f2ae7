cimport cython

from engine.rules.memory cimport Pages

@cython.final
cdef class TableBuffer:
    cdef Pages memory
    cdef char* data
    cdef readonly size_t size
    cdef unsigned int generation
    cdef unsigned int oldest  # The first generation whose entries still count.
