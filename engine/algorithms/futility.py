"""Futility pruning: in the last few plies, quiet moves seldom move the evaluation far.

Reverse futility cuts a node that is far above β. Futility skips the quiet moves of one that is far
below α, and late move pruning skips those that come late. Delta pruning skips hopeless captures.
A game's tuning may also have the captures skipped that lose much material. No check is skipped.
"""

import cython
from cython.cimports.engine.algorithms.moves import scores_of
from cython.cimports.engine.algorithms.node import annotate, record
from cython.cimports.engine.algorithms.stack import Depth, StackEntry, Value
from cython.cimports.engine.algorithms.static_eval import static_eval
from cython.cimports.engine.algorithms.window import is_pv_node
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.rules.position import Move, Moves
from cython.cimports.engine.trace.recorder import (
    BY_FUTILITY,
    BY_LOSING_CAPTURES,
    MAIN,
    NOT_IMPROVING,
)
from cython.cimports.libc.math import isinf

if not cython.compiled:
    from engine.algorithms.state import Search

MAX_DEPTH = cython.declare(cython.int, 6)
MAX_CAPTURE_DEPTH = cython.declare(cython.int, 4)


def reverse_futility_cutoff(s: Search, depth: Depth, beta: Value) -> cython.bint:
    """Whether the evaluation is too far above β for the remaining plies to bring it down."""
    if depth > s.tuning.max_reverse_futility_depth or is_decided(beta) or static_eval(s) < beta:
        return False
    here: cython.pointer[StackEntry] = s.stack + s.ply
    plies: cython.double = depth - s.tuning.improving_plies * here.is_improving
    margin: Value = scaled(s, s.tuning.reverse_futility_margin * s.unit * plies)
    if s.tuning.scales_margins and here.static_eval - margin >= beta:
        margin *= 1 + s.hints.danger(s.position)
    if here.static_eval - margin < beta:
        return False
    s.estimates += 1
    annotate(s, here.static_eval, depth)
    return True


def is_futile(s: Search, index: cython.int, depth: Depth, alpha: Value, beta: Value) -> cython.bint:
    """Whether it is too late in the order, or the evaluation too far below α, for a quiet move."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    if s.ply == 0 or (here.is_pv and isinf(s.tuning.pv_futility_margin)):
        return False
    if depth > MAX_DEPTH or is_decided(alpha) or is_decided(static_eval(s)):
        return False
    late: cython.double = 4 + depth * depth
    late *= s.tuning.late_moves_if_improving if here.is_improving else s.tuning.late_moves_otherwise
    if s.on.ordering and index >= late:
        return True
    plies: cython.int = depth + 1
    if s.tuning.futility_counts_reductions and depth >= 3:
        plies -= (index >= 2) + (index >= 7)
    margin: Value = scaled(s, s.tuning.futility_margin * s.unit * plies)
    if is_pv_node(s, alpha, beta):
        margin += s.tuning.pv_futility_margin * s.unit
    return here.static_eval + margin <= alpha


def scaled(s: Search, margin: Value) -> Value:
    return margin * s.hints.margin_scale(s.position) if s.tuning.scales_margins else margin


def loses_too_much(s: Search, loss: cython.double, depth: Depth, alpha: Value) -> cython.bint:
    """Whether the remaining plies are too few to win back what a capture loses."""
    if loss <= s.tuning.losing_capture_margin * depth or depth > MAX_CAPTURE_DEPTH:
        return False
    return not (s.stack[s.ply].is_pv or is_decided(alpha)) and s.position.can_stand_pat()


def skip_quiet(s: Search, moves: Moves, count: cython.int, depth: Depth) -> cython.int:
    here: cython.pointer[StackEntry] = s.stack + s.ply
    kept: cython.int = keep_forcing(s, moves, count, True)
    if kept < count and here.purpose == MAIN and not here.extension:
        record(s, BY_FUTILITY)
        annotate(s, here.static_eval, depth)
        if not here.is_improving:
            record(s, NOT_IMPROVING)
    return kept


def skip_losing_captures(s: Search, moves: Moves, count: cython.int) -> cython.int:
    kept: cython.int = keep_forcing(s, moves, count, False)
    if kept < count and s.stack[s.ply].purpose == MAIN:
        record(s, BY_LOSING_CAPTURES)
    return kept


def keep_forcing(s: Search, moves: Moves, count: cython.int, noisy: cython.bint) -> cython.int:
    """Bring the checks to the front, with any `noisy` moves and with their scores. Count them."""
    scores: cython.p_double = scores_of(s, moves)
    kept: cython.int = 0
    for index in range(count):
        if (noisy and s.position.is_noisy(moves[index])) or s.position.gives_check(moves[index]):
            moves[kept], moves[index] = moves[index], moves[kept]
            scores[kept], scores[index] = scores[index], scores[kept]
            kept += 1
    s.estimates += kept < count
    return kept


def delta_bound(s: Search, move: Move, stand_pat: Value) -> Value:
    """In quiescence, the most that a noisy move can be expected to bring the evaluation to."""
    return stand_pat + (s.hints.capture_value(s.position, move) + s.tuning.delta_margin) * s.unit
