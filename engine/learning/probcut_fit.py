"""Fitting ProbCut: how well does a shallow search predict a deep one, in self-play positions?"""

import random
import statistics
from collections.abc import Iterator

from engine.errors import InvalidInput
from engine.game import Game
from engine.interface import search
from engine.knowledge.fits import MIN_DEPTH, Fit, shallow_depth
from engine.learning.openings import random_opening
from engine.rules.position import Position

PLAY_NODES = 1_500
SAMPLED_SHARE = 0.2
LOPSIDED_UNITS = 6  # Beyond this the game is decided, and errors there would swamp the rest.
UNSELECTIVE = ("deepening", "ordering", "table", "deep_table", "pvs", "quiescence")


def samples(game: Game, count: int, depth: int, seed: int) -> Iterator[list[float]]:
    """For each of `count` positions, its scores at depth 1, 2 … `depth`."""
    if "probcut" not in game.offers:
        raise InvalidInput(f"probcut does not apply to {game.name}")
    techniques = [name for name in UNSELECTIVE if name in game.strongest]
    positions = _self_play(game, techniques, random.Random(seed))
    while count:
        trace = search(next(positions), depth=depth, techniques=techniques, trace=16).trace
        assert trace is not None
        scores = [done.score for done in trace.completed]
        if len(scores) == depth and max(map(abs, scores)) < LOPSIDED_UNITS * game.evaluator.unit:
            count -= 1
            yield scores


def fitted_lines(scores: list[list[float]]) -> dict[int, Fit]:
    """By least squares, for each depth."""
    lines = {}
    for depth in range(MIN_DEPTH, len(scores[0]) + 1):
        shallow = [row[shallow_depth(depth) - 1] for row in scores]
        deep = [row[depth - 1] for row in scores]
        a, b = statistics.linear_regression(shallow, deep)
        sigma = statistics.pstdev([y - (a * x + b) for x, y in zip(shallow, deep, strict=True)])
        lines[depth] = Fit(shallow_depth(depth), round(a, 3), round(b, 1), round(sigma, 1))
    return lines


def _self_play(game: Game, techniques: list[str], rng: random.Random) -> Iterator[Position]:
    while True:
        position = random_opening(game, rng)
        while position.outcome() is None:
            if rng.random() < SAMPLED_SHARE:
                yield position
            result = search(
                position,
                nodes=PLAY_NODES,
                techniques=techniques,
                noise=game.evaluator.unit / 4,
                seed=rng.getrandbits(32),
            )
            position = position.play(result.move or "")
