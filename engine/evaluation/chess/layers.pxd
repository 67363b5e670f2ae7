from libc.stdint cimport uint16_t, uint64_t

cdef extern from "layers.h" nogil:
    enum:
        ROWS, UNITS, MAX_INPUTS, UNIT_ONE, WEIGHT_ONE

    ctypedef struct Input:
        uint16_t own
        uint16_t rival

    ctypedef struct InputList:
        int count
        Input of[MAX_INPUTS]

    ctypedef struct Weights:
        pass

    ctypedef struct Accumulator:
        uint64_t keys[2]

    void refresh(Weights* net, InputList* sides, Accumulator* cached) noexcept
    int infer(Weights* net, Accumulator* cached, int turn, InputList* sides, int phase) noexcept

ctypedef Input* Cursor
