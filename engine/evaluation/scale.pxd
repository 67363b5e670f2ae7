"""The score of a finished game. scale.py has the layout."""

from libc.math cimport fabs

cdef extern from *:
    const double WIN_SCORE "1e9"
    const double PLIES_PER_POINT "1e3"
    const double LEAST_WIN "(1e9 - 1e3)"

cdef inline double decided(double utility, int ply) noexcept nogil:
    """The score of a game that ends with this utility, `ply` plies from the root."""
    if utility == 0:
        return 0
    cdef double score = WIN_SCORE + (fabs(utility) - 1) * PLIES_PER_POINT - ply
    return score if utility > 0 else -score

cdef inline bint is_decided(double score) noexcept nogil:
    return fabs(score) > LEAST_WIN
