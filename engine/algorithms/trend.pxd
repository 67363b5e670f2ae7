"""Trend: a side whose evaluation is no better than at its last turn is less likely to cut.

So futility and reductions are harder on it, and quicker to trust a lead that is still growing.
History follows the trend too: a quiet move is credited with what it did to the evaluation.
"""

from libc.math cimport INFINITY, isfinite

from engine.algorithms.history cimport adjust_history
from engine.algorithms.state cimport Frame, Search, credit
from engine.rules.position cimport Move
from engine.trace.recorder cimport BY_TREND

cdef inline bint has_risen(Search s) noexcept nogil:
    cdef Frame* frame = s.frames + s.ply
    return frame.evaluation > (frame[-2].evaluation if s.ply >= 2 else -INFINITY)

cdef inline bint is_rising(Search s) noexcept nogil:
    return s.on.trend and has_risen(s)

cdef inline bint is_falling(Search s) noexcept nogil:
    return s.on.trend and not has_risen(s)

cdef inline void credit_trend(Search s) noexcept nogil:
    if is_falling(s):
        credit(s, BY_TREND)

cdef inline void credit_gain(Search s, Move move) noexcept nogil:
    """After a search of the move. Giving up the turn costs any move about a quarter of a unit."""
    cdef Frame* frame = s.frames + s.ply
    cdef double gain = (-frame[1].evaluation - frame.evaluation) / s.unit + 0.25
    if isfinite(gain) and not s.position.is_noisy(move):
        adjust_history(s, move, <int>(150 * max(-1.0, min(1.0, gain))))
