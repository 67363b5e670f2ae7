"""Futility pruning: in the last few plies, quiet moves seldom move the evaluation far.

With `bold`, moves are also skipped on the main line, as are checks that lose the piece, and the
margins follow how sharp the game says that the position is.
"""

import cython
from cython.cimports.engine.algorithms.state import annotate, credit, marks_of, off_main_line
from cython.cimports.engine.algorithms.trend import credit_trend, is_rising
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.rules.position import Move, Moves
from cython.cimports.engine.trace.recorder import BY_FUTILITY, MAIN

if not cython.compiled:
    from engine.algorithms.state import Search

DEEPEST = cython.declare(cython.int, 6)
UNITS_PER_PLY = cython.declare(cython.double, 0.8)
UNITS_PER_PLY_OF_LEAD = cython.declare(cython.double, 0.6)  # With `trend`.
BOLD_LEAD = cython.declare(cython.double, 0.87)  # The share of that lead that `bold` asks for.
MAIN_LINE_UNITS = cython.declare(cython.double, 1)  # Added to the margin there.
RISING_PLIES = cython.declare(cython.double, 0.7)  # Taken off the margin of a growing lead.
CAPTURE_MARGIN = cython.declare(cython.double, 0.6)  # In units, for all but the material.


def far_ahead(s: Search, depth: cython.int, beta: cython.double) -> cython.bint:
    """Whether the evaluation is too far above β for the remaining plies to bring it down."""
    standing: cython.double = s.frames[s.ply].standing
    margin: cython.double = UNITS_PER_PLY * s.unit * depth
    if s.on.trend:
        margin = UNITS_PER_PLY_OF_LEAD * s.unit * (depth - RISING_PLIES * is_rising(s))
    if s.on.bold:
        margin *= BOLD_LEAD * s.position.sharpness()
    if depth > DEEPEST or is_decided(beta) or standing - margin < beta:
        return False
    annotate(s, standing, depth)
    return True


def quiet_is_futile(
    s: Search, index: cython.int, depth: cython.int, alpha: cython.double, beta: cython.double
) -> cython.bint:
    """Whether it is too late in the order, or the evaluation too far below α, for a quiet move."""
    standing: cython.double = s.frames[s.ply].standing
    if depth > DEEPEST or is_decided(standing) or is_decided(alpha):
        return False
    late: cython.double = 4 + depth * depth
    plies: cython.int = depth + 1
    if s.on.trend:
        late *= 1.2 if is_rising(s) else 0.7
        if depth >= 3:  # About what a move so late would be reduced by.
            plies -= (index >= 2) + (index >= 7)
    margin: cython.double = UNITS_PER_PLY * s.unit * plies
    if s.on.bold:
        margin *= s.position.sharpness()
        if not off_main_line(s, alpha, beta):
            margin += MAIN_LINE_UNITS * s.unit
    return (s.on.ordering and index >= late) or standing + margin <= alpha


def skip_quiet(s: Search, moves: Moves, count: cython.int, depth: cython.int) -> cython.int:
    """Bring the noisy moves and the checks to the front, with their marks, and count them."""
    marks: cython.p_double = marks_of(s, moves)
    kept: cython.int = 0
    for index in range(count):
        if s.position.is_noisy(moves[index]) or is_telling_check(s, moves[index]):
            moves[kept], moves[index] = moves[index], moves[kept]
            marks[kept], marks[index] = marks[index], marks[kept]
            kept += 1
    if kept < count:
        s.estimates += 1
        if s.frames[s.ply].purpose == MAIN and not s.frames[s.ply].extension:
            credit(s, BY_FUTILITY)
            credit_trend(s)
            annotate(s, s.frames[s.ply].standing, depth)
    return kept


def is_telling_check(s: Search, move: Move) -> cython.bint:
    return s.position.gives_check(move) and (not s.on.bold or s.position.promise(move) > 0)


def best_hope(s: Search, move: Move, standing: cython.double) -> cython.double:
    """In quiescence, the most that a noisy move can be expected to bring the evaluation to."""
    return standing + (s.position.spoils(move) + CAPTURE_MARGIN) * s.unit
