"""Trend: a side whose evaluation is no better than at its last turn is less likely to cut.

So futility and reductions are harder on it, and quicker to trust a lead that is still growing.
"""

from libc.math cimport INFINITY

from engine.algorithms.correction cimport judged
from engine.algorithms.state cimport Frame, Search, credit
from engine.trace.recorder cimport BY_TREND

cdef inline void take_stock(Search s) noexcept nogil:
    cdef Frame* frame = s.frames + s.ply
    frame.evaluation = -INFINITY
    if s.position.can_stand_pat():
        frame.evaluation = judged(s)
    frame.rising = frame.evaluation > (frame[-2].evaluation if s.ply >= 2 else -INFINITY)

cdef inline bint is_rising(Search s) noexcept nogil:
    return s.on.trend and s.frames[s.ply].rising

cdef inline bint is_falling(Search s) noexcept nogil:
    return s.on.trend and not s.frames[s.ply].rising

cdef inline void credit_trend(Search s) noexcept nogil:
    if is_falling(s):
        credit(s, BY_TREND)
