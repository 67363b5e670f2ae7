"""Training chess's policy to foresee the quiet moves that self-play chose."""

import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.trained import TrainedChessEvaluator
from engine.learning.chess.imitation import Imitation
from engine.learning.chess.self_play import SelfPlay

SAMPLE = np.dtype(  # As in samples.pxd.
    [("board", np.uint64, 4), ("score", np.int16), ("origin", np.uint8), ("target", np.uint8)],
    align=True,
)
Samples = NDArray[np.void]

DECIDED = 700  # With such a score, almost any move will do.
RATES = (0.03, 0.01, 0.003)  # Of each epoch.
UNSEEN_SHARE = 20  # One game in so many is kept back, to judge by.


def quiet_choices(games: int, nodes: int, seed: int) -> Iterator[Samples]:
    """Those of each game in turn."""
    players = SelfPlay(TrainedChessEvaluator(), nodes)
    for game in range(games):
        samples = np.frombuffer(players.play(random.Random(f"{seed}/policy/{game}")), SAMPLE)
        yield samples[(samples["origin"] != samples["target"]) & (abs(samples["score"]) < DECIDED)]
    players.close()


def fit(games: list[Samples], seed: int) -> tuple[bytes, float]:
    """The policy, and the geometric mean of the chances that it gives to unseen choices."""
    kept_back = len(games) // UNSEEN_SHARE
    unseen = np.concatenate(games[:kept_back], dtype=SAMPLE)
    seen = np.concatenate(games[kept_back:], dtype=SAMPLE)
    imitation, rng = Imitation(), np.random.RandomState(random.Random(seed).getrandbits(32))
    for rate in RATES:
        imitation.learn(seen[rng.permutation(len(seen))].tobytes(), rate)
    return imitation.content(), float(np.exp(-imitation.learn(unseen.tobytes(), 0) / len(unseen)))
