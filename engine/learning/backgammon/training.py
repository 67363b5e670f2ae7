"""Rounds of self-play and learning, from random weights."""

import lzma
import math
import struct
from dataclasses import dataclass

from engine.evaluation.neural.network import Network
from engine.learning.backgammon.self_play import SelfPlay
from engine.learning.training import Training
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


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int


class BackgammonTraining(Training):
    def __init__(self, plan: Plan, games: int) -> None:
        super().__init__(plan, games)
        self.network = Network.untrained(plan.seed)

    def step(self) -> None:
        count = min(ROUND, self.games - self.played)
        rate, trace = rate_at(self.played, self.games), trace_at(self.played)
        seed = self.plan.seed << 32 | self.played
        SelfPlay(self.network, Backgammon()).round(count, rate, trace, seed)
        self.played += count

    def checkpoint(self) -> bytes:
        return lzma.compress(HEADER.pack(self.plan.seed, self.played) + self.network.as_bytes())

    def restore(self, checkpoint: bytes) -> Plan:
        content = lzma.decompress(checkpoint)
        seed, self.played = HEADER.unpack_from(content)
        self.network = Network.from_bytes(content[HEADER.size :])
        return Plan(seed)
