from engine.rules.position cimport Key, Move, Moves, Position

cdef enum:
    HIGHEST_SCORE = 64

cdef struct ScoreBounds:
    int low  # The exact score lies from here
    int high  # to here.
    int empties

cdef class Guide:
    cdef readonly int step
    cdef int least_for_table
    cdef int least_for_lookahead
    cdef int history_weight
    cdef int root_empties
    cdef int book_empties

    cdef ScoreBounds score_bounds(self, Position position, int ply, int below_root, int beta) noexcept nogil
    cdef bint probe(self, Position position, int* score) noexcept nogil
    cdef int moves(self, Position position, Moves out, double* scores) noexcept nogil
    cdef Key key_after(self, Position position, Move move) noexcept nogil
