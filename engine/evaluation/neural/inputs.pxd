from engine.evaluation.neural.layers cimport InputsRef
from engine.rules.backgammon.board cimport Side
from engine.rules.bits cimport Bits

cdef enum:
    MEASURES = 100  # Where a side's measures start, after its points.
    SIDE_INPUTS = 119

cdef struct Summary:  # One side, in its own numbering.
    Side checkers
    int base  # Its first input.
    Bits held
    Bits made
    int rear
    int pips
    int pips_to_home

ctypedef Summary* SummaryRef

cdef bint describe(Side mine, Side theirs, InputsRef inputs) noexcept nogil
cdef void add(InputsRef inputs, int index, float value) noexcept nogil
cdef void add_checkers(Side checkers, int base, SummaryRef us, InputsRef inputs) noexcept nogil
cdef void add_race(SummaryRef us, SummaryRef them, InputsRef inputs) noexcept nogil
cdef void add_contact(SummaryRef us, SummaryRef them, InputsRef inputs) noexcept nogil
cdef void add_blockade(SummaryRef us, SummaryRef them, InputsRef inputs) noexcept nogil
cdef void add_shots(SummaryRef us, SummaryRef them, InputsRef inputs) noexcept nogil
cdef Bits reach_of_double(Bits held, int on_bar, Bits free, int die) noexcept nogil
cdef float lead(float ours, float theirs) noexcept nogil
