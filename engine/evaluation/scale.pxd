"""The score of a finished game. scale.py has the layout."""

from libc.math cimport fabs

from engine.rules.position cimport DRAWN, Position, Status

cdef extern from *:
    const double WIN_SCORE "1e9"
    const double PLIES_PER_POINT "1e3"
    const double MIN_WIN "(1e9 - 1e3)"

cdef inline double decided(double utility, int ply) noexcept nogil:
    """The score of a game that ends with this utility, `ply` plies from the root."""
    if utility == 0:
        return 0
    cdef double score = WIN_SCORE + (fabs(utility) - 1) * PLIES_PER_POINT - ply
    return score if utility > 0 else -score

cdef inline bint is_decided(double score) noexcept nogil:
    return fabs(score) > MIN_WIN

# Algorithms that average need scores on the scale of utility: a win is 1, however far off.

cdef inline double final_utility(Position position, Status status) noexcept nogil:
    cdef double utility = 0 if status == DRAWN else position.utility()
    return (utility > 0) - (utility < 0) if position.counts_plies else utility

cdef inline double expected_utility(Position position, double estimate, double unit) noexcept nogil:
    """A lead of three units is worth half a win, and no lead is worth a whole one."""
    return estimate / (fabs(estimate) + 3 * unit) if position.counts_plies else estimate
