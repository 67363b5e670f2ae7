from engine.algorithms.moves cimport descend, push_moves
from engine.algorithms.state cimport Search
from engine.rules.position cimport Move, Moves
from engine.trace.recorder cimport REVERSED

cdef void arrange(Search s, Moves moves, int count, int depth) noexcept nogil
cdef int compare_scores(const void* left, const void* right) noexcept nogil
cdef void score_moves(Search s, Search oracle, Moves moves, int count, int depth) noexcept nogil

# These are inline so that a search with no order makes no call.

cdef inline int push_in_order(Search s, int depth) noexcept nogil:
    """`push_moves`, in the order that the search was asked for."""
    cdef int count = push_moves(s)
    if s.order:
        arrange(s, s.move_stack + s.moves_held - count, count, depth)
    return count

cdef inline void descend_in_order(Search s, Move move) noexcept nogil:
    """`descend`, and tell the trace if the order put this move where it is."""
    cdef bint is_placed = s.order and (s.order == REVERSED or not s.position.at_chance)
    descend(s, move)
    if is_placed:
        s.stack[s.ply].arrival.source = s.order
