"""ProbCut: a shallow search predicts the deep one, v ≈ a·v′ + b with error σ.

The node is cut when the prediction lies t·σ outside the window. Solved for v′, each side of the
window gives one bound, and a null-window search at the shallow depth tests it.
"""

import cython
from cython.cimports.engine.algorithms.state import (
    FITTED_DEPTHS,
    Fit,
    annotate,
    just_above,
    just_below,
)
from cython.cimports.engine.evaluation.scale import is_decided
from cython.cimports.engine.rules.position import Moves
from cython.cimports.engine.trace.recorder import PROBCUT_TEST
from cython.cimports.libc.math import ceil, floor

if not cython.compiled:
    from engine.algorithms.state import Search

T = cython.declare(cython.double, 1.3)


def probably_cuts(
    s: Search,
    moves: Moves,
    count: cython.int,
    depth: cython.int,
    alpha: cython.double,
    beta: cython.double,
    score: cython.p_double,
) -> cython.bint:
    if depth >= FITTED_DEPTHS or not s.fits[depth].shallow:
        return False
    fit: Fit = s.fits[depth]
    standing: cython.double = s.frames[s.ply].standing
    s.frames[s.ply].purpose = PROBCUT_TEST
    shallow: cython.double
    # The evaluation says which side is worth a test.
    if standing >= beta and not is_decided(beta):
        high: cython.double = ceil((beta + T * fit.sigma - fit.b) / fit.a)
        shallow = s.best_of(moves, count, fit.shallow, just_below(high), high)
        if shallow < high:
            return False
        score[0] = ceil(fit.a * high + fit.b - T * fit.sigma / 2)
    elif standing <= alpha and not is_decided(alpha) and not is_decided(standing):
        low: cython.double = floor((alpha - T * fit.sigma - fit.b) / fit.a)
        shallow = s.best_of(moves, count, fit.shallow, low, just_above(low))
        if shallow > low:
            return False
        score[0] = floor(fit.a * low + fit.b + T * fit.sigma / 2)
    else:
        return False
    annotate(s, shallow, fit.shallow)
    return not s.stopped
