"""Policy: quiet moves rank by how likely a learnt model thinks each is to be the best.

History knows nothing when a search begins, and then only what has cut elsewhere. A policy looks at
this position. It takes the place of the game's own guess and of the killers; history is added.
"""

import cython
from cython.cimports.engine.algorithms.history import history_score, prefetch_continuations
from cython.cimports.engine.algorithms.moves import scores_of
from cython.cimports.engine.knowledge.policies.policy import MAX_RATED
from cython.cimports.engine.rules.position import Move, Moves

if not cython.compiled:
    from engine.algorithms.state import Search

HISTORY_PER_POINT = cython.declare(cython.int, 11)


def score_by_policy(s: Search, moves: Moves, count: cython.int) -> cython.void:
    """Score the moves that have none yet. Before its history, the likeliest has 0."""
    scores: cython.p_double = scores_of(s, moves)
    quiet = cython.declare(Move[MAX_RATED])
    places = cython.declare(cython.int[MAX_RATED])
    points = cython.declare(cython.int[MAX_RATED])
    rated: cython.int = 0
    index: cython.int
    for index in range(count):
        quiet[rated], places[rated] = moves[index], index
        rated += scores[index] == 0
    if rated == 0:
        return
    prefetch_continuations(s)
    s.policy.rate(s.position, quiet, rated, points)
    most: cython.int = points[0]
    for index in range(rated):
        most = max(most, points[index])
    for index in range(rated):
        behind: cython.int = most - points[index]
        scores[places[index]] = history_score(s, quiet[index]) - behind * HISTORY_PER_POINT
