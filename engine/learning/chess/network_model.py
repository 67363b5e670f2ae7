"""The network's weights in floating point, and how a step of learning changes them."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.learning.chess import descent

Floats = NDArray[np.float32]
Number = TypeVar("Number", np.float32, np.int16)

ROWS_SIZE = math.prod(descent.ROWS_SHAPE)
SIZE = ROWS_SIZE + math.prod(descent.OUTPUTS_SHAPE)
HEAVIEST = 127 / descent.OUTPUT_SCALE  # As layers.h needs. No sum of rows can then overflow either.
CACHE_LINE = 64

WARMING_STEPS = 200  # The rate rises over so many steps, and then falls to 0.
DECAY = 0.03
# Adam's: how much of its two running means each step keeps, and the floor under its divisor.
KEPT_SLOPE, KEPT_SQUARE, FLOOR = 0.9, 0.999, 1e-3


def zeros(kind: type[Number]) -> NDArray[Number]:
    """A model's worth. It starts at a cache line, so that no vector of it lies across two."""
    room = np.zeros(SIZE + CACHE_LINE, kind)
    return room[-room.ctypes.data % CACHE_LINE // room.itemsize :][:SIZE]


def untrained(rng: np.random.RandomState) -> Floats:
    """Most units start on their slope, and the two sides' outputs start by cancelling out."""
    model = zeros(np.float32)
    model[:ROWS_SIZE] = rng.normal(0.005, 0.03, ROWS_SIZE)
    outputs = model[ROWS_SIZE:].reshape(descent.OUTPUTS_SHAPE)
    outputs[:, 0] = rng.choice([-0.3, 0.3], outputs.shape[-1])
    outputs[:, 1] = -outputs[:, 0]
    return model


def quantise(model: Floats, out: NDArray[np.int16]) -> None:
    """To the whole numbers that play. Learning sees their error, and makes up for rounding."""
    np.rint(model[:ROWS_SIZE] * descent.ROW_SCALE, out=out[:ROWS_SIZE], casting="unsafe")
    np.rint(model[ROWS_SIZE:] * descent.OUTPUT_SCALE, out=out[ROWS_SIZE:], casting="unsafe")


def from_whole(weights: NDArray[np.int16]) -> Floats:
    model = zeros(np.float32)
    model[:ROWS_SIZE] = weights[:ROWS_SIZE] / descent.ROW_SCALE
    model[ROWS_SIZE:] = weights[ROWS_SIZE:] / descent.OUTPUT_SCALE
    return model


class Adam:
    """With weight decay, which keeps the rows of rare inputs near 0."""

    def __init__(self, model: Floats, steps: int, rate: float) -> None:
        self.model = model
        self.rate = rate
        self.steps = steps
        self.taken = 0
        self.mean, self.mean_square = zeros(np.float32), zeros(np.float32)

    def step(self, slopes: Floats) -> None:
        """Leaves the slopes at 0. All is done in place, as new arrays would double its time."""
        rate = self.rate * min((self.taken + 1) / WARMING_STEPS, 1 - self.taken / self.steps)
        self.taken += 1
        self.mean *= KEPT_SLOPE
        self.mean += slopes
        self.mean_square *= KEPT_SQUARE
        self.mean_square += np.square(slopes, out=slopes)
        spread = math.sqrt((1 - KEPT_SQUARE**self.taken) / (1 - KEPT_SQUARE))
        change = np.sqrt(self.mean_square, out=slopes)
        change += FLOOR * spread
        np.divide(self.mean, change, out=change)
        change *= rate * (1 - KEPT_SLOPE) * spread
        self.model *= 1 - rate * DECAY
        self.model -= change
        self.model.clip(-HEAVIEST, HEAVIEST, out=self.model)
        slopes[:] = 0
