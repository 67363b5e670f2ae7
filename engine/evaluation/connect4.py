"""Connect Four's evaluation. Each feature is the mover's count less the opponent's."""

from typing import ClassVar

import cython
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.bits import Bits, popcount
from cython.cimports.engine.rules.connect4 import (
    ALL_CELLS,
    BOTTOM_ROW,
    FIRST_COLUMN,
    ODD_ROWS,
    ROWS,
    STRIDE,
    Connect4,
    fours_along,
    playable,
    threats,
)

from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position


class Connect4Evaluator(Evaluator):
    features: ClassVar[tuple[Feature, ...]] = (
        Feature("centre", 3, "Discs, counted from 0 in an edge column to 3 in the middle one."),
        Feature("open_pairs", 4, "Lines of four that hold two or more discs, and no rival one."),
        Feature("threats", 12, "Empty cells that would complete four."),
        Feature("well_timed_threats", 28, "Those on odd rows for the first player, else on even."),
        Feature("winning_move", 500, "1 if the side to move can complete four now."),
        # These three are left for tuning to weigh.
        Feature("zugzwang", 0, "1 for the side whose threat would win if both only waited."),
        Feature("unstoppable", 0, "1 for the opponent, if no block stops its four next move."),
        Feature("tempo", 0, "Having the move."),
    )
    unit = 30

    def measure(self, position: Position, out: Values) -> cython.void:
        taken: Bits = cython.cast(Connect4, position).board.taken
        mine: Bits = cython.cast(Connect4, position).board.mover
        theirs: Bits = mine ^ taken
        my_threats: Bits = threats(mine, taken)
        their_threats: Bits = threats(theirs, taken)
        # When the board fills up in turn, the odd rows fall to the first player.
        my_rows: Bits = ~ODD_ROWS if popcount(taken) & 1 else ODD_ROWS
        out[0] = centrality(mine) - centrality(theirs)
        out[1] = open_pairs(mine, theirs) - open_pairs(theirs, mine)
        out[2] = popcount(my_threats) - popcount(their_threats)
        my_timed: Bits = my_threats & my_rows
        their_timed: Bits = their_threats & ~my_rows
        now: Bits = playable(taken)
        out[3] = popcount(my_timed) - popcount(their_timed)
        out[4] = my_threats & now != 0
        if popcount(taken) & 1:
            out[5] = -zugzwang(their_timed, my_timed, now)
        else:
            out[5] = zugzwang(my_timed, their_timed, now)
        out[6] = -1 if not my_threats & now and is_unstoppable(their_threats, now) else 0
        out[7] = 1


def zugzwang(odd: Bits, even: Bits, now: Bits) -> cython.int:
    """For the first player, whose odd threat beats an even one unless it lies above it.

    A threat that can be played now will be blocked, so it wins no waiting game.
    """
    if odd & ~now & ~above_lowest(even):
        return 1
    return -1 if even & ~now & ~above_lowest(odd) else 0


def above_lowest(cells: Bits) -> Bits:
    """In each column, all that is above the lowest of these cells."""
    capped: Bits = cells | BOTTOM_ROW << ROWS
    return ~(capped ^ (capped - BOTTOM_ROW))


def is_unstoppable(cells: Bits, now: Bits) -> cython.bint:
    """Two of these threats can be played, or blocking one opens another above it."""
    urgent: Bits = cells & now
    return urgent & (urgent - 1) | urgent << 1 & cells != 0


def centrality(discs: Bits) -> cython.int:
    odd: Bits = FIRST_COLUMN << STRIDE | FIRST_COLUMN << 3 * STRIDE | FIRST_COLUMN << 5 * STRIDE
    inner: Bits = (
        FIRST_COLUMN << 2 * STRIDE | FIRST_COLUMN << 3 * STRIDE | FIRST_COLUMN << 4 * STRIDE
    )
    return popcount(discs & odd) + 2 * popcount(discs & inner)


def open_pairs(discs: Bits, rivals: Bits) -> cython.int:
    room: Bits = ALL_CELLS ^ rivals
    return (
        pairs_along(discs, room, 1)
        + pairs_along(discs, room, STRIDE - 1)
        + pairs_along(discs, room, STRIDE)
        + pairs_along(discs, room, STRIDE + 1)
    )


def pairs_along(discs: Bits, room: Bits, step: cython.int) -> cython.int:
    either: Bits = discs | discs >> step
    both: Bits = discs & discs >> step
    two_of_four: Bits = both | both >> 2 * step | either & either >> 2 * step
    return popcount(two_of_four & fours_along(room, step))
