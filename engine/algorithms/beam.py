"""Forward pruning: only the few moves that the evaluation ranks highest are searched on.

A move that the previous pass or the table found best keeps its place, whatever its rank.
"""

import cython
from cython.cimports.engine.algorithms.ordering import select_best
from cython.cimports.engine.algorithms.state import ascend, credit, descend_for, marks_of
from cython.cimports.engine.rules.position import Moves
from cython.cimports.engine.trace.recorder import BEAM_RANKING, BY_BEAM, NATURAL
from cython.cimports.libc.math import INFINITY

if not cython.compiled:
    from engine.algorithms.state import Search


def narrow(s: Search, moves: Moves, count: cython.int) -> cython.int:
    """Bring the moves to keep to the front, the best first, and count them."""
    marks: cython.p_double = marks_of(s, moves)
    first: cython.int = s.frames[s.ply].lead != NATURAL
    index: cython.int
    for index in range(first, count):
        descend_for(s, moves[index], BEAM_RANKING)
        marks[index] = -s.value(0, -INFINITY, INFINITY)
        ascend(s, moves[index])
    for index in range(first, s.beam_width):
        select_best(moves + index, marks + index, count - index)
    credit(s, BY_BEAM)
    s.estimates += 1
    return s.beam_width
