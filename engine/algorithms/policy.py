"""Policy: quiet moves rank by how likely a learnt model thinks each is to be the best.

History knows nothing when a search begins, and then only what has cut elsewhere. A policy looks at
this position. It takes the place of the game's own guess and of the killers; history is added.
"""

import cython
from cython.cimports.engine.algorithms.history import history_of, send_for_history
from cython.cimports.engine.algorithms.state import marks_of
from cython.cimports.engine.knowledge.policies.policy import MAX_RATED
from cython.cimports.engine.rules.position import Move, Moves

if not cython.compiled:
    from engine.algorithms.state import Search

HISTORY_PER_POINT = cython.declare(cython.int, 11)


def rank_by_policy(s: Search, moves: Moves, count: cython.int) -> cython.void:
    """Mark the moves that have no mark yet. Before its history, the likeliest has 0."""
    marks: cython.p_double = marks_of(s, moves)
    quiet = cython.declare(Move[MAX_RATED])
    places = cython.declare(cython.int[MAX_RATED])
    points = cython.declare(cython.int[MAX_RATED])
    rated: cython.int = 0
    index: cython.int
    for index in range(count):
        quiet[rated], places[rated] = moves[index], index
        rated += marks[index] == 0
    if rated == 0:
        return
    send_for_history(s)
    s.policy.rate(s.position, quiet, rated, points)
    most: cython.int = points[0]
    for index in range(rated):
        most = max(most, points[index])
    for index in range(rated):
        behind: cython.int = most - points[index]
        marks[places[index]] = history_of(s, quiet[index]) - behind * HISTORY_PER_POINT
