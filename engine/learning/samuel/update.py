"""One update: the weights move so that a position's static value nears its backed-up value.

`python -m benchmarks samuel` measures what a change to the constants does.
"""

import math
from dataclasses import dataclass
from operator import mul

from engine.evaluation.terms import HEAVIEST_WEIGHT
from engine.learning.samuel.plan import Plan

SCALE_UNITS = 3.0  # Values are compared as tanh(value / so many units), so that a win counts as 1.
HALVING_GAMES = 25  # After so many games the rate is a half, after twice as many a third.
LEARNT_UNITS = 0.1  # The unit's feature counts as learnt once its weight has come this far.
SIZE_RATE = 0.02
# Learnt all at once, features that go with material, such as kings in the centre, take its credit.
HEAD_START_GAMES, LATECOMER_SHARE = 40, 0.25


@dataclass(frozen=True, slots=True)
class Pupil:
    """All that A has learnt."""

    weights: tuple[float, ...]
    # Each feature's mean square, when it is not zero. Dividing by it lets a feature that counts
    # rows learn no faster than one that counts kings.
    sizes: tuple[float, ...]
    unit_is_fixed: bool

    @classmethod
    def at_start(cls, plan: Plan) -> "Pupil":
        unit = plan.unit_index
        is_learnt = unit is not None and plan.start[unit] >= LEARNT_UNITS * plan.evaluator.unit
        return cls(plan.start, (1.0,) * len(plan.start), is_learnt)


@dataclass(frozen=True, slots=True)
class Update:
    values: tuple[float, ...]  # Of the features, for A.
    backed_up: float
    rate: float
    before: Pupil
    after: Pupil
    error: float
    paces: tuple[float, ...]  # What each feature's share is multiplied by.
    shares: tuple[float, ...]
    step: float  # Each weight moves by this times its share.

    @property
    def static(self) -> float:
        return _dot(self.values, self.before.weights)

    @property
    def static_after(self) -> float:
        return _dot(self.values, self.after.weights)

    @property
    def norm(self) -> float:
        return _dot(self.shares, self.values)

    @property
    def fixes_unit(self) -> bool:
        return self.after.unit_is_fixed and not self.before.unit_is_fixed


def update(
    plan: Plan, pupil: Pupil, values: tuple[float, ...], backed_up: float, games: int
) -> Update:
    """A step of normalised least mean squares, after `games` whole games."""
    # Step 1. The error, which counts for less the more surely the game is decided.
    scale = SCALE_UNITS * plan.evaluator.unit
    static = math.tanh(_dot(values, pupil.weights) / scale)
    error = scale * (math.tanh(backed_up / scale) - static) * (1 - static**2)

    # Step 2. Each feature's share in it. The unit, once fixed, has none.
    sizes = tuple(
        size + SIZE_RATE * (value**2 - size) if value else size
        for size, value in zip(pupil.sizes, values, strict=True)
    )
    paces = _paces(plan, games)
    unit, is_fixed = plan.unit_index, pupil.unit_is_fixed
    if unit is not None and is_fixed:
        paces[unit] = 0
    shares = [value / size * pace for value, size, pace in zip(values, sizes, paces, strict=True)]

    # Step 3. Move the weights.
    rate = plan.rate / (1 + games / HALVING_GAMES)
    step = rate * error / (1 + sum(map(mul, shares, values)))
    weights = [
        max(-HEAVIEST_WEIGHT, min(weight + step * share, HEAVIEST_WEIGHT))
        for weight, share in zip(pupil.weights, shares, strict=True)
    ]

    # Step 4. Fix the unit. Without one, A could meet every target by letting all weights fade.
    if unit is not None and not is_fixed and weights[unit] >= LEARNT_UNITS * plan.evaluator.unit:
        weights[unit], is_fixed = float(plan.evaluator.unit), True
    after = Pupil(tuple(weights), sizes, is_fixed)
    return Update(values, backed_up, rate, pupil, after, error, tuple(paces), tuple(shares), step)


def _paces(plan: Plan, games: int) -> list[float]:
    """The game's basic features, if the plan has any, learn first and fastest."""
    is_basic = [name in plan.game.basic_features for name in plan.features]
    latecomer = LATECOMER_SHARE if games >= HEAD_START_GAMES else 0
    return [1 if basic or not any(is_basic) else latecomer for basic in is_basic]


def _dot(values: tuple[float, ...], weights: tuple[float, ...]) -> float:
    return math.fsum(map(mul, values, weights))
