"""ProbCut: a shallow search predicts the deep one, v ≈ a·v′ + b with error σ.

The node is cut when the prediction lies t·σ outside the window. Solved for v′, each side of the
window gives one bound, and a null-window search at the shallow depth tests it.
"""

import cython
from cython.cimports.engine.algorithms.node import annotate
from cython.cimports.engine.algorithms.options import FITTED_DEPTHS, Fit
from cython.cimports.engine.algorithms.stack import Depth, Value
from cython.cimports.engine.algorithms.static_eval import static_eval
from cython.cimports.engine.algorithms.window import just_above, just_below
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.rules.position import Moves
from cython.cimports.engine.trace.recorder import PROBCUT_TEST
from cython.cimports.libc.math import ceil, floor

if not cython.compiled:
    from engine.algorithms.state import Search


def probcut_cutoff(
    s: Search,
    moves: Moves,
    count: cython.int,
    depth: Depth,
    alpha: Value,
    beta: Value,
    score: cython.p_double,
) -> cython.bint:
    if s.stack[s.ply].is_pv or depth >= FITTED_DEPTHS or not s.fits[depth].shallow:
        return False
    fit: Fit = s.fits[depth]
    evaluation: Value = static_eval(s)
    margin: Value = s.tuning.probcut_sigmas * fit.sigma
    s.stack[s.ply].purpose = PROBCUT_TEST
    shallow: Value
    # The evaluation says which side is worth a test.
    if evaluation >= beta and not is_decided(beta):
        high: Value = ceil((beta + margin - fit.b) / fit.a)
        shallow = s.best_of(moves, count, fit.shallow, just_below(high), high)
        if shallow < high:
            return False
        score[0] = ceil(fit.a * high + fit.b - margin / 2)
    elif evaluation <= alpha and not is_decided(alpha) and not is_decided(evaluation):
        low: Value = floor((alpha - margin - fit.b) / fit.a)
        shallow = s.best_of(moves, count, fit.shallow, low, just_above(low))
        if shallow > low:
            return False
        score[0] = floor(fit.a * low + fit.b + margin / 2)
    else:
        return False
    annotate(s, shallow, fit.shallow)
    s.estimates += not s.stopped
    return not s.stopped
