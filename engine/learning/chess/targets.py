"""What the network should have said of each position that self-play met."""

import numpy as np
from numpy.typing import NDArray

from engine.learning.chess.descent import ODDS_SCALE, Descent

Floats = NDArray[np.float32]
Samples = NDArray[np.void]

SAMPLE = np.dtype(  # As in samples.pxd.
    [
        ("board", np.uint64, 4),
        ("leaf", np.uint64, 4),
        ("score", np.int16),
        ("leaf_sign", np.int8),
        ("outcome", np.int8),
        ("quiet", np.bool_),
        ("last", np.bool_),
        ("origin", np.uint8),
        ("target", np.uint8),
    ],
    align=True,
)
TRACE = 0.5  # λ: the weight of each later opinion, against the one before it.


def targets(samples: Samples, judge: Descent) -> Floats:
    """The mover's expected result, from 0 to 1.

    A search's score was the evaluation of the end of its line. That end is evaluated again by the
    network as it now is, so old games go on teaching as the network outgrows their players.
    """
    scores = np.empty(len(samples), np.float32)
    judge.score(np.ascontiguousarray(samples["leaf"]), scores)
    scores = np.where(samples["leaf_sign"], scores * samples["leaf_sign"], samples["score"])
    return looking_ahead(samples, 1 / (1 + np.exp(-scores / ODDS_SCALE)))


def looking_ahead(samples: Samples, opinions: Floats) -> Floats:
    """TD(λ): blend each opinion with those that follow it in its game, and with the result."""
    at = np.flatnonzero(samples["last"])
    firsts = np.concatenate([[0], at[:-1] + 1])
    blended = np.empty(len(samples), np.float32)
    later = (samples["outcome"][at] + 1) / 2
    while len(at):  # All the games at once, from their ends.
        blended[at] = (1 - TRACE) * opinions[at] + TRACE * later
        goes_on = at > firsts
        later, at, firsts = 1 - blended[at[goes_on]], at[goes_on] - 1, firsts[goes_on]
    return blended
