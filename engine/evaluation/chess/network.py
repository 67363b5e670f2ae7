"""A neural network that is updated move by move, as in NNUE.

It gives a whole score. Its feature is what that score adds to the other features at their usual
weights, so with those weights the others cancel, and a search need not work them out.
"""

from collections.abc import Mapping

import cython
from cython.cimports.engine.evaluation.chess.army import Army
from cython.cimports.engine.evaluation.chess.endings import (
    DRAWN_SHARE,
    has_bare_king,
    leaders_share,
)
from cython.cimports.engine.evaluation.chess.evaluator import DRAWISHNESS, muster
from cython.cimports.engine.evaluation.chess.inputs import (
    Diagram,
    DiagramRef,
    diagram_of,
    find_changes,
    material_lead,
    orientation_of,
    stage_of,
)
from cython.cimports.engine.evaluation.chess.layers import (
    OUTPUT_ONE,
    UNIT_ONE,
    WEIGHT_ONE,
    Changes,
    Weights,
    infer,
)
from cython.cimports.engine.evaluation.chess.network import Accumulator
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.bits import popcount
from cython.cimports.engine.rules.chess.attacks import several
from cython.cimports.engine.rules.chess.board import BoardRef, occupied
from cython.cimports.engine.rules.chess.position import Chess
from cython.cimports.libc.string import memcpy

from engine.errors import InvalidInput
from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.chess.evaluator import ChessEvaluator
    from engine.rules.memory import Pages
    from engine.rules.position import Position

FEW_PIECES = cython.declare(cython.int, 5)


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
        accumulators: list[list[Accumulator]]

    def __init__(
        self, weights: Mapping[str, float] | None = None, noise: float = 0, seed: int | None = None
    ) -> None:
        super().__init__(weights, noise, seed)
        usual = [self.weights[index] == each.weight for index, each in enumerate(self.features)]
        self.has_usual_weights = all(usual)

    def measure(self, position: Position, out: Values) -> cython.void:
        board: BoardRef = cython.address(cython.cast(Chess, position).board)
        others: cython.int = self.measure_board(board, out)
        out[DRAWISHNESS + 1] = 0 if is_known_ending(board) else self.network_score(board) - others

    def estimate(self, position: Position) -> cython.double:
        board: BoardRef = cython.address(cython.cast(Chess, position).board)
        if not self.has_usual_weights or is_known_ending(board):
            return ChessEvaluator.estimate(self, position)
        return self.network_score(board) + (self.jitter(position) if self.noise else 0)

    def network_score(self, board: BoardRef) -> cython.int:
        """A search's next position is a move or two from its last, so few rows have to change."""
        diagram: Diagram = diagram_of(board)
        here: DiagramRef = cython.address(diagram)
        changes = cython.declare(Changes)
        stage: cython.int = stage_of(here)
        total: cython.longlong = 0
        side: cython.int
        for side in range(2):
            orientation: cython.int = orientation_of(here, side)
            kept: cython.pointer[Accumulator] = self.accumulators[side] + (orientation & 1)
            find_changes(cython.address(kept.diagram), here, orientation, cython.address(changes))
            kept.diagram = diagram
            total += infer(
                self.network.weights, kept.units, cython.address(changes), stage, side ^ board.turn
            )
        return score_of(here, board.turn, total)


def score_of(diagram: DiagramRef, turn: cython.int, shares: cython.longlong) -> cython.int:
    """For the side to move, from the sum of what `infer` gave for the two sides."""
    material: cython.int = -material_lead(diagram) if turn else material_lead(diagram)
    return material + shares * OUTPUT_ONE // (UNIT_ONE * UNIT_ONE * WEIGHT_ONE)


def is_known_ending(board: BoardRef) -> cython.bint:
    """Pieces hunt a bare king, or a lead cannot win. The other features know these better."""
    if (
        several(board.sides[0])
        and several(board.sides[1])
        and popcount(occupied(board)) > FEW_PIECES
    ):
        return False
    armies = cython.declare(Army[2])
    muster(armies, board, 0)
    muster(armies + 1, board, 1)
    diagram: Diagram = diagram_of(board)
    white_leads: cython.bint = material_lead(cython.address(diagram)) > 0
    return has_bare_king(armies) or leaders_share(armies, white_leads) <= DRAWN_SHARE
