"""Dots and boxes on two boxes by two: whoever completes a box moves again. The tests compile it.

The text is "" or "coin". With the coin, one time in four the boxes just completed count double.
"""

import cython
from cython.cimports.boxes import Board
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.bits import scramble
from cython.cimports.engine.rules.position import (
    OVER,
    PLAYING,
    Key,
    Move,
    Moves,
    Status,
    restore,
    save,
)

from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position


def completed(edges: cython.int) -> cython.int:
    return (
        (edges & 0x0C5 == 0x0C5)
        + (edges & 0x18A == 0x18A)
        + (edges & 0x614 == 0x614)
        + (edges & 0xC28 == 0xC28)
    )


class Boxes(Position):
    game = "boxes"
    size = (12, 1)

    def __cinit__(self):
        self.attach(cython.address(self.board), cython.sizeof(Board), 12)

    def _load(self, text):
        self.has_chance = text == "coin"
        self.counts_plies = not self.has_chance
        self.highest_utility = 8 if self.has_chance else 1

    def copy(self, plies: cython.int) -> Position:
        twin: Position = Position.copy(self, plies)
        twin.has_chance, twin.counts_plies = self.has_chance, self.counts_plies
        twin.highest_utility = self.highest_utility
        return twin

    def moves(self, out: Moves) -> cython.int:
        count: cython.int = 0
        edge: cython.int
        for edge in range(2 if self.at_chance else 12):
            if self.at_chance or not self.board.edges >> edge & 1:
                out[count] = 12 + edge if self.at_chance else edge
                count += 1
        return count

    def probability(self, outcome: Move) -> cython.double:
        return 0.75 if outcome == 12 else 0.25

    def make(self, move: Move) -> cython.void:
        save(self, cython.address(self.board), cython.sizeof(Board), self.turn)
        gained: cython.int = self.board.pending * (1 + (move == 13))
        if move < 12:
            gained = completed(self.board.edges | 1 << move) - completed(self.board.edges)
            self.board.edges |= 1 << move
        self.board.pending = gained if self.has_chance and move < 12 else 0
        self.at_chance = self.board.pending > 0
        if not self.at_chance:
            self.board.lead += -gained if self.turn else gained
        self.turn ^= gained == 0

    def unmake(self, move: Move) -> cython.void:
        restore(self, cython.address(self.board), cython.sizeof(Board))
        self.turn, self.at_chance = self.keys[self.height], self.board.pending > 0

    def status(self) -> Status:
        return OVER if self.board.edges == 0xFFF and not self.at_chance else PLAYING

    def utility(self) -> cython.double:
        lead: cython.int = -self.board.lead if self.turn else self.board.lead
        return lead if self.has_chance else (lead > 0) - (lead < 0)

    def key(self) -> Key:
        rest: cython.int = (self.board.lead + 16) << 3 | self.board.pending << 1 | self.turn
        return scramble(rest << 12 | self.board.edges)

    def text(self):
        return f"{self.board.edges} {self.board.lead} {self.board.pending}"

    def pieces(self):
        return {str(edge): "X" for edge in range(12) if self.board.edges >> edge & 1}

    def _move_text(self, move):
        return str(move)


class BoxesEvaluator(Evaluator):
    features = (Feature("lead", 1, "Boxes more than the rival."),)
    unit = 1

    def measure(self, position: Position, out: Values) -> cython.void:
        lead: cython.int = cython.cast(Boxes, position).board.lead
        out[0] = -lead if position.turn else lead
