"""Othello's pattern evaluation, with the tables that `advsearch train othello` made."""

from collections.abc import Mapping
from functools import cache

from engine.evaluation.patterns import PatternEvaluator
from engine.knowledge import files

FILE_NAME = "othello-patterns"


@cache
def shipped_tables() -> bytes:
    return files.read(FILE_NAME)


class TrainedOthelloEvaluator(PatternEvaluator):
    def __init__(
        self, weights: Mapping[str, float] | None = None, noise: float = 0, seed: int | None = None
    ) -> None:
        super().__init__(weights, noise, seed)
        self.use_tables(shipped_tables())
