"""Singular extensions: a move that is far better than all its siblings is searched a ply deeper.

The candidate and its score come from the table or, on the main line, from a search at half depth.
It is singular if, at half depth, no sibling comes within a margin of that score. Checks are
extended too: they leave few answers.

With `focus`, depth is spent on less: on a check only if it has one answer, and otherwise only far
from the limit, on a candidate that the table has. But a narrower lead is enough, and off the main
line a wide one earns two plies.
"""

import cython
from cython.cimports.engine.algorithms.ordering import promote
from cython.cimports.engine.algorithms.state import Frame, annotate, credit, just_below
from cython.cimports.engine.algorithms.table import Slot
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

MARGIN_UNITS = cython.declare(cython.double, 0.25)
FOCUS_MARGIN_UNITS = cython.declare(cython.double, 0.12)
DOUBLING_UNITS = cython.declare(cython.double, 0.25)  # Beyond that margin.
MIN_FOCUS_DEPTH = cython.declare(cython.int, 6)
MIN_DEPTH = cython.declare(cython.int, 2)
MIN_DEPTH_OFF_MAIN_LINE = cython.declare(cython.int, 7)


def singular_plies(
    s: Search,
    moves: Moves,
    count: cython.int,
    depth: cython.int,
    main_line: cython.bint,
    known: cython.pointer[Slot],
) -> cython.int:
    """What a singular move has earned, or 0 if there is none. It is now the first of `moves`."""
    frame: cython.pointer[Frame] = s.frames + s.ply
    least: cython.int = MIN_DEPTH if main_line else MIN_DEPTH_OFF_MAIN_LINE
    is_due: cython.bint = depth >= (MIN_FOCUS_DEPTH if s.on.focus else least)
    is_due &= s.ply < s.root_depth
    if count == 1 and (is_due or (s.on.focus and s.position.in_check())):
        credit(s, BY_SINGULAR)
        annotate(s, -INFINITY, 0)
        return 1
    if not is_due:
        return 0
    lead: Source = frame.lead
    frame.purpose = SINGULAR_TEST
    score: cython.double
    usable: cython.bint = known != cython.NULL and known.depth >= depth - 3
    if usable and known.bound & AT_LEAST and known.move == moves[0]:
        score = known.score
        lead = frame.lead = lead or TABLE_MOVE
    elif main_line and not s.on.focus:
        score = s.best_of(moves, count, depth // 2, -INFINITY, INFINITY)
        if s.stopped:
            return 0
        promote(moves, count, frame.line[0])
        lead = frame.lead = SHALLOW_SEARCH
    else:
        return 0
    if is_decided(score):
        return 0
    edge: cython.double = score - (FOCUS_MARGIN_UNITS if s.on.focus else MARGIN_UNITS) * s.unit
    frame.lead = NATURAL
    rival: cython.double = s.best_of(moves + 1, count - 1, depth // 2, just_below(edge), edge)
    frame.lead = lead
    if rival >= edge:
        return 0
    credit(s, BY_SINGULAR)
    annotate(s, edge, depth // 2)
    return 2 if s.on.focus and not main_line and rival < edge - DOUBLING_UNITS * s.unit else 1


def extension(s: Search, earned: cython.int) -> cython.int:
    """The plies to add for the move just made. None is added past twice the depth of the pass."""
    if s.ply >= 2 * s.root_depth or not (earned or (not s.on.focus and s.position.in_check())):
        return 0
    s.frames[s.ply].arrival.treatment = SINGULAR_EXTENSION if earned else CHECK_EXTENSION
    if s.tracing:
        s.frames[s.ply].counters.extensions += 1
    return earned or 1
