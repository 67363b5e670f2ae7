"""Late move reductions: a quiet move late in the order is first tried at less depth.

If it beats α all the same, it is searched again in full.
"""

import math

import cython
from cython.cimports.engine.rules.position import Move

if not cython.compiled:
    from engine.algorithms.state import Search

LEAST_DEPTH = cython.declare(cython.int, 3)
FULL_MOVES = cython.declare(cython.int, 2)
HISTORY_PER_PLY = cython.declare(cython.int, 4096)

PLIES = cython.declare(cython.uchar[64][64])  # By depth and place in the order.
for _depth in range(1, 64):
    for _place in range(1, 64):
        PLIES[_depth][_place] = int(0.75 + math.log(_depth) * math.log(_place) / 2.25)


def reduction(
    s: Search, move: Move, index: cython.int, depth: cython.int, main_line: cython.bint
) -> cython.int:
    if depth < LEAST_DEPTH or index < FULL_MOVES or not s.position.can_stand_pat():
        return 0
    if s.position.is_noisy(move) and s.position.promise(move) >= 0:
        return 0
    plies: cython.int = PLIES[min(depth, 63)][min(index + 1, 63)] - main_line
    plies -= s.history[s.position.turn][s.position.move_index(move)] // HISTORY_PER_PLY
    return max(0, min(plies, depth - 2))
