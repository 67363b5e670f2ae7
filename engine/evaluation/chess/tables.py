"""One set of parameters, hand-written or tuned, laid out for the compiled terms to read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from cython.cimports.engine.evaluation.chess.army import pair

from engine.evaluation.chess.parameters import DANGER, PIECE_SQUARES, STAGED

MIRRORED = [4 * rank + file for rank in range(8) for file in (0, 1, 2, 3, 3, 2, 1, 0)]


class Tables:
    def __init__(self, scores: Mapping[str, Sequence[int]]) -> None:
        fields: dict[str, Any] = {
            name: row[0] if len(row) == 1 else list(row) for name, row in scores.items()
        }
        fields["squares"] = [[scores[name][index] for index in MIRRORED] for name in PIECE_SQUARES]
        self.worth = fields

    @staticmethod
    def of(figures: Mapping[str, Sequence[int]]) -> Tables:
        """From figures in the form of `parameters.HANDWRITTEN`."""
        scores = {name: figures[name] for name in DANGER}
        for name in STAGED:
            stages = zip(figures[f"{name}.middle"], figures[f"{name}.end"], strict=True)
            scores[name] = [pair(middle, end) for middle, end in stages]
        return Tables(scores)
