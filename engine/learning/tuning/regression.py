"""Logistic regression by Newton's method, drawn towards the figures that it starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.trained import Figures
from engine.rules.position import Position

Array = NDArray[Any]

STEPS = 5
BATCH = 4096


class Model(Protocol):
    """An evaluation, as a function of the vector of its parameters."""

    start: Array  # The hand-written parameters.
    covariance: Array  # How far from those we expect the best to lie, and which move together.

    def describe(self, positions: Sequence[Position]) -> Array:
        """A row for each position, with all that its score depends on."""

    def scores(self, rows: Array, parameters: Array) -> tuple[Array, Array]:
        """Each row's score, and the score's slope along each parameter."""

    def figures(self, parameters: Array) -> Figures:
        """Whole numbers, by name, for the evaluator."""


def cross_entropy(log_odds: Array, targets: Array) -> float:
    return float(np.mean(np.logaddexp(0, log_odds) - targets * log_odds))


@dataclass(frozen=True, slots=True)
class Regression:
    model: Model
    rows: Array
    targets: Array
    scale: float

    def _batches(self) -> list[slice]:
        return [slice(first, first + BATCH) for first in range(0, len(self.rows), BATCH)]

    def loss(self, parameters: Array) -> float:
        scores = [self.model.scores(self.rows[batch], parameters)[0] for batch in self._batches()]
        return cross_entropy(np.concatenate(scores) / self.scale, self.targets)

    def fit(self) -> Array:
        parameters = self.model.start
        pull = np.linalg.inv(self.model.covariance)
        for _ in range(STEPS):
            gradient, curvature = pull @ (parameters - self.model.start), pull.copy()
            for batch in self._batches():
                scores, slopes = self.model.scores(self.rows[batch], parameters)
                expected = (1 + np.tanh(scores / self.scale / 2)) / 2
                errors = (expected - self.targets[batch]) / self.scale
                gradient += errors.astype(slopes.dtype) @ slopes
                spread = np.sqrt(expected * (1 - expected)) / self.scale
                slopes = slopes * spread.astype(slopes.dtype)[:, None]
                curvature += slopes.T @ slopes
            parameters = parameters - np.linalg.solve(curvature, gradient)
        return parameters
