"""Rounds of self-play and learning, from tables of zeros."""

import random
from dataclasses import astuple, dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from engine.errors import InvalidInput
from engine.evaluation import pattern_families as layout
from engine.evaluation.patterns import PHASE_COUNT, PatternEvaluator
from engine.learning.othello.descent import LANE_COUNT, descend
from engine.learning.othello.self_play import SAMPLE_BYTES, SelfPlay

PASSES = 2  # Over each round's samples.
# While the tables know little, deeper searches and longer solved endings teach no more.
QUICK_ROUNDS, QUICK_DEPTH, QUICK_EMPTIES = 20, 1, 8


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    games: int  # In each round.
    depth: int
    solved_empties: int


class Training:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rounds = 0
        self.model = np.zeros((layout.PHASE_SIZE, LANE_COUNT), np.float32)
        self.shared = shared_rows()

    def play_round(self) -> float:
        """Returns the error, in discs, on the round's positions as they were first met."""
        rng = random.Random(f"{self.plan.seed}/{self.rounds}")
        depth, empties = self.plan.depth, self.plan.solved_empties
        if self.rounds < QUICK_ROUNDS:
            depth, empties = QUICK_DEPTH, min(empties, QUICK_EMPTIES)
        players = SelfPlay(self.evaluator(), depth, empties, rng.getrandbits(63))
        samples = players.play(self.plan.games)
        shuffler = np.random.RandomState(rng.getrandbits(32))  # Its stream never changes.
        orders = [shuffler.permutation(len(samples) // SAMPLE_BYTES) for _ in range(PASSES)]
        errors = [
            descend(samples, order.astype(np.int32), self.model, self.shared) for order in orders
        ]
        self.rounds += 1
        return errors[0]

    def tables(self) -> bytes:
        entries = np.rint(self.model[self.shared, :PHASE_COUNT] * layout.ENTRIES_PER_DISC)
        return entries.clip(-layout.LARGEST_ENTRY, layout.LARGEST_ENTRY).astype("<i2").T.tobytes()

    def evaluator(self) -> PatternEvaluator:
        evaluator = PatternEvaluator()
        evaluator.use_tables(self.tables())
        return evaluator

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        with partial.open("wb") as file:
            np.savez(file, plan=repr(astuple(self.plan)), rounds=self.rounds, model=self.model)
        partial.replace(path)

    def resume(self, path: Path) -> None:
        try:
            with np.load(path) as saved:
                plan, rounds, model = str(saved["plan"]), int(saved["rounds"]), saved["model"]
        except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile) as error:
            raise InvalidInput(f"{path} is not a checkpoint of Othello's training") from error
        if plan != repr(astuple(self.plan)) or model.shape != self.model.shape:
            raise InvalidInput(
                f"{path} is from another run, whose seed, games, depth and empties were {plan}"
            )
        self.rounds, self.model = rounds, model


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
