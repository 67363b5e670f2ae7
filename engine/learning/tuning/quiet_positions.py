"""Which positions an evaluation is fit to judge."""

import cython
from cython.cimports.engine.rules.position import Move

if not cython.compiled:
    from engine.rules.position import Position


def is_quiet(position: Position, best: Move) -> cython.bint:
    """Whether quiescence would let the evaluation stand, given the move that the search chose."""
    return position.can_stand_pat() and not position.is_noisy(best)
