from engine.evaluation.patterns cimport PHASES
from engine.learning.othello.self_play cimport Sample

cdef enum:
    LANES = 16  # An entry's worth in each phase, then how often it was seen: one cache line.
    SEEN = 15

cdef float SPREAD[PHASES][LANES]  # How much of a step for one phase reaches each other.

cdef double learn(Sample* sample, float* model, int* shared) noexcept nogil
