"""Correction history: an evaluation errs alike in positions that are alike.

A game sorts positions into families in a few ways, such as by their pawns. For each family, the
search keeps how far its scores have lain from the evaluation, and adds that to later ones.
An evaluation also fades, by up to half, as a draw for want of progress comes nearer.
"""

from libc.math cimport INFINITY, fabs

from engine.algorithms.state cimport Frame, Search, estimate
from engine.evaluation.scale cimport is_decided
from engine.rules.position cimport FAMILIES, KINSHIPS

cdef enum:
    CORRECTIONS = 2 * <int>KINSHIPS * <int>FAMILIES

cdef inline float* correction_for(Search s, int kinship) noexcept nogil:
    cdef int first = (s.position.turn * <int>KINSHIPS + kinship) * <int>FAMILIES
    return <float*>s.corrections.data + first + s.frames[s.ply].families[kinship]

cdef inline double judged(Search s) noexcept nogil:
    """The evaluation of the node that the search is in, with any correction."""
    cdef double total, evaluation = estimate(s)
    cdef int kinship
    if not s.on.correction:
        return evaluation
    s.position.find_families(s.frames[s.ply].families)
    total = -evaluation / s.unit * s.position.stagnation() / 2
    for kinship in range(KINSHIPS):
        total += correction_for(s, kinship)[0]
    return evaluation + <int>(total * 100) * (s.unit / 100)

cdef inline void take_stock(Search s) noexcept nogil:
    """Keep that in the node's frame, if it can stand pat."""
    s.frames[s.ply].evaluation = judged(s) if s.position.can_stand_pat() else -INFINITY

cdef inline void learn_error(
    Search s, int depth, double score, double alpha, double beta
) noexcept nogil:
    """After a search of the node, unless its score is due to a capture or is a useless bound."""
    cdef Frame* frame = s.frames + s.ply
    cdef double error = score - frame.evaluation
    if frame.evaluation == -INFINITY or is_decided(score):
        return
    if (score >= beta and error <= 0) or (score <= alpha and error >= 0):
        return
    if score > alpha and s.position.is_noisy(frame.line[0]):
        return
    # In units. A deeper search counts for more, and no family's figure passes ±0.45.
    cdef double step = max(-0.16, min(0.16, error / s.unit * depth / 100))
    cdef float* held
    cdef int kinship
    for kinship in range(KINSHIPS):
        held = correction_for(s, kinship)
        held[0] += step - held[0] * fabs(step) / 0.45
