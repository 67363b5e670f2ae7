"""Singular extensions: a move that is far better than all its siblings is searched a ply deeper.

The candidate and its score come from the table or, at a PV node, from a search at half depth.
It is singular if, at half depth, no sibling comes within a margin of that score. Checks are
extended too: they leave few answers.
"""

import cython
from cython.cimports.engine.algorithms.node import annotate, record
from cython.cimports.engine.algorithms.picker import move_to_front
from cython.cimports.engine.algorithms.stack import Depth, StackEntry, Value
from cython.cimports.engine.algorithms.table import TableEntry
from cython.cimports.engine.algorithms.window import is_null_window, just_below
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.rules.position import Moves
from cython.cimports.engine.trace.recorder import (
    AT_LEAST,
    BY_SINGULAR,
    CHECK_EXTENSION,
    NATURAL,
    SHALLOW_SEARCH,
    SINGULAR_EXTENSION,
    SINGULAR_TEST,
    TABLE_MOVE,
    Source,
)
from cython.cimports.libc.math import INFINITY

if not cython.compiled:
    from engine.algorithms.state import Search


def singular_plies(
    s: Search,
    moves: Moves,
    count: cython.int,
    depth: Depth,
    alpha: Value,
    beta: Value,
    entry: cython.pointer[TableEntry],
) -> cython.int:
    """What a singular move has earned, or 0 if there is none. It is now the first of `moves`."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    is_wide: cython.bint = not is_null_window(alpha, beta)
    least: cython.int = s.tuning.min_pv_singular_depth if is_wide else s.tuning.min_singular_depth
    is_due: cython.bint = depth >= least and s.ply < s.root_depth
    if count == 1 and (is_due or (s.tuning.extends_forced_answers and s.position.in_check())):
        record(s, BY_SINGULAR)
        annotate(s, -INFINITY, 0)
        return 1
    if not is_due:
        return 0
    source: Source = here.first_source
    here.purpose = SINGULAR_TEST
    score: Value
    usable: cython.bint = entry.generation and entry.depth >= depth - 3
    if usable and entry.bound & AT_LEAST and entry.move == moves[0]:
        score = entry.score
        source = here.first_source = source or TABLE_MOVE
    elif is_wide and not (s.tuning.singular_needs_table_move and s.on.table):
        score = s.best_of(moves, count, depth // 2, -INFINITY, INFINITY)
        if s.stopped:
            return 0
        move_to_front(moves, count, here.pv[0])
        source = here.first_source = SHALLOW_SEARCH
    else:
        return 0
    if is_decided(score):
        return 0
    edge: Value = score - s.tuning.singular_margin * s.unit
    here.first_source = NATURAL
    rival: Value = s.best_of(moves + 1, count - 1, depth // 2, just_below(edge), edge)
    here.first_source = source
    if rival >= edge:
        return 0
    record(s, BY_SINGULAR)
    annotate(s, edge, depth // 2)
    return 2 if not is_wide and rival < edge - s.tuning.double_extension_margin * s.unit else 1


def extension(s: Search, depth: Depth, earned: cython.int) -> cython.int:
    """The plies to add for the move just made. None is added past twice the root's depth."""
    if s.ply >= 2 * s.root_depth:
        return 0
    if not earned and not (depth <= s.tuning.max_check_extension_depth and s.position.in_check()):
        return 0
    s.stack[s.ply].arrival.treatment = SINGULAR_EXTENSION if earned else CHECK_EXTENSION
    if s.tracing:
        s.stack[s.ply].counters.extensions += 1
    return earned or 1
