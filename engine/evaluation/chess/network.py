"""A small neural network that corrects the sum of the other features."""

import cython
from cython.cimports.engine.evaluation.chess.army import ArmyRef
from cython.cimports.engine.evaluation.chess.endings import has_bare_king
from cython.cimports.engine.evaluation.chess.inputs import add_other_inputs, add_pawn_king_inputs
from cython.cimports.engine.evaluation.chess.layers import (
    Accumulator,
    InputList,
    Weights,
    infer,
    refresh,
)
from cython.cimports.engine.evaluation.chess.network import ACCUMULATORS
from cython.cimports.engine.rules.bits import Bits, scramble
from cython.cimports.engine.rules.chess.attacks import flip
from cython.cimports.engine.rules.chess.board import PAWN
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
    """Its `network` must be set before use, and not changed after."""

    features = (
        *ChessEvaluator.features,
        Feature("network", 1, "What a neural network finds that the other features miss."),
    )

    if not cython.compiled:
        network: Network
        accumulators: list[Accumulator]

    def residual(self, armies: ArmyRef, lead: cython.int, phase: cython.int) -> cython.int:
        if has_bare_king(armies):
            return 0
        turn: cython.int = pawn_king_key(armies) > pawn_king_key(armies + 1)
        cached: cython.pointer[Accumulator] = self.accumulator_for(armies + turn, armies + 1 - turn)
        sides = cython.declare(InputList[2])
        sides[0].count = add_other_inputs(armies, armies + 1, lead, sides[0].of) - sides[0].of
        sides[1].count = add_other_inputs(armies + 1, armies, -lead, sides[1].of) - sides[1].of
        return infer(self.network.weights, cached, turn, sides, phase)

    def accumulator_for(self, first: ArmyRef, second: ArmyRef) -> cython.pointer[Accumulator]:
        """Most moves leave the pawns and the kings where they were, so recent sums are kept."""
        one: Bits = pawn_king_key(first)
        other: Bits = pawn_king_key(second)
        place: Bits = scramble(one + 3 * flip(other)) % ACCUMULATORS
        cached: cython.pointer[Accumulator] = self.accumulators + place
        if (cached.keys[0] ^ one) | (cached.keys[1] ^ other):
            sides = cython.declare(InputList[2])
            sides[0].count = add_pawn_king_inputs(first, second, sides[0].of) - sides[0].of
            sides[1].count = add_pawn_king_inputs(second, first, sides[1].of) - sides[1].of
            refresh(self.network.weights, sides, cached)
            cached.keys[0], cached.keys[1] = one, other
        return cached


def pawn_king_key(army: ArmyRef) -> Bits:
    """Never 0, which is the key of an accumulator that has not been filled."""
    return army.kinds[PAWN] | army.king + 1
