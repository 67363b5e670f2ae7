cimport cython

@cython.final
cdef class Arena:
    cdef object mapping
    cdef char* data
    cdef readonly size_t size
    cdef unsigned int generation
