"""How wins rank against estimates, in the games that count plies.

A win scores WIN − plies from the root, so the nearer win and the farther loss are preferred. Each
point of utility beyond the first (a disc in Othello) adds 1,000, which outranks any distance.
Estimates stay far below: features and weights are both bounded.
"""

import math

import cython
from cython.cimports.engine.evaluation.scale import PLIES_PER_POINT, WIN_SCORE, is_decided
from cython.cimports.engine.rules.position import DRAWN, Status
from cython.cimports.libc.math import fabs

if not cython.compiled:
    from engine.rules.position import Position

WIN: float = WIN_SCORE


def wins_in(score: cython.double) -> int | None:
    """Plies to the end: positive for a win, negative for a loss; None for an estimate or a draw."""
    if math.isinf(score) or not is_decided(score):
        return None
    plies = round(WIN - abs(score)) % round(PLIES_PER_POINT)
    return plies if score > 0 else -plies


def margin(score: cython.double) -> int:
    """The winner's utility in a decided score."""
    return math.ceil(round(abs(score) - WIN) / PLIES_PER_POINT) + 1


def final_utility(position: Position, status: Status) -> cython.double:
    """For the algorithms that average: a win is 1, however far off."""
    utility: cython.double = 0 if status == DRAWN else position.utility()
    return (utility > 0) - (utility < 0) if position.counts_plies else utility


def expected_utility(
    position: Position, estimate: cython.double, unit: cython.double
) -> cython.double:
    """A lead of three units is worth half a win, and no lead is worth a whole one."""
    return estimate / (fabs(estimate) + 3 * unit) if position.counts_plies else estimate
