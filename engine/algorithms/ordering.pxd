from engine.algorithms.state cimport Search
from engine.rules.position cimport Move, Moves
from engine.trace.recorder cimport (
    CAPTURE, HISTORY, KILLER, NATURAL, POLICY, PREVIOUS_LINE, TABLE_MOVE, Source,
)

cdef enum:
    CAPTURE_MARK = 4_000_000

cdef int rank_noisy(Search s, Moves moves, int count) noexcept nogil
cdef void rank_quiet(Search s, Moves moves, int count) noexcept nogil
cdef void credit_cutoff(Search s, Moves moves, int index, int depth) noexcept nogil

cdef inline Source source_of(Search s, double mark) noexcept nogil:
    if abs(mark) >= <int>CAPTURE_MARK:
        return CAPTURE
    if s.on.policy:
        return POLICY
    return HISTORY if mark == <int>mark else KILLER

cdef inline bint promote(Moves moves, int count, Move move) noexcept nogil:
    """Bring `move` to the front, if it is there. The others keep their order."""
    cdef int index = 0
    while index < count and moves[index] != move:
        index += 1
    if index == count:
        return False
    while index:
        moves[index] = moves[index - 1]
        index -= 1
    moves[0] = move
    return True

cdef inline void select_best(Moves moves, double* marks, int count) noexcept nogil:
    """Swap the move with the highest mark to the front. A cutoff may spare sorting the rest."""
    cdef int index, best = 0
    cdef double highest = marks[0]
    for index in range(1, count):
        if marks[index] > highest:
            best, highest = index, marks[index]
    moves[0], moves[best] = moves[best], moves[0]
    marks[0], marks[best] = marks[best], marks[0]

cdef inline Source choose_lead(Search s, Moves moves, int count, Move* table_move) noexcept nogil:
    """On its first way down, a pass takes the line that the pass before it found best."""
    if s.followed == s.ply and s.ply < s.previous_length:
        s.followed += 1
        if promote(moves, count, s.previous_line[s.ply]):
            return PREVIOUS_LINE
    if s.on.ordering and table_move != NULL and promote(moves, count, table_move[0]):
        return TABLE_MOVE
    return NATURAL
