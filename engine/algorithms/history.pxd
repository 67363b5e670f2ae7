"""History: how often a quiet move has cut, anywhere in this search.

With `continuation`, it is also kept apart for each move that came one ply before, and two.
"""

cimport cython
from libc.stdlib cimport abs

from engine.algorithms.state cimport Search
from engine.rules.bits cimport prefetch
from engine.rules.position cimport DEEDS, MOVE_INDICES, Move

cdef enum:
    MAX_HISTORY = 8192
    PLIES_BACK = 2
    PER_CACHE_LINE = 32
    HISTORIES = 2 * <int>MOVE_INDICES
    CONTINUATIONS = 2 * <int>DEEDS * PLIES_BACK * <int>DEEDS

cdef inline short* history_entry(Search s, Move move) noexcept nogil:
    return <short*>s.history.data + s.position.turn * <int>MOVE_INDICES + s.position.move_index(move)

cdef inline short* continuations(Search s, int back) noexcept nogil:
    """By deed: the history of moves here, given the move made `back` plies before the last."""
    cdef int earlier = s.frames[s.ply - back].deed if s.ply > back else 0
    return <short*>s.continuations.data + (earlier * PLIES_BACK + back) * <int>DEEDS

cdef inline void send_for_history(Search s) noexcept nogil:
    cdef int back, line
    if s.on.continuation:
        for back in range(PLIES_BACK):
            for line in range(<int>DEEDS // <int>PER_CACHE_LINE):
                prefetch(continuations(s, back) + line * <int>PER_CACHE_LINE)

cdef inline int history_of(Search s, Move move) noexcept nogil:
    cdef int deed, total = history_entry(s, move)[0]
    if s.on.continuation:
        deed = s.position.deed(move)
        total += continuations(s, 0)[deed] + continuations(s, 1)[deed]
    return total

@cython.cdivision(True)
cdef inline void nudge(short* total, int change) noexcept nogil:
    """Each change also shrinks the total, so that it stays bounded and old news fades."""
    total[0] += change - total[0] * abs(change) // <int>MAX_HISTORY

cdef inline void adjust_history(Search s, Move move, int change) noexcept nogil:
    cdef int back, deed
    nudge(history_entry(s, move), change)
    if s.on.continuation:
        deed = s.position.deed(move)
        for back in range(PLIES_BACK):  # These are met less often, so each time counts double.
            nudge(continuations(s, back) + deed, 2 * change)
