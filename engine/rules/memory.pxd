cimport cython

@cython.final
cdef class Block:
    cdef char* data

@cython.final
cdef class Pages:
    cdef object mapping
    cdef char* data
