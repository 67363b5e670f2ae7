"""The static evaluation of an inner node, by which the selective techniques guess.

A side is improving if its evaluation is higher than it was two plies before. One that is not is
less likely to cut, so a game's tuning may prune and reduce more of its moves.
"""

import cython
from cython.cimports.engine.algorithms.correction import corrected_evaluation
from cython.cimports.engine.algorithms.node import evaluate
from cython.cimports.engine.algorithms.stack import StackEntry, Value
from cython.cimports.libc.math import INFINITY, isnan

if not cython.compiled:
    from engine.algorithms.state import Search


def static_eval(s: Search) -> Value:
    """−∞ where the side to move must capture or answer a check, since no guess is then safe."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    if isnan(here.static_eval):
        here.static_eval = -INFINITY
        if s.position.can_stand_pat():
            here.static_eval = corrected_evaluation(s) if s.on.correction else evaluate(s)
    return here.static_eval


def evaluate_node(s: Search) -> cython.void:
    before: Value = s.stack[s.ply - 2].static_eval if s.ply >= 2 else -INFINITY
    s.stack[s.ply].is_improving = static_eval(s) > before or not s.tuning.uses_improving
