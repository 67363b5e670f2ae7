from libc.stdint cimport uint16_t

cdef extern from "layers.h" nogil:
    enum:
        ROWS, UNITS, MOST_FACTS, UNIT_ONE, WEIGHT_ONE

    ctypedef struct Fact:
        uint16_t own
        uint16_t rival

    ctypedef struct Facts:
        int count
        Fact of[MOST_FACTS]

    ctypedef struct Weights:
        pass

    int judge(Weights* net, Facts* sides, int phase) noexcept

ctypedef Fact* Cursor
