from engine.algorithms.state cimport Search
from engine.knowledge.hints.hints cimport CORRECTION_ENTRIES, CORRECTION_KEYS

cdef enum:
    CORRECTIONS = 2 * <int>CORRECTION_KEYS * <int>CORRECTION_ENTRIES

cdef double corrected_evaluation(Search s) noexcept nogil
cdef void update_correction(
    Search s, int depth, double score, double alpha, double beta
) noexcept nogil
cdef float* correction_for(Search s, int kind) noexcept nogil
