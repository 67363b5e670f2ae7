"""Fitting chess's network to labelled positions."""

import io
import math
import random
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.errors import InvalidInput
from engine.knowledge import files
from engine.learning.chess import network_model
from engine.learning.chess.descent import Descent
from engine.learning.training import Training

LABEL = np.dtype(  # As in labels.pxd.
    [("board", np.uint64, 4), ("score", np.int16), ("turn", np.uint8), ("is_first", np.uint8)],
    align=True,
)
Labels = NDArray[np.void]
BATCH = 2048  # Searches, each with its labels.
FIRST_RATE, LATER_RATE = 4e-3, 6e-4  # From random weights, and from a network.


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    epochs: int  # The rate falls over all of them, so a run cannot be made longer.
    labels: int


def read_labels(paths: Sequence[Path]) -> Labels:
    """One file at a time, since all of them together may fill much of the memory."""
    counts = [path.stat().st_size // LABEL.itemsize for path in paths]
    labels = np.empty(sum(counts), LABEL)
    for path, part in zip(paths, np.split(labels, np.cumsum(counts)[:-1]), strict=True):
        part[:] = np.fromfile(path, LABEL, len(part))
        if path.stat().st_size % LABEL.itemsize or not _are_sound(part):
            raise InvalidInput(f"{path} is not a file that `advsearch train chess-labels` wrote")
    return labels


def _are_sound(labels: Labels) -> bool:
    """The compiled code trusts that each has a king a side, and 32 pieces at most."""
    ones, twos, fours, black = labels["board"].T
    kings = ~ones & twos & fours
    sound = (np.bitwise_count(kings & black) == 1) & (np.bitwise_count(kings & ~black) == 1)
    sound &= (np.bitwise_count(ones | twos | fours) <= 32) & (labels["turn"] <= 1)
    return len(labels) > 0 and bool(sound.all()) and labels["is_first"][0] == 1


def _read(path: Path) -> network_model.Floats:
    content = files.unpack(path)
    if len(content) != 2 * network_model.SIZE:
        raise InvalidInput(f"{path} is not a chess network")
    return network_model.from_whole(np.frombuffer(content, "<i2"))


def series_of(labels: Labels) -> NDArray[np.int64]:
    """Where each search's labels start and end."""
    starts = np.flatnonzero(labels["is_first"])
    return np.column_stack([starts, np.append(starts[1:], len(labels))])


class NetworkTraining(Training):
    """It plays no games: a step is an epoch, and `played` counts those."""

    def __init__(self, labels: Labels, seed: int, epochs: int, start: Path | None = None) -> None:
        super().__init__(Plan(seed, epochs, len(labels)), epochs)
        self.labels, self.series = labels, series_of(labels)
        self.batches = math.ceil(len(self.series) / BATCH)
        self.model = _read(start) if start else network_model.untrained(self._shuffler("weights"))
        self.weights = network_model.zeros(np.int16)
        self.optimiser = network_model.Adam(
            self.model, epochs * self.batches, LATER_RATE if start else FIRST_RATE
        )

    def step(self) -> str:
        """The error is the mean square, of the expected results."""
        slopes, loss = network_model.zeros(np.float32), 0.0
        descent = Descent(self.weights, slopes)
        order = self._shuffler(self.played).permutation(len(self.series))
        for batch in np.array_split(order, self.batches):
            network_model.quantise(self.model, self.weights)
            loss += descent.add_slopes(self.labels.view(np.uint8), self.series[batch])
            self.optimiser.step(slopes)
        self.played += 1
        return f"error {loss / len(self.labels):.5f}"

    def network(self) -> bytes:
        network_model.quantise(self.model, self.weights)
        return self.weights.astype("<i2").tobytes()

    def checkpoint(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, plan=astuple(self.plan), played=self.played, state=self._state())
        return buffer.getvalue()

    def restore(self, checkpoint: bytes) -> Plan:
        saved = np.load(io.BytesIO(checkpoint))
        for array, kept in zip(self._state(), saved["state"], strict=True):
            array[:] = kept
        self.played = int(saved["played"])
        self.optimiser.taken = self.played * self.batches
        return Plan(*saved["plan"].tolist())

    def _state(self) -> list[network_model.Floats]:
        return [self.model, self.optimiser.mean, self.optimiser.mean_square]

    def _shuffler(self, use: object) -> np.random.RandomState:
        """Of the kind whose stream no release of numpy changes."""
        return np.random.RandomState(random.Random(f"{self.plan.seed}/{use}").getrandbits(32))
