"""An evaluation whose parameters are simply the weights of its features."""

from collections.abc import Sequence

import numpy as np

from engine.game import Game
from engine.knowledge.trained import Figures
from engine.learning.tuning.regression import Array
from engine.rules.position import Position

SPREAD_UNITS = 1.0  # How far we expect a weight to move.


class LinearModel:
    def __init__(self, game: Game) -> None:
        evaluator = game.evaluator_named("handwritten")
        self.evaluator = evaluator()
        self.names = [feature.name for feature in evaluator.features]
        self.anchor = game.unit_feature  # It keeps its weight: the rest are scaled to fit.
        self.start: Array = np.array([feature.weight for feature in evaluator.features], float)
        self.covariance: Array = np.eye(len(self.names)) * (SPREAD_UNITS * evaluator.unit) ** 2

    def describe(self, positions: Sequence[Position]) -> Array:
        terms = [self.evaluator.explain(position).terms.values() for position in positions]
        return np.array([[term.value for term in row] for row in terms], np.float32)

    def scores(self, rows: Array, parameters: Array) -> tuple[Array, Array]:
        return rows @ parameters, rows

    def figures(self, parameters: Array) -> Figures:
        if self.anchor:
            index = self.names.index(self.anchor)
            parameters = parameters * self.start[index] / parameters[index]
        return {name: [round(weight)] for name, weight in zip(self.names, parameters, strict=True)}
