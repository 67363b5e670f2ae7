"""The scores of a network in training, and the slopes of its error."""

import cython
from cython.cimports.engine.evaluation.chess.army import Army
from cython.cimports.engine.evaluation.chess.endings import FULL_SHARE, has_bare_king, leaders_share
from cython.cimports.engine.evaluation.chess.evaluator import weigh
from cython.cimports.engine.evaluation.chess.inputs import NEARNESS, SQUARE, TURN, describe
from cython.cimports.engine.evaluation.chess.layers import ROWS, UNIT_ONE, UNITS, WEIGHT_ONE
from cython.cimports.engine.evaluation.evaluator import MAX_FEATURES
from cython.cimports.engine.learning.chess.descent import Model, Prediction, backpropagate, predict
from cython.cimports.engine.learning.chess.samples import Diagram, set_up
from cython.cimports.engine.rules.bits import Bits
from cython.cimports.engine.rules.chess.board import Board, phase_of
from cython.cimports.libc.math import exp

if not cython.compiled:
    from engine.evaluation.chess.evaluator import ChessEvaluator

FIRST_LAYER = 2, ROWS, UNITS
TURN_ROWS, SQUARE_ROWS = slice(TURN, SQUARE), slice(SQUARE, NEARNESS)
ROW_SCALE, OUTPUT_SCALE = UNIT_ONE, WEIGHT_ONE
ODDS_SCALE = 150  # A lead of this much multiplies the odds of winning by e.


class Descent:
    """`model` is a `Model` of slopes.h, which the caller may change between calls."""

    def __init__(self, base: ChessEvaluator, model: cython.float[::1]) -> None:
        if cython.cast(cython.size_t, model.nbytes) != cython.sizeof(Model):
            raise ValueError("the model has the wrong size")
        self.base = base
        self.memory = model
        self.model = cython.cast(cython.pointer[Model], cython.address(model[0]))

    def score(self, diagrams: Bits[:, ::1], out: cython.float[::1]) -> None:
        prediction = cython.declare(Prediction)
        for index in range(diagrams.shape[0]):
            self.consider(cython.address(diagrams[index, 0]), cython.address(prediction))
            out[index] = prediction.score

    def add_slopes(
        self, diagrams: Bits[:, ::1], targets: cython.float[::1], slopes: cython.float[::1]
    ) -> float:
        """A target is the mover's expected result, from 0 to 1. Returns the squared errors' sum."""
        prediction = cython.declare(Prediction)
        sums = cython.cast(cython.pointer[Model], cython.address(slopes[0]))
        scale: cython.double = ODDS_SCALE
        loss: cython.double = 0
        for index in range(diagrams.shape[0]):
            self.consider(cython.address(diagrams[index, 0]), cython.address(prediction))
            expected: cython.double = 1 / (1 + exp(-prediction.score / scale))
            error: cython.double = expected - targets[index]
            loss += error * error
            slope: cython.double = error * expected * (1 - expected) * prediction.share
            units = cython.address(prediction.units)
            backpropagate(self.model, prediction.sides, prediction.early, units, slope, sums)
        return loss

    def consider(
        self, diagram: cython.pointer[Bits], out: cython.pointer[Prediction]
    ) -> cython.void:
        board = cython.declare(Board)
        armies = cython.declare(Army[2])
        values = cython.declare(cython.double[MAX_FEATURES])
        set_up(cython.address(board), cython.cast(cython.pointer[Diagram], diagram))
        worth = cython.address(self.base.held_tables.worth)
        lead: cython.int = weigh(cython.address(board), worth, armies, values)
        describe(armies, lead, out.sides)
        out.early = phase_of(cython.address(board)) / 24.0
        heeded: cython.bint = not has_bare_king(armies)
        correction: cython.float = predict(
            self.model, out.sides, out.early, cython.address(out.units)
        )
        out.score = lead + heeded * correction
        out.share = leaders_share(armies, out.score > 0) / cython.cast(cython.float, FULL_SHARE)
        out.score *= out.share
        out.share *= heeded
