from libc.stdint cimport uint16_t, uint64_t

cdef extern from "layers.h" nogil:
    enum:
        ROWS, UNITS, MAX_INPUTS, UNIT_ONE, WEIGHT_ONE

    ctypedef struct Input:
        uint16_t own
        uint16_t rival

    ctypedef struct Inputs:
        int count
        Input of[MAX_INPUTS]

    ctypedef struct Weights:
        pass

    ctypedef struct Accumulator:
        uint64_t keys[2]

    void refresh(Weights* net, Inputs* sides, Accumulator* cached) noexcept
    int forward(Weights* net, Accumulator* cached, int turn, Inputs* sides, int phase) noexcept

ctypedef Input* Cursor
