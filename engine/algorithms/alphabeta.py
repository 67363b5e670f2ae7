"""Alpha-beta, in negamax form: each node maximises, and sees its parent's window negated.

α is what the side to move is already sure of on this path; β is what the other side is.
"""

import cython
from cython.cimports.engine.algorithms.ordering import follow_previous_line
from cython.cimports.engine.algorithms.state import (
    adopt_line,
    ascend,
    at_horizon,
    descend,
    enter,
    leave_estimate,
    leave_inner,
    leave_terminal,
    push_moves,
)
from cython.cimports.engine.rules.position import PLAYING, Moves, Status
from cython.cimports.engine.trace.recorder import CUTOFF, SEARCHED
from cython.cimports.libc.math import INFINITY

if not cython.compiled:
    from engine.algorithms.state import Search


class AlphaBeta(Search):
    has_window = True

    def value(self, depth: cython.int, alpha: cython.double, beta: cython.double) -> cython.double:
        return negamax(self, depth, alpha, beta)


def negamax(
    s: Search, depth: cython.int, alpha: cython.double, beta: cython.double
) -> cython.double:
    # 1. Enter the node, unless the budget is spent.
    if not enter(s, alpha, beta):
        return 0

    # 2. The terminal test, then the depth test.
    status: Status = s.position.status()
    if status != PLAYING:
        return leave_terminal(s, status)
    if at_horizon(s, depth):
        return leave_estimate(s)

    # 3. Generate the moves, and order them.
    moves: Moves = s.stack + s.held
    count: cython.int = push_moves(s)
    follow_previous_line(s, moves, count)

    # 4. Search each. Failing hard, the score never leaves the window.
    best: cython.double = alpha if s.fail_hard else -INFINITY
    index: cython.int
    for index in range(count):
        descend(s, moves[index])
        score: cython.double = -negamax(s, depth - 1, -beta, -alpha)
        ascend(s, moves[index])
        if s.stopped:
            return 0
        best = max(best, score)
        if score > alpha or index == 0:
            alpha = max(alpha, score)
            adopt_line(s, moves[index])

        # 5. Cut: the other side has better than this elsewhere, and will never come here.
        if score > beta or (score == beta and not s.strict):
            return leave_inner(s, CUTOFF, beta if s.fail_hard else best, index + 1, count)
    return leave_inner(s, SEARCHED, best, count, count)
