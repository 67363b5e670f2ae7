from libc.stdint cimport int16_t, int64_t, uint16_t

cdef extern from "layers.h" nogil:
    enum:
        ROWS, UNITS, STAGES, MAX_PIECES, UNIT_ONE, WEIGHT_ONE, OUTPUT_ONE

    ctypedef struct Rows:
        int count
        uint16_t of[MAX_PIECES]

    ctypedef struct Changes:
        Rows added
        Rows removed

    ctypedef struct Weights:
        pass

    int64_t infer(Weights* net, int16_t* units, Changes* changes, int stage, int order) noexcept
