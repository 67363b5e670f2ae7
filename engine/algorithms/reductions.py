"""Late move reductions: a quiet move late in the order is first tried at less depth.

If it beats α all the same, it is searched again in full.

Internal reduction: a position that is new to the table did not matter to earlier iterations, and
its moves are badly ordered. It loses a ply; if it does matter, the next one finds it in the table.
"""

import math

import cython
from cython.cimports.engine.algorithms.history import history_score
from cython.cimports.engine.algorithms.node import record
from cython.cimports.engine.algorithms.picker import Picker
from cython.cimports.engine.algorithms.stack import Depth, StackEntry, Value
from cython.cimports.engine.algorithms.window import is_null_window
from cython.cimports.engine.trace.recorder import BY_INTERNAL_REDUCTION, NOT_IMPROVING

if not cython.compiled:
    from engine.algorithms.state import Search

FULL_MOVES = cython.declare(cython.int, 2)
HISTORY_PER_PLY = cython.declare(cython.int, 4096)
SCORE_PER_PLY = cython.declare(cython.int, 6400)  # With `policy`.
POLICY_PLIES = cython.declare(cython.double, 0.45)  # Spared for the move that a policy likes best.
MIN_INTERNAL_DEPTH = cython.declare(cython.int, 4)

PLIES = cython.declare(cython.double[64][64])  # By depth and place in the order.
for _depth in range(1, 64):
    for _place in range(1, 64):
        PLIES[_depth][_place] = 0.75 + math.log(_depth) * math.log(_place) / 2.25


def late_move_reduction(
    s: Search, picker: cython.pointer[Picker], depth: Depth, alpha: Value, beta: Value
) -> cython.int:
    """The plies to take from the move in hand."""
    most: cython.int = min(
        depth - 1 - s.tuning.min_reduced_depth,
        cython.cast(cython.int, s.tuning.max_reduction_share * depth + 0.5),
        depth if s.ply else s.tuning.max_root_reduction,
    )
    if most < 1 or picker.index < FULL_MOVES:
        return 0
    if not (s.tuning.reduces_checks or s.position.can_stand_pat()):
        return 0
    here: cython.pointer[StackEntry] = s.stack + s.ply
    usual: cython.double = PLIES[min(depth, 63)][min(picker.index + 1, 63)]
    usual -= not is_null_window(alpha, beta)
    usual += not here.is_improving
    plies: cython.int
    if s.position.is_noisy(picker.move):
        if s.hints.order_score(s.position, picker.move) >= 0:
            return 0
        plies = min(cython.cast(cython.int, usual), s.tuning.max_capture_reduction)
    else:
        usual += here.first_is_noisy  # Where a capture was best, a quiet move seldom is.
        if s.on.policy:
            plies = cython.cast(cython.int, usual - picker.score / SCORE_PER_PLY - POLICY_PLIES)
        else:
            plies = (
                cython.cast(cython.int, usual) - history_score(s, picker.move) // HISTORY_PER_PLY
            )
    if not here.is_improving:
        record(s, NOT_IMPROVING)
    return max(0, min(plies, most))


def internal_reduction(s: Search, depth: Depth) -> cython.int:
    if depth < MIN_INTERNAL_DEPTH or s.ply == 0:
        return 0
    s.estimates += 1
    record(s, BY_INTERNAL_REDUCTION)
    return 1
