"""Null move: if giving up the turn would still reach β, a real move surely would.

That is false in zugzwang, so a game refuses the null move where zugzwang is likely.
"""

import cython
from cython.cimports.engine.algorithms.moves import arrive, child_value
from cython.cimports.engine.algorithms.node import annotate
from cython.cimports.engine.algorithms.stack import Depth, Value
from cython.cimports.engine.algorithms.static_eval import static_eval
from cython.cimports.engine.algorithms.window import cuts, just_below
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.rules.position import NULL_MOVE
from cython.cimports.engine.trace.recorder import NULL_TEST

if not cython.compiled:
    from engine.algorithms.state import Search

MIN_DEPTH = cython.declare(cython.int, 2)


def null_move_cutoff(s: Search, depth: Depth, beta: Value, score: cython.p_double) -> cython.bint:
    if depth < MIN_DEPTH or is_decided(beta) or s.stack[s.ply].arrival.purpose == NULL_TEST:
        return False
    evaluation: Value = static_eval(s)
    if evaluation < beta:
        return False
    # The deeper the node, and the further it stands above β, the shallower the test may be.
    lead: cython.int = cython.cast(cython.int, min(3.0, (evaluation - beta) / (2 * s.unit)))
    saved: cython.int = 3 + depth // 4 + lead
    shallow: cython.int = max(0, depth - saved)
    if not s.position.make_null():
        return False
    arrive(s, NULL_MOVE, NULL_TEST, False)
    s.stack[s.ply].piece_to = 0
    score[0] = child_value(s, shallow, just_below(beta), beta)
    s.ply -= 1
    s.position.unmake_null()
    if s.stopped or not cuts(s, score[0], beta):
        return False
    if is_decided(score[0]):  # A win that needs a null move proves no win.
        score[0] = evaluation
    annotate(s, score[0], shallow)
    s.estimates += cuts(s, score[0], beta)
    return cuts(s, score[0], beta)
