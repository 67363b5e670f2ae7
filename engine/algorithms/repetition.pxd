"""Early repetition: whoever gains by repeating a position once can do so until the game is drawn.

So the second time counts as the draw, which the search then sees four plies sooner.
"""

from engine.algorithms.state cimport Search, leave_leaf
from engine.trace.recorder cimport RECURRED

cdef inline bint recurs(Search s) noexcept nogil:
    """Only since the root: what stood once before it was not this search's choice."""
    cdef int span = min(s.ply, s.position.reversible_plies())
    return span >= 4 and s.position.repetitions(s.position.key(), span) > 0

cdef inline double leave_recurred(Search s) noexcept nogil:
    s.estimates += 1  # The score belongs to this path, and proves nothing of the position.
    return leave_leaf(s, RECURRED, 0)
