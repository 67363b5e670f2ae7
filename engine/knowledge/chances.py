"""From a game's scores to winning chances: a logistic curve, fitted to its self-play."""

import json
import math
from dataclasses import asdict, dataclass
from functools import cache

from engine.knowledge import files

UNFITTED_UNITS = 3  # Until a game is fitted, a lead of this many units gives odds of e to 1.


@dataclass(frozen=True, slots=True)
class Curve:
    scale: float  # Each lead of this much multiplies the odds by e.

    def chances(self, score: float) -> float:
        """From 0 to 1, with a draw as half a win."""
        return (1 + math.tanh(score / self.scale / 2)) / 2

    def as_bytes(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def file_name(game: str) -> str:
    return f"{game}-chances.json"


@cache
def curve_for(game: str, unit: float) -> Curve:
    if not files.path_of(file_name(game)).exists():
        return Curve(UNFITTED_UNITS * unit)
    return Curve(**json.loads(files.read(file_name(game))))
