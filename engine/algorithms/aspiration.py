"""Aspiration windows: an iteration expects about the last one's score, and prunes more for that.

If its score falls outside the window, that is only a bound, and it is repeated with that side
widened. One that ends above the window has found a good move, and found it early.
"""

import math
from dataclasses import dataclass

from engine.algorithms.settings import Settings
from engine.evaluation.scale import wins_in
from engine.trace.score import Bound

MIN_DEPTH = 5  # Before it, scores swing widely and iterations cost next to nothing.
WIDENINGS = 3  # Each doubles the margin. The next opens that side altogether.


@dataclass(slots=True)
class Window:
    """Its edges, like the scores given to it, are for the side to move."""

    alpha: float = -math.inf
    beta: float = math.inf
    margin: float = 0
    misses: int = 0

    @classmethod
    def around(cls, score: float, depth: int, settings: Settings, margin: float) -> "Window":
        """Secondary search needs the root's exact score, so it has the full window."""
        wanted = settings.has("aspiration") and not settings.has("secondary")
        if not wanted or depth < MIN_DEPTH or not _is_estimate(score):
            return cls()
        return cls(score - margin, score + margin, margin)

    def bound_of(self, score: float) -> Bound:
        if -math.inf < self.alpha >= score:
            return Bound.UPPER
        return Bound.LOWER if score >= self.beta < math.inf else Bound.EXACT

    def widen(self, score: float) -> None:
        self.misses += 1
        self.margin *= 2
        is_narrow = self.misses <= WIDENINGS and _is_estimate(score)
        if score <= self.alpha:
            self.alpha = score - self.margin if is_narrow else -math.inf
        else:
            self.beta = score + self.margin if is_narrow else math.inf


def _is_estimate(score: float) -> bool:
    return math.isfinite(score) and wins_in(score) is None
