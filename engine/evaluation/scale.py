"""How wins rank against estimates, in the games that count plies.

A win scores WIN − plies from the root, so the nearer win and the farther loss are preferred. Each
point of utility beyond the first (a disc in Othello) adds 1,000, which outranks any distance.
Estimates stay far below: features and weights are both bounded.
"""

import math

import cython
from cython.cimports.engine.evaluation.scale import PLIES_PER_POINT, WIN_SCORE, is_decided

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
