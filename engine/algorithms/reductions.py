"""Late move reductions: a quiet move late in the order is first tried at less depth.

If it beats α all the same, it is searched again in full. With `bold`, checks and their answers
are reduced too, and a move may lose all its depth, so that only quiescence looks at it.

Internal reduction: a position that is new to the table did not matter to the passes before, and
its moves are badly ordered. It loses a ply; if it does matter, the next pass finds it in the table.
"""

import math

import cython
from cython.cimports.engine.algorithms.history import history_of
from cython.cimports.engine.algorithms.state import Frame, credit
from cython.cimports.engine.algorithms.trend import credit_trend, is_falling
from cython.cimports.engine.rules.position import Move
from cython.cimports.engine.trace.recorder import BY_INTERNAL_REDUCTION

if not cython.compiled:
    from engine.algorithms.state import Search

FULL_MOVES = cython.declare(cython.int, 2)
HISTORY_PER_PLY = cython.declare(cython.int, 4096)
MARK_PER_PLY = cython.declare(cython.int, 4600)  # With `policy`.
POLICY_PLIES = cython.declare(cython.double, 0.45)  # Spared for the move that a policy likes best.
MIN_INTERNAL_DEPTH = cython.declare(cython.int, 4)

PLIES = cython.declare(cython.double[64][64])  # By depth and place in the order.
for _depth in range(1, 64):
    for _place in range(1, 64):
        PLIES[_depth][_place] = 0.75 + math.log(_depth) * math.log(_place) / 2.25


def reduction(
    s: Search, move: Move, index: cython.int, depth: cython.int, main_line: cython.bint
) -> cython.int:
    most: cython.int = depth - 1 if s.on.bold else depth - 2
    if most < 1 or index < FULL_MOVES or not (s.on.bold or s.position.can_stand_pat()):
        return 0
    frame: cython.pointer[Frame] = s.frames + s.ply
    usual: cython.double = PLIES[min(depth, 63)][min(index + 1, 63)] - main_line + is_falling(s)
    plies: cython.int
    if s.position.is_noisy(move):
        if s.position.promise(move) >= 0:
            return 0
        plies = cython.cast(cython.int, usual)
        if s.on.tactics:  # A combination starts with a move that looks bad.
            most = 1
    else:
        usual += frame.noisy_lead  # Where a capture was best, a quiet move seldom is.
        if s.on.policy:
            plies = cython.cast(cython.int, usual - frame.mark / MARK_PER_PLY - POLICY_PLIES)
        else:
            plies = cython.cast(cython.int, usual) - history_of(s, move) // HISTORY_PER_PLY
    credit_trend(s)
    return max(0, min(plies, most))


def internal_reduction(s: Search, depth: cython.int) -> cython.int:
    if depth < MIN_INTERNAL_DEPTH or s.ply == 0:
        return 0
    s.estimates += 1
    credit(s, BY_INTERNAL_REDUCTION)
    return 1
