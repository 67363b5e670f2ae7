"""A fixed order of moves: right to left, or the best or the worst first.

Best and worst go by a move's true value at the depth that is left, which no real search knows in
advance. An oracle supplies it: a second search, which shares the position and the budget, and whose
nodes are neither counted nor traced. Equal moves stay left to right. Nobody chooses among a chance
node's outcomes, so only right to left moves them.
"""

from dataclasses import replace

import cython
from cython.cimports.engine.algorithms.moves import ascend, child_value, descend, scores_of
from cython.cimports.engine.algorithms.stack import Depth
from cython.cimports.engine.rules.position import Moves
from cython.cimports.engine.trace.recorder import BEST_FIRST, REVERSED, WORST_FIRST
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import qsort

from engine.algorithms.settings import ENDLESS, Settings

if not cython.compiled:
    from engine.algorithms.state import Search


def oracle_settings(settings: Settings) -> Settings:
    """Those that find the same values as `settings` do, with less work."""
    plain = replace(settings, order=None, moves=None, lines=1, fail_hard=False, strict=False)
    if settings.algorithm in ("minimax", "alphabeta"):
        return replace(plain, algorithm="alphabeta", techniques=("ordering",))
    return replace(plain, techniques=())


def order_reversed(s: Search) -> None:
    s.order = REVERSED


def order_by_value(s: Search, oracle: Search, best_first: bool) -> None:
    s.order, s.oracle = BEST_FIRST if best_first else WORST_FIRST, oracle
    oracle.position = s.position
    oracle.nodes = oracle.next_poll = -(ENDLESS // 2)  # So that it reaches no node limit.


def arrange(s: Search, moves: Moves, count: cython.int, depth: Depth) -> cython.void:
    index: cython.int
    if s.order == REVERSED:
        for index in range(count // 2):
            moves[index], moves[count - 1 - index] = moves[count - 1 - index], moves[index]
        return
    if s.position.at_chance or count == 1:
        return
    score_moves(s, s.oracle, moves, count, depth)
    if s.stopped:
        return
    # The oracle has finished, so its stacks are free to sort in.
    scores: cython.p_double = scores_of(s, moves)
    ranked = cython.cast(cython.pointer[cython.p_double], s.oracle.move_scores)
    for index in range(count):
        ranked[index], s.oracle.move_stack[index] = scores + index, moves[index]
    qsort(ranked, count, cython.sizeof(cython.p_double), compare_scores)
    for index in range(count):
        moves[index] = s.oracle.move_stack[ranked[index] - scores]


def compare_scores(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    """Of two pointers to scores. The higher goes first or, of equal ones, the earlier."""
    one: cython.p_double = cython.cast(cython.pointer[cython.p_double], left)[0]
    other: cython.p_double = cython.cast(cython.pointer[cython.p_double], right)[0]
    if one[0] == other[0]:
        return (one > other) - (one < other)
    return -1 if one[0] > other[0] else 1


def score_moves(
    s: Search, oracle: Search, moves: Moves, count: cython.int, depth: Depth
) -> cython.void:
    """Give each move its true value, negated if the worst is to come first."""
    index: cython.int
    oracle.ply = s.ply
    for index in range(1, s.ply + 1):  # An evaluation in Python is shown the moves that led here.
        oracle.stack[index].arrival = s.stack[index].arrival
    for index in range(count):
        descend(oracle, moves[index])
        score: cython.double = child_value(oracle, depth - 1, -INFINITY, INFINITY)
        ascend(oracle, moves[index])
        if oracle.stopped:
            s.stopped, s.next_poll = True, s.nodes
            return
        scores_of(s, moves)[index] = score if s.order == BEST_FIRST else -score
