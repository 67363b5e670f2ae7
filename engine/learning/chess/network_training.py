"""Rounds of self-play and learning, from a network that has nothing to add."""

import random
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from engine.errors import InvalidInput
from engine.evaluation.chess.network import Network
from engine.knowledge import files
from engine.knowledge.trained import TrainedChessEvaluator
from engine.learning.chess import network_model
from engine.learning.chess.self_play import SelfPlay
from engine.learning.chess.targets import SAMPLE
from engine.learning.training import Training

EPOCHS = 2  # In each round, over the games of all rounds so far.


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    games: int  # In each round.
    nodes: int


class NetworkTraining(Training):
    """The rounds are too large for one file, so they lie in a folder, beside the checkpoint."""

    def __init__(self, plan: Plan, rounds: int, folder: Path) -> None:
        super().__init__(plan, rounds * plan.games)
        self.path = folder / "plan.json"
        if not self.path.exists() and any(folder.glob("*")):
            raise InvalidInput(f"{folder} is not a checkpoint, and holds other files")
        self.rounds = 0
        self.model = network_model.untrained(self._shuffler())

    def step(self) -> str:
        """The error is the mean square, of the expected results of the positions learnt from."""
        self.rounds += 1
        evaluator = TrainedChessEvaluator()
        evaluator.network = Network(self.network())
        with (
            closing(SelfPlay(evaluator, self.plan.nodes)) as players,
            self._file(self.rounds, "samples").open("wb") as file,
        ):
            for game in range(self.plan.games):
                file.write(players.play(random.Random(f"{self.plan.seed}/{self.rounds}/{game}")))
        paths = [self._file(number + 1, "samples") for number in range(self.rounds)]
        samples = np.concatenate([np.fromfile(path, SAMPLE) for path in paths])
        error = network_model.learn(self.model, evaluator, samples, EPOCHS, self._shuffler())
        files.replace(self._file(self.rounds, "model"), self.model.tobytes())
        self.played += self.plan.games
        return f"error {error:.5f}"

    def network(self) -> bytes:
        return network_model.quantised(self.model)

    def checkpoint(self) -> bytes:
        return msgspec.json.encode(self.plan)

    def restore(self, checkpoint: bytes) -> Plan:
        while (path := self._file(self.rounds + 1, "model")).exists():
            self.rounds, self.model = self.rounds + 1, np.fromfile(path, np.float32)
        self.played = self.rounds * self.plan.games
        return msgspec.json.decode(checkpoint, type=Plan)

    def _file(self, number: int, kind: str) -> Path:
        return self.path.with_name(f"round-{number}.{kind}")

    def _shuffler(self) -> np.random.RandomState:
        """Of the kind whose stream no release of numpy changes."""
        seed = random.Random(f"{self.plan.seed}/{self.rounds}").getrandbits(32)
        return np.random.RandomState(seed)
