"""Rounds of self-play and learning, from a network that has nothing to add."""

import json
import random
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from engine.errors import InvalidInput
from engine.evaluation.chess.network import Network
from engine.knowledge.chess_network import TrainedChessEvaluator
from engine.learning.chess import model
from engine.learning.chess.self_play import SelfPlay
from engine.learning.chess.targets import SAMPLE

EPOCHS = 2  # In each round, over the games of all rounds so far.


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    games: int  # In each round.
    nodes: int


class Training:
    """The folder keeps each finished round, and a run goes on from those that it has."""

    def __init__(self, plan: Plan, folder: Path) -> None:
        self.plan = plan
        self.folder = folder
        self._claim_folder()
        self.rounds = 0
        while self._path(self.rounds + 1, "model").exists():
            self.rounds += 1
        self.model = model.untrained(self._shuffler())
        if self.rounds:
            self.model = np.fromfile(self._path(self.rounds, "model"), np.float32)

    def play_round(self) -> float:
        """Returns the mean squared error of the expected result, on the positions learnt from."""
        self.rounds += 1
        evaluator = self.evaluator()
        players = SelfPlay(evaluator, self.plan.nodes)
        with self._path(self.rounds, "samples").open("wb") as file:
            for game in range(self.plan.games):
                file.write(players.play(random.Random(f"{self.plan.seed}/{self.rounds}/{game}")))
        players.close()
        paths = [self._path(number + 1, "samples") for number in range(self.rounds)]
        samples = np.concatenate([np.fromfile(path, SAMPLE) for path in paths])
        error = model.learn(self.model, evaluator, samples, EPOCHS, self._shuffler())
        self.model.tofile(self._path(self.rounds, "partial"))
        self._path(self.rounds, "partial").replace(self._path(self.rounds, "model"))
        return error

    def network(self) -> bytes:
        return model.quantised(self.model)

    def evaluator(self) -> TrainedChessEvaluator:
        evaluator = TrainedChessEvaluator()
        evaluator.network = Network(self.network())
        return evaluator

    def _claim_folder(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        label, plan = self.folder / "plan.json", json.dumps(asdict(self.plan)).encode()
        if not any(self.folder.iterdir()):
            label.write_bytes(plan)
        elif not label.exists() or label.read_bytes() != plan:
            raise InvalidInput(f"{self.folder} is not a checkpoint of the run {plan.decode()}")

    def _path(self, number: int, kind: str) -> Path:
        return self.folder / f"round-{number}.{kind}"

    def _shuffler(self) -> np.random.RandomState:
        """Of the kind whose stream no release of numpy changes."""
        seed = random.Random(f"{self.plan.seed}/{self.rounds}").getrandbits(32)
        return np.random.RandomState(seed)
