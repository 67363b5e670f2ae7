"""Othello's hand-written evaluation. Each feature is the mover's count less the opponent's.

A disc at the end of the game is worth about 100. Before the endgame, discs are a burden: they
give the opponent moves.
"""

import cython
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.evaluation.othello import ENDGAME, FEW_MOVES
from cython.cimports.engine.rules.bits import Bits, popcount
from cython.cimports.engine.rules.othello import (
    C_SQUARES,
    COLUMN_A,
    COLUMN_H,
    CORNERS,
    ROW_1,
    ROW_8,
    X_SQUARES,
    Othello,
    beside_empty_corners,
    mobility,
    neighbours,
)

from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position


class OthelloEvaluator(Evaluator):
    features = (
        Feature("mobility", 60, "Legal moves."),
        Feature("last_moves", 70, "Legal moves, up to four: those that a side can least spare."),
        Feature("potential_mobility", 35, "Empty squares next to a rival disc."),
        Feature("corners", 550, "Discs in corners."),
        Feature("corner_moves", 150, "Corners that a side could take."),
        Feature("x_squares", -450, "Discs diagonally next to an empty corner."),
        Feature("c_squares", -120, "Edge discs next to an empty corner."),
        Feature("stable_edges", 90, "Edge discs in a run from their own corner, or a full edge."),
        Feature("parity", 70, "In the last 20 moves: 1 if the mover is due the last, else −1."),
        Feature("discs", -6, "Discs."),
        Feature("endgame_discs", 5, "Discs, times how many of the last 20 squares are filled."),
    )
    unit = 250

    def measure(self, position: Position, out: Values) -> cython.void:
        mine: Bits = cython.cast(Othello, position).board.mover
        theirs: Bits = cython.cast(Othello, position).board.waiter
        my_moves: Bits = cython.cast(Othello, position).board.legal
        their_moves: Bits = mobility(theirs, mine)
        taken: Bits = mine | theirs
        empties: cython.int = popcount(~taken)
        risky: Bits = beside_empty_corners(taken)
        anchors: Bits = CORNERS | full_edges(taken)
        discs: cython.int = popcount(mine) - popcount(theirs)
        out[0] = popcount(my_moves) - popcount(their_moves)
        out[1] = min(popcount(my_moves), FEW_MOVES) - min(popcount(their_moves), FEW_MOVES)
        out[2] = lead(neighbours(theirs), neighbours(mine), ~taken)
        out[3] = lead(mine, theirs, CORNERS)
        out[4] = lead(my_moves, their_moves, CORNERS)
        out[5] = lead(mine, theirs, risky & X_SQUARES)
        out[6] = lead(mine, theirs, risky & C_SQUARES)
        out[7] = lead(stable_edges(mine, anchors), stable_edges(theirs, anchors), taken)
        # A pass hands the last move to the other side.
        out[8] = (1 if empties & 1 == (my_moves != 0) else -1) if empties <= ENDGAME else 0
        out[9] = discs
        out[10] = discs * max(0, ENDGAME - empties)


def lead(mine: Bits, theirs: Bits, squares: Bits) -> cython.int:
    return popcount(mine & squares) - popcount(theirs & squares)


def full_edges(taken: Bits) -> Bits:
    return (
        ROW_1 * (taken & ROW_1 == ROW_1)
        | ROW_8 * (taken & ROW_8 == ROW_8)
        | COLUMN_A * (taken & COLUMN_A == COLUMN_A)
        | COLUMN_H * (taken & COLUMN_H == COLUMN_H)
    )


def stable_edges(discs: Bits, anchors: Bits) -> Bits:
    """The discs on `anchors`, and those joined to them along an edge."""
    rows: Bits = discs & (ROW_1 | ROW_8)
    columns: Bits = discs & (COLUMN_A | COLUMN_H)
    stable: Bits = 0
    grown: Bits = discs & anchors
    while grown != stable:
        stable = grown
        grown |= ((stable & rows) << 1 | (stable & rows) >> 1) & rows
        grown |= (stable << 8 | stable >> 8) & columns
    return stable
