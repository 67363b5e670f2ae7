from libc.stdint cimport uint16_t, uint64_t

cdef extern from "layers.h" nogil:
    enum:
        ROWS, UNITS, MAX_FACTS, UNIT_ONE, WEIGHT_ONE

    ctypedef struct Fact:
        uint16_t own
        uint16_t rival

    ctypedef struct Facts:
        int count
        Fact of[MAX_FACTS]

    ctypedef struct Weights:
        pass

    ctypedef struct Ground:
        uint64_t marks[2]

    void lay_ground(Weights* net, Facts* sides, Ground* ground) noexcept
    int judge(Weights* net, Ground* ground, int turn, Facts* sides, int phase) noexcept

ctypedef Fact* Cursor
