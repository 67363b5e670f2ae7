"""The chess network that ships with the engine, from `advsearch train chess-network`."""

from collections.abc import Mapping
from functools import cache

from engine.evaluation.chess.network import Network, NetworkChessEvaluator
from engine.knowledge import files
from engine.knowledge.tuned import TunedChessEvaluator

FILE_NAME = "chess-network"


@cache
def shipped_network() -> Network:
    return Network(files.read(FILE_NAME))


class TrainedChessEvaluator(NetworkChessEvaluator):
    """The tuned features, and the network that learnt to correct them."""

    tables = TunedChessEvaluator.tables

    def __init__(
        self, weights: Mapping[str, float] | None = None, noise: float = 0, seed: int | None = None
    ) -> None:
        super().__init__(weights, noise, seed)
        self.network = shipped_network()
