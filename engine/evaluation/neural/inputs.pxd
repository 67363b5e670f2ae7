from engine.evaluation.neural.layers cimport Shown
from engine.rules.backgammon.board cimport Side
from engine.rules.bits cimport Bits

cdef enum:
    MEASURES = 100  # Where a side's measures start, after its points.
    SIDE_INPUTS = 119

cdef struct Outline:  # One side, in its own numbering.
    Side checkers
    int base  # Its first input.
    Bits held
    Bits made
    int rear
    int pips
    int pips_to_home

ctypedef Outline* Team

cdef inline void show(Shown inputs, int index, float value) noexcept nogil:
    inputs.index[inputs.count] = index
    inputs.value[inputs.count] = value
    inputs.count += value != 0

cdef bint describe(Side mine, Side theirs, Shown inputs) noexcept nogil
cdef void show_checkers(Side checkers, int base, Team us, Shown inputs) noexcept nogil
cdef void show_race(Team us, Team them, Shown inputs) noexcept nogil
cdef void show_contact(Team us, Team them, Shown inputs) noexcept nogil
cdef void show_blockade(Team us, Team them, Shown inputs) noexcept nogil
cdef void show_shots(Team us, Team them, Shown inputs) noexcept nogil
cdef Bits reach_of_double(Bits held, int on_bar, Bits free, int die) noexcept nogil
cdef float lead(float ours, float theirs) noexcept nogil
