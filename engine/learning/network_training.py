"""A whole training run of backgammon's network: its schedule and its checkpoints."""

import lzma
import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.errors import InvalidInput
from engine.evaluation.neural.network import Network
from engine.knowledge import files
from engine.learning.temporal_difference import SelfPlay
from engine.rules.backgammon.position import Backgammon

ROUND = 50  # The games between two spells of learning.
FIRST_RATE = 0.02
SETTLING_GAMES = 20_000
COOLING_SHARE = 0.5  # Over this last part of a run, the rate falls to zero.
HEADER = struct.Struct("<QQ")


def rate_at(played: int, games: int) -> float:
    cooling = min(1.0, (games - played) / (COOLING_SHARE * games))
    return cooling * FIRST_RATE / math.sqrt(1 + played / SETTLING_GAMES)


def trace_at(played: int) -> float:
    """λ: results teach most at first; later the network's own opinion is the steadier guide."""
    return 0.25 + 0.5 / (1 + played / SETTLING_GAMES)


@dataclass(slots=True)
class Training:
    seed: int
    played: int
    network: Network

    @classmethod
    def begin(cls, seed: int) -> "Training":
        return cls(seed, 0, Network.untrained(seed))

    @classmethod
    def resume(cls, path: Path, seed: int) -> "Training":
        try:
            content = files.unpack(path)
            saved_seed, played = HEADER.unpack_from(content)
            network = Network.from_bytes(content[HEADER.size :])
        except (lzma.LZMAError, struct.error, InvalidInput):
            raise InvalidInput(f"{path} is not a checkpoint of backgammon's training") from None
        if saved_seed != seed:
            raise InvalidInput(f"{path} is a checkpoint of seed {saved_seed}, not {seed}")
        return cls(seed, played, network)

    def save(self, path: Path) -> None:
        files.write(path, HEADER.pack(self.seed, self.played) + self.network.as_bytes())

    def run(self, games: int) -> Iterator[int]:
        """Go on until that many games are played in all, giving the number in each round."""
        if self.played > games:
            raise InvalidInput(f"the checkpoint has {self.played} games, which is over {games}")
        self_play = SelfPlay(self.network, Backgammon())
        while self.played < games:
            count = min(ROUND, games - self.played)
            rate, trace = rate_at(self.played, games), trace_at(self.played)
            self_play.round(count, rate, trace, self.seed << 32 | self.played)
            self.played += count
            yield count
