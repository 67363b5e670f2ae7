"""Fitting winning chances: in self-play, how often does a side with this score go on to win?"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from engine.algorithms.budget import Limit
from engine.errors import InvalidInput
from engine.game import Game
from engine.interface import search
from engine.knowledge.chances import Curve
from engine.learning.openings import random_opening

PLAY_NODES = 2_000
# The players slip now and then, as people do. Between perfect ones every lead would be a win.
NOISE_UNITS = 0.25
SCALE_UNITS = (0.01, 100.0)  # The range in which a scale is looked for.
BANDS = 5


@dataclass(frozen=True, slots=True)
class Sample:
    score: float
    result: float  # For the same side: 1, ½ or 0.


@dataclass(frozen=True, slots=True)
class Band:
    samples: int
    foretold: float
    scored: float


def self_play(game: Game, games: int, seed: int) -> Iterator[list[Sample]]:
    """For each game, the scores that were estimates, and what came of them."""
    if not game.playable or game.rules().has_chance:
        raise InvalidInput(f"{game.name} needs no fit: its scores are expected points")
    rng = random.Random(seed)
    return (_one_game(game, rng) for _ in range(games))


def fitted_curve(samples: Sequence[Sample], unit: float) -> Curve:
    """By least squares: a likelihood is ruled by the few huge leads that were thrown away."""
    if not samples:
        raise InvalidInput("there is nothing to fit: every position was solved")
    low, high = (unit * units for units in SCALE_UNITS)
    while high / low > 1.0001:
        curve = Curve((low * high) ** 0.5)
        too_sure = sum(_slope(curve.chances(each.score), each) for each in samples)
        low, high = (curve.scale, high) if too_sure > 0 else (low, curve.scale)
    return Curve(float(f"{low:.3g}"))


def bands(samples: Sequence[Sample], curve: Curve) -> list[Band]:
    """The leader's chances beside its results, from 50–60% up to 90–100%."""
    banded: dict[int, list[tuple[float, float]]] = {}
    for each in samples:
        foretold = curve.chances(abs(each.score))
        scored = each.result if each.score >= 0 else 1 - each.result
        band = min(int((2 * foretold - 1) * BANDS), BANDS - 1)
        banded.setdefault(band, []).append((foretold, scored))
    return [
        Band(len(pairs), *map(fmean, zip(*pairs, strict=True)))
        for _, pairs in sorted(banded.items())
    ]


def _slope(foretold: float, sample: Sample) -> float:
    """How its squared error grows as the curve steepens."""
    return (foretold - sample.result) * foretold * (1 - foretold) * sample.score


def _one_game(game: Game, rng: random.Random) -> list[Sample]:
    techniques = game.for_judging
    noise = NOISE_UNITS * game.evaluator.unit
    position, scores = random_opening(game, rng), []
    while (outcome := position.outcome()) is None:
        seed = rng.getrandbits(32)
        found = search(position, nodes=PLAY_NODES, techniques=techniques, noise=noise, seed=seed)
        if found.wins_in is None and found.limit is not Limit.END:
            scores.append(-found.score if position.turn else found.score)
        position = position.play(found.move or "")
    return [Sample(score, (1 + outcome) / 2) for score in scores]
