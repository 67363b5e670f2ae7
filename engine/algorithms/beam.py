"""Forward pruning: only the few moves that the evaluation ranks highest are searched on.

A move that the previous iteration or the table found best keeps its place, whatever its rank.
"""

import cython
from cython.cimports.engine.algorithms.moves import (
    ascend,
    child_value,
    descend_for,
    scores_of,
    select_best,
)
from cython.cimports.engine.algorithms.node import record
from cython.cimports.engine.algorithms.stack import Depth
from cython.cimports.engine.rules.position import Moves
from cython.cimports.engine.trace.recorder import BEAM_RANKING, BY_BEAM, NATURAL
from cython.cimports.libc.math import INFINITY

if not cython.compiled:
    from engine.algorithms.state import Search


def narrow(s: Search, moves: Moves, count: cython.int, depth: Depth) -> cython.int:
    """Bring the moves to keep to the front, the best first, and count them."""
    if depth <= 1 or count <= s.beam_width:
        return count
    scores: cython.p_double = scores_of(s, moves)
    first: cython.int = s.stack[s.ply].first_source != NATURAL
    index: cython.int
    for index in range(first, count):
        descend_for(s, moves[index], BEAM_RANKING)
        scores[index] = child_value(s, 0, -INFINITY, INFINITY)
        ascend(s, moves[index])
    for index in range(first, s.beam_width):
        select_best(moves + index, scores + index, count - index)
    record(s, BY_BEAM)
    s.estimates += 1
    return s.beam_width
