"""The last stage of the network's training: GNU Backgammon labels the positions of its games."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.evaluation.neural.network import Network
from engine.learning.backgammon import gnubg
from engine.learning.backgammon.self_play import SelfPlay
from engine.rules.backgammon.position import Backgammon

SAMPLE = np.dtype(  # As in self_play.pxd.
    [("layout", np.uint8, (2, 32)), ("target", np.float32, 6), ("followed", np.int32)], align=True
)
Samples = NDArray[np.void]
BAR = 25
FIRST_RATE = 0.012


def labelled(program: str, network: Network, games: int, seed: int) -> Samples:
    """The positions of the network's games against itself, with GNU Backgammon's chances."""
    samples = np.frombuffer(SelfPlay(network, Backgammon()).positions(games, seed), SAMPLE)
    mine, theirs = samples["layout"].view(np.int8)[:, :, : BAR + 1].transpose(1, 0, 2)
    boards = mine - theirs[:, ::-1]
    boards[:, 0], boards[:, BAR] = -theirs[:, BAR], mine[:, BAR]
    with gnubg.judge(program) as chances:
        for target, board in zip(samples["target"], boards, strict=True):
            target[:] = chances(board.tolist())
    return samples


def epochs(network: Network, samples: Samples, count: int, seed: int) -> Iterator[None]:
    """Each changes the network in place, at a rate that falls to almost nothing."""
    players = SelfPlay(network, Backgammon())
    for epoch in range(count):
        rate = FIRST_RATE * (1 - epoch / count) ** 2
        players.imitate(samples.view(np.uint8), rate, seed << 32 | epoch)
        yield
