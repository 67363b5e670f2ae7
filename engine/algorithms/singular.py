"""Singular extensions: a move that is far better than all its siblings is searched a ply deeper.

The candidate and its score come from the table or, on the main line, from a search at half depth.
It is singular if, at half depth, no sibling comes within a margin of that score. Checks are
extended too: they leave few answers.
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
LEAST_DEPTH = cython.declare(cython.int, 2)
LEAST_DEPTH_OFF_MAIN_LINE = cython.declare(cython.int, 7)


def has_singular_move(
    s: Search,
    moves: Moves,
    count: cython.int,
    depth: cython.int,
    main_line: cython.bint,
    known: cython.pointer[Slot],
) -> cython.bint:
    """If so, it is now the first of `moves`."""
    frame: cython.pointer[Frame] = s.frames + s.ply
    if depth < (LEAST_DEPTH if main_line else LEAST_DEPTH_OFF_MAIN_LINE) or s.ply >= s.root_depth:
        return False
    if count == 1:
        credit(s, BY_SINGULAR)
        annotate(s, -INFINITY, 0)
        return True
    lead: Source = frame.lead
    frame.purpose = SINGULAR_TEST
    score: cython.double
    usable: cython.bint = known != cython.NULL and known.depth >= depth - 3
    if usable and known.bound & AT_LEAST and known.move == moves[0]:
        score = known.score
        lead = frame.lead = lead or TABLE_MOVE
    elif main_line:
        score = s.best_of(moves, count, depth // 2, -INFINITY, INFINITY)
        if s.stopped:
            return False
        promote(moves, count, frame.line[0])
        lead = frame.lead = SHALLOW_SEARCH
    else:
        return False
    if is_decided(score):
        return False
    edge: cython.double = score - MARGIN_UNITS * s.unit
    frame.lead = NATURAL
    rival: cython.double = s.best_of(moves + 1, count - 1, depth // 2, just_below(edge), edge)
    frame.lead = lead
    if rival < edge:
        credit(s, BY_SINGULAR)
        annotate(s, edge, depth // 2)
    return rival < edge


def extension(s: Search, singular: cython.bint) -> cython.int:
    """The plies to add for the move just made. A line is at most doubled."""
    if s.ply >= 2 * s.root_depth or not (singular or s.position.in_check()):
        return 0
    s.frames[s.ply].arrival.treatment = SINGULAR_EXTENSION if singular else CHECK_EXTENSION
    if s.tracing:
        s.frames[s.ply].counters.extensions += 1
    return 1
