"""A small neural network that corrects the sum of the other features."""

import cython
from cython.cimports.engine.evaluation.chess.army import ArmyRef
from cython.cimports.engine.evaluation.chess.endings import is_hunt
from cython.cimports.engine.evaluation.chess.facts import add_ground, add_play
from cython.cimports.engine.evaluation.chess.layers import Facts, Ground, Weights, judge, lay_ground
from cython.cimports.engine.evaluation.chess.network import GROUNDS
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
        grounds: list[Ground]

    def residual(self, armies: ArmyRef, lead: cython.int, phase: cython.int) -> cython.int:
        if is_hunt(armies):
            return 0
        turn: cython.int = mark_of(armies) > mark_of(armies + 1)
        ground: cython.pointer[Ground] = self.ground_for(armies + turn, armies + 1 - turn)
        sides = cython.declare(Facts[2])
        sides[0].count = add_play(armies, armies + 1, lead, sides[0].of) - sides[0].of
        sides[1].count = add_play(armies + 1, armies, -lead, sides[1].of) - sides[1].of
        return judge(self.network.weights, ground, turn, sides, phase)

    def ground_for(self, first: ArmyRef, second: ArmyRef) -> cython.pointer[Ground]:
        """Most moves leave the pawns and the kings where they were, so recent sums are kept."""
        place: Bits = scramble(mark_of(first) + 3 * flip(mark_of(second))) % GROUNDS
        ground: cython.pointer[Ground] = self.grounds + place
        if (ground.marks[0] ^ mark_of(first)) | (ground.marks[1] ^ mark_of(second)):
            sides = cython.declare(Facts[2])
            sides[0].count = add_ground(first, second, sides[0].of) - sides[0].of
            sides[1].count = add_ground(second, first, sides[1].of) - sides[1].of
            lay_ground(self.network.weights, sides, ground)
            ground.marks[0], ground.marks[1] = mark_of(first), mark_of(second)
        return ground


def mark_of(army: ArmyRef) -> Bits:
    """Never 0, which is the mark of a ground that has not been laid."""
    return army.kinds[PAWN] | army.king + 1
