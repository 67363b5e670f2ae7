"""The score of a finished game. scale.py has the layout."""

from libc.math cimport fabs

from engine.rules.position cimport Position, Status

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

cdef double final_utility(Position position, Status status) noexcept nogil
cdef double expected_utility(Position position, double estimate, double unit) noexcept nogil
