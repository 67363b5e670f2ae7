"""The network's weights in floating point, and how a round of learning changes them."""

import math

import numpy as np

from engine.evaluation.chess.evaluator import ChessEvaluator
from engine.learning.chess import descent
from engine.learning.chess.descent import Descent
from engine.learning.chess.targets import Floats, Samples, targets

UNITS = descent.FIRST_LAYER[-1]
FIRST_LAYER_SIZE = math.prod(descent.FIRST_LAYER)
SIZE = FIRST_LAYER_SIZE + 4 * UNITS
HEAVIEST = 127  # Once made whole. So a row is bytes, and a unit times its weight fits 16 bits.
DECIDED = 1500  # A position with such a score teaches nothing.

BATCH = 4096
RATE, WARMING_STEPS = 1.5e-3, 30  # The rate rises over so many steps, and then falls to 0.
DECAY = 1.0
# Adam's: how much of its two running means each step keeps, and the floor under its divisor.
KEPT_SLOPE, KEPT_SQUARE, FLOOR = 0.9, 0.99, 0.05


def untrained(rng: np.random.RandomState) -> Floats:
    """Every unit starts on its slope, and the two sides' outputs start by cancelling out."""
    model = np.zeros(SIZE, np.float32)
    rows = model[:FIRST_LAYER_SIZE].reshape(descent.FIRST_LAYER)
    rows[:, descent.SQUARE_ROWS] = rng.normal(0, 0.02, rows[:, descent.SQUARE_ROWS].shape)
    rows[0, descent.TURN_ROWS] = 0.25
    outputs = rng.choice([-0.1, 0.1], UNITS)
    model[FIRST_LAYER_SIZE:] = np.concatenate([outputs, -outputs, outputs, -outputs])
    return model


def quantised(model: Floats) -> bytes:
    """As `Network` reads it."""
    rows, outputs = np.split(model, [FIRST_LAYER_SIZE])
    interleaved = np.rint(rows * descent.ROW_SCALE).reshape(-1, 2, 16).transpose(0, 2, 1)
    whole_outputs = np.rint(outputs * descent.OUTPUT_SCALE).astype("<i2")
    return (interleaved + 128).astype(np.uint8).tobytes() + whole_outputs.tobytes()


def learn(
    model: Floats, base: ChessEvaluator, samples: Samples, epochs: int, rng: np.random.RandomState
) -> float:
    """Change the model in place. Returns the mean squared error over the last epoch."""
    forward = Descent(base, model)
    chosen = np.flatnonzero(samples["quiet"] & (abs(samples["score"]) < DECIDED))
    boards = samples["board"][chosen]
    batches = math.ceil(len(chosen) / BATCH)
    optimiser, loss = Adam(model, epochs * batches), math.nan
    for _ in range(epochs):
        wanted, loss = targets(samples, forward)[chosen], 0.0
        for batch in np.array_split(rng.permutation(len(chosen)), batches):
            slopes = np.zeros_like(model)
            loss += forward.add_slopes(boards.take(batch, 0), wanted[batch], slopes)
            optimiser.step(slopes)
    return loss / len(chosen)


class Adam:
    """With weight decay, which keeps the rows of rare inputs near 0."""

    def __init__(self, model: Floats, steps: int) -> None:
        self.model = model
        self.steps = steps
        self.taken = 0
        self.mean, self.mean_square = np.zeros_like(model), np.zeros_like(model)

    def step(self, slopes: Floats) -> None:
        rate = RATE * min((self.taken + 1) / WARMING_STEPS, 1 - self.taken / self.steps)
        self.taken += 1
        self.mean += (1 - KEPT_SLOPE) * (slopes - self.mean)
        self.mean_square += (1 - KEPT_SQUARE) * (slopes * slopes - self.mean_square)
        unbiased = rate * math.sqrt(1 - KEPT_SQUARE**self.taken)
        rows, outputs = np.split(self.model, [FIRST_LAYER_SIZE])
        rows *= 1 - rate * DECAY
        self.model -= unbiased * self.mean / (np.sqrt(self.mean_square) + FLOOR)
        for weights, scale in ((rows, descent.ROW_SCALE), (outputs, descent.OUTPUT_SCALE)):
            weights.clip(-HEAVIEST / scale, HEAVIEST / scale, out=weights)
