"""The error of a network in training, and its slopes.

The labels of one search differ by a move or two. They are taken in a series, so that the units and
their slopes are updated move by move, as they are in play.
"""

import cython
from cython.cimports.engine.evaluation.chess.inputs import (
    Diagram,
    find_changes,
    orientation_of,
    stage_of,
)
from cython.cimports.engine.evaluation.chess.layers import (
    ROWS,
    STAGES,
    UNIT_ONE,
    UNITS,
    WEIGHT_ONE,
    Changes,
    Weights,
    infer,
)
from cython.cimports.engine.evaluation.chess.network import Accumulator, score_of
from cython.cimports.engine.learning.chess.descent import (
    Side,
    Slopes,
    add_row_slopes,
    backpropagate,
)
from cython.cimports.engine.learning.chess.labels import Label
from cython.cimports.engine.rules.bits import prefetch
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdint import int16_t
from cython.cimports.libc.string import memset

ROWS_SHAPE, OUTPUTS_SHAPE = (ROWS, UNITS), (STAGES, 2, UNITS)
ROW_SCALE, OUTPUT_SCALE = UNIT_ONE, WEIGHT_ONE
# A lead of so much multiplies the odds of winning by e: in our scores, and in Stockfish's.
ODDS_SCALE = cython.declare(cython.double, 190)
LABEL_ODDS_SCALE = cython.declare(cython.double, 150)


class Descent:
    """The arrays are `Weights` of layers.h and `Slopes` of slopes.h. The caller may change them."""

    if not cython.compiled:
        sides: Side

    def __init__(self, weights: cython.short[::1], slopes: cython.float[::1]) -> None:
        if (weights.nbytes, slopes.nbytes) != (cython.sizeof(Weights), cython.sizeof(Slopes)):
            raise ValueError("the model has the wrong size")
        self.arrays = weights, slopes
        self.weights = cython.cast(cython.pointer[Weights], cython.address(weights[0]))
        self.slopes = cython.cast(cython.pointer[Slopes], cython.address(slopes[0]))

    def add_slopes(self, labels: cython.uchar[::1], series: cython.longlong[:, ::1]) -> float:
        """Each series is a start and an end among the labels. Returns the squared errors' sum."""
        first = cython.cast(cython.pointer[Label], cython.address(labels[0]))
        loss: cython.double = 0
        index: cython.longlong
        number: cython.Py_ssize_t
        for number in range(series.shape[0]):
            later: cython.Py_ssize_t = min(number + 1, series.shape[0] - 1)
            for index in range(series[later, 0], series[later, 1]):
                prefetch(first + index)
            for index in range(series[number, 0], series[number, 1]):
                loss += self.add_label(first + index)
            self.clear(self.sides)
            self.clear(self.sides + 1)
        return loss

    def add_label(self, label: cython.pointer[Label]) -> cython.double:
        board: cython.pointer[Diagram] = cython.address(label.board)
        shares: cython.longlong = self.move_to(0, label) + self.move_to(1, label)
        expected: cython.double = 1 / (1 + exp(-score_of(board, label.turn, shares) / ODDS_SCALE))
        error: cython.double = expected - 1 / (1 + exp(-label.score / LABEL_ODDS_SCALE))
        slope: cython.double = error * expected * (1 - expected)
        side: cython.int
        for side in range(2):
            units: cython.pointer[int16_t] = self.sides[side].accumulator.units
            running: cython.p_float = self.sides[side].running
            order: cython.int = side ^ label.turn
            backpropagate(self.weights, units, stage_of(board), order, slope, running, self.slopes)
        return error * error

    def move_to(self, side: cython.int, label: cython.pointer[Label]) -> cython.longlong:
        """Returns that side's share of the score."""
        board: cython.pointer[Diagram] = cython.address(label.board)
        ours: cython.pointer[Side] = self.sides + side
        kept: cython.pointer[Accumulator] = cython.address(ours.accumulator)
        orientation: cython.int = orientation_of(board, side)
        if orientation != ours.orientation:
            self.clear(ours)
        changes = cython.declare(Changes)
        find_changes(cython.address(kept.diagram), board, orientation, cython.address(changes))
        if orientation == ours.orientation:  # Otherwise the running sum is still 0.
            add_row_slopes(ours.running, cython.address(changes.added), -1, self.slopes)
            add_row_slopes(ours.running, cython.address(changes.removed), 1, self.slopes)
        kept.diagram, ours.orientation = board[0], orientation
        order: cython.int = side ^ label.turn
        return infer(self.weights, kept.units, cython.address(changes), stage_of(board), order)

    def clear(self, side: cython.pointer[Side]) -> cython.void:
        """End a series: every row is removed."""
        empty = cython.declare(Diagram)
        memset(cython.address(empty), 0, cython.sizeof(Diagram))
        changes = cython.declare(Changes)
        last = cython.address(side.accumulator.diagram)
        find_changes(last, cython.address(empty), side.orientation, cython.address(changes))
        add_row_slopes(side.running, cython.address(changes.removed), 1, self.slopes)
        memset(side, 0, cython.sizeof(Side))
        side.orientation = -1
