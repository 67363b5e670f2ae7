"""ProbCut's chart: deep scores against shallow ones, with the fitted line and a band of ±σ."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from engine.knowledge.fits import Fit
from engine.trace.score import Score

HALF_SIDE = 150  # The template draws from −150 to 150 on each axis, and y grows downwards.
ROUND_SCORE = 50


@dataclass(frozen=True)
class Scatter:
    pairs: list[tuple[float, float]]  # Shallow, deep.
    fit: Fit

    @cached_property
    def reach(self) -> int:
        """The score at the end of each axis."""
        farthest = max(abs(score) for pair in self.pairs for score in pair)
        return ROUND_SCORE * ceil(farthest / ROUND_SCORE)

    @property
    def ticks(self) -> list[tuple[Score, int, int]]:
        """A score, with its x on one axis and its y on the other."""
        scores = (self.reach * half / 2 for half in range(-2, 3))
        return [(Score(score), *self._point(score, score)) for score in scores]

    @property
    def points(self) -> list[tuple[int, int]]:
        return [self._point(*pair) for pair in self.pairs]

    @property
    def line(self) -> str:
        return self._path((-self.reach, 0), (self.reach, 0))

    @property
    def band(self) -> str:
        return self._path((-self.reach, 1), (self.reach, 1), (self.reach, -1), (-self.reach, -1))

    @property
    def within_band(self) -> int:
        return sum(abs(deep - self._predicted(v)) <= self.fit.sigma for v, deep in self.pairs)

    def _predicted(self, shallow: float) -> float:
        return self.fit.a * shallow + self.fit.b

    def _path(self, *corners: tuple[float, int]) -> str:
        """A corner is a shallow score, and a number of σ above its prediction."""
        points = (self._point(v, self._predicted(v) + n * self.fit.sigma) for v, n in corners)
        return " ".join(f"{x},{y}" for x, y in points)

    def _point(self, shallow: float, deep: float) -> tuple[int, int]:
        return round(HALF_SIDE * shallow / self.reach), round(-HALF_SIDE * deep / self.reach)
