"""A small neural network that corrects the sum of the other features."""

import cython
from cython.cimports.engine.evaluation.chess.army import ArmyRef
from cython.cimports.engine.evaluation.chess.endings import is_hunt
from cython.cimports.engine.evaluation.chess.facts import describe
from cython.cimports.engine.evaluation.chess.layers import Facts, Weights, judge
from cython.cimports.libc.string import memcpy

from engine.errors import InvalidInput
from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.chess.evaluator import ChessEvaluator
    from engine.rules.memory import Pages


class Network:
    """Searches only read it, so they can share one."""

    def __init__(self, content: bytes) -> None:
        size: cython.size_t = cython.sizeof(Weights)
        if cython.cast(cython.size_t, len(content)) != size:
            raise InvalidInput(f"a chess network has {size} bytes, not {len(content)}")
        self.memory = Pages(size)
        self.weights = cython.cast(cython.pointer[Weights], self.memory.data)
        memcpy(self.weights, cython.cast(cython.p_char, content), size)


class NetworkChessEvaluator(ChessEvaluator):
    """Its `network` must be set before use."""

    features = (
        *ChessEvaluator.features,
        Feature("network", 1, "What a neural network finds that the other features miss."),
    )

    if not cython.compiled:
        network: Network

    def residual(self, armies: ArmyRef, lead: cython.int, phase: cython.int) -> cython.int:
        if is_hunt(armies):
            return 0
        sides = cython.declare(Facts[2])
        describe(armies, lead, sides)
        return judge(self.network.weights, sides, phase)
