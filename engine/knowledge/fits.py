"""ProbCut's fitted lines."""

import json
from functools import cache
from typing import NamedTuple

from engine.knowledge import files

MIN_DEPTH, DEEPEST = 3, 31


class Fit(NamedTuple):
    """A search to some depth gives about a·v + b, with error σ, where one to `shallow` gives v."""

    shallow: int
    a: float
    b: float
    sigma: float


def file_name(game: str) -> str:
    return f"{game}-probcut.json"


def shallow_depth(depth: int) -> int:
    """About half the depth, and of its parity, since evaluations favour whoever moved last."""
    return 2 * (depth // 4) + depth % 2


def as_bytes(fits: dict[int, Fit]) -> bytes:
    return json.dumps(fits).encode()


@cache
def fits_for(game: str) -> dict[int, Fit]:
    """By depth. Past the deepest that was fitted, the last line of the same parity serves."""
    fits = {int(d): Fit(*fit) for d, fit in json.loads(files.read(file_name(game))).items()}
    for depth in range(max(fits) + 1, DEEPEST + 1):
        fits[depth] = fits[depth - 2]._replace(shallow=shallow_depth(depth))
    return fits
