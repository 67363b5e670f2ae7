"""Rounds of self-play and learning, from tables of zeros."""

import random
from ast import literal_eval
from contextlib import closing
from dataclasses import astuple, dataclass
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from engine.evaluation import pattern_families as layout
from engine.evaluation.patterns import PHASE_COUNT, PatternEvaluator
from engine.learning.othello.descent import LANE_COUNT, descend
from engine.learning.othello.self_play import SAMPLE_BYTES, SelfPlay
from engine.learning.training import Training

EPOCHS = 2  # Over each round's samples.
# While the tables know little, deeper searches and longer solved endings teach no more.
QUICK_ROUNDS, QUICK_DEPTH, QUICK_EMPTIES = 20, 1, 8


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    games: int  # In each round.
    depth: int
    solved_empties: int


class OthelloTraining(Training):
    def __init__(self, plan: Plan, rounds: int) -> None:
        super().__init__(plan, rounds * plan.games)
        self.model = np.zeros((layout.PHASE_SIZE, LANE_COUNT), np.float32)
        self.shared = shared_rows()

    @property
    def rounds(self) -> int:
        return self.played // self.plan.games

    def step(self) -> str:
        """The error is on the round's positions as they were first met."""
        rng = random.Random(f"{self.plan.seed}/{self.rounds}")
        depth, empties = self.plan.depth, self.plan.solved_empties
        if self.rounds < QUICK_ROUNDS:
            depth, empties = QUICK_DEPTH, min(empties, QUICK_EMPTIES)
        with closing(SelfPlay(self.evaluator(), depth, empties, rng.getrandbits(63))) as players:
            samples = players.play(self.plan.games)
        shuffler = np.random.RandomState(rng.getrandbits(32))  # Its stream never changes.
        orders = [shuffler.permutation(len(samples) // SAMPLE_BYTES) for _ in range(EPOCHS)]
        errors = [
            descend(samples, order.astype(np.int32), self.model, self.shared) for order in orders
        ]
        self.played += self.plan.games
        return f"error {errors[0]:.2f} discs"

    def tables(self) -> bytes:
        entries = np.rint(self.model[self.shared, :PHASE_COUNT] * layout.ENTRIES_PER_DISC)
        return entries.clip(-layout.LARGEST_ENTRY, layout.LARGEST_ENTRY).astype("<i2").T.tobytes()

    def evaluator(self) -> PatternEvaluator:
        evaluator = PatternEvaluator()
        evaluator.use_tables(self.tables())
        return evaluator

    def checkpoint(self) -> bytes:
        file = BytesIO()
        np.savez(file, plan=repr(astuple(self.plan)), rounds=self.rounds, model=self.model)
        return file.getvalue()

    def restore(self, checkpoint: bytes) -> Plan:
        with np.load(BytesIO(checkpoint)) as saved:
            plan = Plan(*literal_eval(str(saved["plan"])))
            self.played = int(saved["rounds"]) * plan.games
            self.model = saved["model"].reshape(self.model.shape)
        return plan


def shared_rows() -> NDArray[np.int32]:
    """For each entry, the first among itself and its image when the pattern is mirrored."""
    rows = np.arange(layout.PHASE_SIZE, dtype=np.int32)
    for family, start in zip(layout.FAMILIES, layout.TABLE_STARTS, strict=False):
        pattern, *images = family.images()
        codes, table = np.arange(family.size), rows[start : start + family.size]
        for image in images:
            if set(image) == set(pattern):
                mirrored = sum(
                    codes // 3**digit % 3 * 3 ** pattern.index(square)
                    for digit, square in enumerate(image)
                )
                table[:] = np.minimum(table, start + mirrored)
    return rows
