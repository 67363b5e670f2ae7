from engine.algorithms.state cimport Search
from engine.rules.position cimport Move, Moves

cdef bint reverse_futility_cutoff(Search s, int depth, double beta) noexcept nogil
cdef bint is_futile(Search s, int index, int depth, double alpha, double beta) noexcept nogil
cdef double scaled(Search s, double margin) noexcept nogil
cdef bint loses_too_much(Search s, double loss, int depth, double alpha) noexcept nogil
cdef int skip_quiet(Search s, Moves moves, int count, int depth) noexcept nogil
cdef int skip_losing_captures(Search s, Moves moves, int count) noexcept nogil
cdef int keep_forcing(Search s, Moves moves, int count, bint noisy) noexcept nogil
cdef double delta_bound(Search s, Move move, double stand_pat) noexcept nogil
