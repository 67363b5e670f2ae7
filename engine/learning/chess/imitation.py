"""Chess's policy in training: a softmax over the quiet moves, moved towards the search's choice."""

import struct

import cython
from cython.cimports.engine.knowledge.policies.chess import INPUT_ROWS, INPUTS, find_inputs
from cython.cimports.engine.knowledge.policies.context import Context, find_context
from cython.cimports.engine.learning.chess.imitation import Option
from cython.cimports.engine.learning.chess.samples import Sample, set_up
from cython.cimports.engine.rules.chess.board import (
    EMPTY,
    MAX_MOVES,
    Board,
    origin_of,
    promotion_of,
    target_of,
)
from cython.cimports.engine.rules.chess.moves import generate
from cython.cimports.engine.rules.position import Move
from cython.cimports.libc.math import exp, log

from engine.knowledge.policies.policy import ODDS_UNIT


class Imitation:
    if not cython.compiled:
        weights: list[list[float]]
        options: Option

    def learn(self, samples: bytes, rate: cython.double) -> float:
        """A step for each sample, which must have a quiet move. Returns the sum of −ln(chance)."""
        first = cython.cast(cython.pointer[Sample], cython.cast(cython.p_char, samples))
        surprise: cython.double = 0
        index: cython.size_t
        for index in range(len(samples) // cython.sizeof(Sample)):
            surprise -= log(self.learn_choice(self.list_options(first + index), rate))
        return surprise

    def content(self) -> bytes:
        """As `ChessPolicy` reads it."""
        weights = [self.weights[end][row] for end in range(2) for row in range(INPUT_ROWS)]
        points = [round(weight * ODDS_UNIT) for weight in weights]
        return struct.pack(f"<{2 * INPUT_ROWS}h", *points)

    def list_options(self, sample: cython.pointer[Sample]) -> cython.int:
        board = cython.declare(Board)
        context = cython.declare(Context)
        moves = cython.declare(Move[MAX_MOVES])
        set_up(cython.address(board), cython.address(sample.board), 0)
        find_context(cython.address(board), cython.address(context))
        count: cython.int = 0
        for index in range(generate(cython.address(board), moves, False)):
            origin: cython.int = origin_of(moves[index])
            target: cython.int = target_of(moves[index])
            if board.squares[target] == EMPTY and not promotion_of(moves[index]):
                option: cython.pointer[Option] = self.options + count
                kind: cython.int = board.squares[origin]
                find_inputs(cython.address(context), kind, origin, origin, option.rows[0])
                find_inputs(cython.address(context), kind, origin, target, option.rows[1])
                option.chosen = origin == sample.origin and target == sample.target
                count += 1
        return count

    def learn_choice(self, count: cython.int, rate: cython.double) -> cython.double:
        """Returns the chance that the chosen move had, before the step."""
        option: cython.pointer[Option]
        index: cython.int
        end: cython.int
        which: cython.int
        total: cython.double = 0
        for index in range(count):
            option = self.options + index
            weight: cython.double = 0
            for end in range(2):
                for which in range(INPUTS):
                    weight += self.weights[end][option.rows[end][which]]
            option.odds = exp(weight)
            total += option.odds
        chance: cython.double = 0
        for index in range(count):
            option = self.options + index
            chance += option.chosen * option.odds / total
            step: cython.double = rate * (option.chosen - option.odds / total)
            for end in range(2):
                for which in range(INPUTS):
                    self.weights[end][option.rows[end][which]] += step
        return chance
