"""Correction history: an evaluation errs alike in positions that are alike.

A game's hints give each position a few keys, such as one for its pawns. For each key, the search
keeps how far its scores have lain from the static evaluation, and adds that to later ones. An
evaluation also fades, by up to half, as a draw for want of progress comes nearer.
"""

import cython
from cython.cimports.engine.algorithms.node import evaluate
from cython.cimports.engine.algorithms.stack import Depth, StackEntry, Value
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.knowledge.hints.hints import CORRECTION_ENTRIES, CORRECTION_KEYS
from cython.cimports.libc.math import INFINITY, fabs

if not cython.compiled:
    from engine.algorithms.state import Search

FADING_PLIES = cython.declare(cython.int, 100)
MAX_STEP = cython.declare(cython.double, 0.16)  # In units, as is the next.
MAX_CORRECTION = cython.declare(cython.double, 0.45)


def corrected_evaluation(s: Search) -> Value:
    evaluation: Value = evaluate(s)
    s.hints.correction_keys(s.position, s.stack[s.ply].correction_keys)
    faded: cython.double = max(0, FADING_PLIES - s.position.plies_left()) * (1.0 / FADING_PLIES)
    total: cython.double = -evaluation / s.unit * faded / 2
    kind: cython.int
    for kind in range(CORRECTION_KEYS):
        total += correction_for(s, kind)[0]
    return evaluation + cython.cast(cython.int, total * 100) * (s.unit / 100)


def update_correction(
    s: Search, depth: Depth, score: Value, alpha: Value, beta: Value
) -> cython.void:
    """After a search of the node, unless its score is due to a capture or is a useless bound."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    error: cython.double = score - here.static_eval
    if here.static_eval == -INFINITY or is_decided(score):
        return
    if (score >= beta and error <= 0) or (score <= alpha and error >= 0):
        return
    if score > alpha and s.position.is_noisy(here.pv[0]):
        return
    step: cython.double = max(-MAX_STEP, min(MAX_STEP, error / s.unit * depth / 100))
    kind: cython.int
    for kind in range(CORRECTION_KEYS):
        correction: cython.p_float = correction_for(s, kind)
        correction[0] += step - correction[0] * fabs(step) / MAX_CORRECTION


def correction_for(s: Search, kind: cython.int) -> cython.p_float:
    first: cython.int = (s.position.turn * CORRECTION_KEYS + kind) * CORRECTION_ENTRIES
    key: cython.int = s.stack[s.ply].correction_keys[kind]
    return cython.cast(cython.p_float, s.corrections.data) + first + key
