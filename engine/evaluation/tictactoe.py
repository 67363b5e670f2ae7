"""Tic-tac-toe's evaluation: the lines still open to one side, less those open to the other."""

import cython
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.tictactoe import LINES, TicTacToe

from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position


class TicTacToeEvaluator(Evaluator):
    features = (Feature("open_lines", 1, "Lines that hold none of the opponent's marks."),)
    unit = 2

    def measure(self, position: Position, out: Values) -> cython.void:
        mine: cython.uint = cython.cast(TicTacToe, position).board.marks[position.turn]
        theirs: cython.uint = cython.cast(TicTacToe, position).board.marks[position.turn ^ 1]
        lead: cython.int = 0
        for index in range(8):
            lead += (not LINES[index] & theirs) - (not LINES[index] & mine)
        out[0] = lead
