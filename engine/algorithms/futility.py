"""Futility pruning: in the last few plies, quiet moves seldom move the evaluation far."""

import cython
from cython.cimports.engine.algorithms.state import annotate, credit, on_guard
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.rules.position import Move
from cython.cimports.engine.trace.recorder import BY_FUTILITY, BY_TACTICS, MAIN

if not cython.compiled:
    from engine.algorithms.state import Search

DEEPEST = cython.declare(cython.int, 6)
UNITS_PER_PLY = cython.declare(cython.double, 0.8)
CAPTURE_MARGIN = cython.declare(cython.double, 1.5)  # In units, for all but the material.


def far_ahead(s: Search, depth: cython.int, beta: cython.double) -> cython.bint:
    """Whether the evaluation is too far above β for the remaining plies to bring it down."""
    standing: cython.double = s.frames[s.ply].standing
    if depth > DEEPEST or is_decided(beta) or standing - UNITS_PER_PLY * s.unit * depth < beta:
        return False
    if on_guard(s):
        credit(s, BY_TACTICS)
        return False
    annotate(s, standing, depth)
    return True


def is_futile(
    s: Search, move: Move, index: cython.int, depth: cython.int, alpha: cython.double
) -> cython.bint:
    """Whether a move is too late in the order, or the evaluation too far below α, to matter."""
    standing: cython.double = s.frames[s.ply].standing
    if depth > DEEPEST or is_decided(standing) or is_decided(alpha) or s.position.is_noisy(move):
        return False
    late: cython.bint = s.on.ordering and index >= 4 + depth * depth
    if not late and standing + UNITS_PER_PLY * s.unit * (depth + 1) > alpha:
        return False
    if s.position.gives_check(move):
        return False
    s.estimates += 1
    if s.frames[s.ply].purpose == MAIN and not s.frames[s.ply].singular:
        credit(s, BY_FUTILITY)
        annotate(s, standing, depth)
    return True


def best_hope(s: Search, move: Move, standing: cython.double) -> cython.double:
    """In quiescence, the most that a noisy move can be expected to bring the evaluation to."""
    return standing + (s.position.spoils(move) + CAPTURE_MARGIN) * s.unit
