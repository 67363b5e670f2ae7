"""The backgammon network that ships with the engine, from `advsearch train backgammon`."""

from collections.abc import Mapping
from functools import cache

from engine.evaluation.neural.evaluator import NetworkEvaluator
from engine.evaluation.neural.network import Network
from engine.knowledge import files

FILE_NAME = "backgammon-network"


@cache
def shipped_network() -> Network:
    return Network.from_bytes(files.read(FILE_NAME))


class TrainedBackgammonEvaluator(NetworkEvaluator):
    def __init__(
        self, weights: Mapping[str, float] | None = None, noise: float = 0, seed: int | None = None
    ) -> None:
        super().__init__(weights, noise, seed)
        self.network = shipped_network()
