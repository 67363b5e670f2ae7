"""Quiescence: at the depth limit, go on through captures until the position is quiet.

The side to move may stand pat, taking the evaluation instead of a capture, unless it must capture
or is in check. Captures that lose material are not tried; nor, with `futility`, are those that win
too little to reach α. With `tactics`, the first ply also tries checks. With `quiet_table`, a
position whose captures were searched goes into the transposition table, at depth 0.
"""

import cython
from cython.cimports.engine.algorithms.correction import judged
from cython.cimports.engine.algorithms.futility import best_hope
from cython.cimports.engine.algorithms.ordering import select_best
from cython.cimports.engine.algorithms.state import (
    adopt_line,
    annotate,
    ascend,
    credit,
    cuts,
    descend,
    hold,
    leave_estimate,
    leave_inner,
    leave_leaf,
    marks_of,
    push_moves,
    returned,
)
from cython.cimports.engine.algorithms.table import (
    Slot,
    leave_by_table,
    recall,
    remember,
    send_for,
    settles,
)
from cython.cimports.engine.rules.position import NULL_MOVE, Key, Moves
from cython.cimports.engine.trace.recorder import (
    BY_FUTILITY,
    BY_QUIESCENCE,
    BY_TACTICS,
    CUTOFF,
    ESTIMATE,
    SEARCHED,
    STOOD_PAT,
)
from cython.cimports.libc.math import INFINITY

if not cython.compiled:
    from engine.algorithms.state import Search

# A board full of queens has millions of exchanges, and depth 1, which always completes, would
# then outlast any limit. Past this many nodes below one leaf, the rest are just estimated.
MAX_NODES = cython.declare(cython.int, 3000)
# Secondary search and extensions give that pass many more leaves, so it has a limit in all too.
MAX_UNSTOPPABLE_NODES = cython.declare(cython.int, 1_000_000)


def quiesce(s: Search, alpha: cython.double, beta: cython.double) -> cython.double:
    """The value of the node that the search has just entered."""
    if s.quiet_by:
        return through_captures(s, alpha, beta) if s.nodes < s.quiet_by else leave_estimate(s)
    if not s.budget.enforced and s.nodes > MAX_UNSTOPPABLE_NODES:
        return leave_estimate(s)
    s.quiet_by = s.nodes + MAX_NODES
    s.quiet_from = s.ply
    score: cython.double = through_captures(s, alpha, beta)
    s.quiet_by = 0
    return score


def through_captures(s: Search, alpha: cython.double, beta: cython.double) -> cython.double:
    standing: cython.double = -INFINITY
    may_stand: cython.bint = s.position.can_stand_pat()
    if may_stand:
        s.estimates += 1
        standing = judged(s)
    annotate(s, standing, 0)
    if may_stand and cuts(s, standing, beta):
        return leave_leaf(s, STOOD_PAT, returned(s, standing, alpha, beta))
    if not s.on.quiet_table:
        return try_captures(s, may_stand, standing, alpha, beta)

    key: Key = s.position.key()
    known = cython.declare(Slot)
    is_known: cython.bint = recall(s, key, cython.address(known))
    if is_known and settles(s, cython.address(known), 0, alpha, beta):
        return leave_by_table(s, cython.address(known), alpha, beta)
    entered: cython.longlong = s.nodes
    s.frames[s.ply].line[0] = NULL_MOVE  # What the table is told if no move improves matters.
    score: cython.double = try_captures(s, may_stand, standing, alpha, beta)
    if not is_known and s.nodes > entered and not s.stopped:
        remember(s, key, 0, score, alpha, beta, True)
    return score


def try_captures(
    s: Search,
    may_stand: cython.bint,
    best: cython.double,
    alpha: cython.double,
    beta: cython.double,
) -> cython.double:
    moves: Moves = s.stack + s.held
    marks: cython.p_double = marks_of(s, moves)
    count: cython.int
    index: cython.int
    if may_stand:
        count = gather(s, moves, alpha, cython.address(best))
        if count == 0:
            return leave_leaf(s, ESTIMATE, best)
        hold(s, count)
    else:
        count = push_moves(s)
        for index in range(count):
            marks[index] = s.position.promise(moves[index])
    credit(s, BY_QUIESCENCE)

    for index in range(count):
        select_best(moves + index, marks + index, count - index)
        send_for(s, moves[index])
        descend(s, moves[index])
        score: cython.double = -s.value(0, -beta, -max(alpha, best))
        ascend(s, moves[index])
        if s.stopped:
            return 0
        if score > best:
            best = score
            adopt_line(s, moves[index])
        if cuts(s, score, beta):
            return leave_inner(s, CUTOFF, returned(s, best, alpha, beta), index + 1, count)
    return leave_inner(s, SEARCHED, returned(s, best, alpha, beta), count, count)


def gather(s: Search, moves: Moves, alpha: cython.double, best: cython.p_double) -> cython.int:
    """Mark and count the moves worth trying. `best` rises to what a skipped one might have won."""
    marks: cython.p_double = marks_of(s, moves)
    standing: cython.double = best[0]
    count: cython.int = 0
    index: cython.int
    for index in range(s.position.noisy_moves(moves)):
        moves[count] = moves[index]
        hope: cython.double = best_hope(s, moves[count], standing) if s.on.futility else INFINITY
        if hope < alpha and not s.position.gives_check(moves[count]):
            best[0] = max(best[0], hope)
            credit(s, BY_FUTILITY)
            continue
        marks[count] = s.position.promise(moves[count])
        count += marks[count] >= 0
    if s.on.tactics and s.ply == s.quiet_from:
        for _ in range(s.position.quiet_checks(moves + count)):
            marks[count] = -1
            count += 1
            credit(s, BY_TACTICS)
    return count
