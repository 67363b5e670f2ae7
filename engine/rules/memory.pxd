cimport cython

@cython.final
cdef class Block:
    cdef char* data
