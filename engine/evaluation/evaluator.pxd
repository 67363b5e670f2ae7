from engine.rules.position cimport Key, Position

ctypedef double* Values

cdef enum:
    MAX_FEATURES = 64

cdef class Evaluator:
    cdef double weights[MAX_FEATURES]
    cdef int count
    cdef double noise
    cdef Key noise_seed

    cdef void measure(self, Position position, Values out) noexcept nogil
    cdef double jitter(self, Position position) noexcept nogil
    cdef double estimate(self, Position position) noexcept nogil
