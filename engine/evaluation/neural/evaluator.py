"""A network's chances as the terms of an evaluation, whose sum is the expected points."""

import cython
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.evaluation.neural.network import Chances, Layout, Sides, sides_of
from cython.cimports.engine.rules.backgammon.position import Backgammon

from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.evaluation.neural.network import Network
    from engine.rules.position import Position


class NetworkEvaluator(Evaluator):
    """Its `network` must be set before use. Searches only read it, so they can share one."""

    features = (
        Feature("win", 1, "The chance to win, in any way."),
        Feature("win_gammon", 1, "The chance to win a gammon or a backgammon: a second point."),
        Feature("win_backgammon", 1, "The chance to win a backgammon: a third point."),
        Feature("lose", -1, "The chance to lose, in any way."),
        Feature("lose_gammon", -1, "The chance to lose a gammon or a backgammon."),
        Feature("lose_backgammon", -1, "The chance to lose a backgammon."),
    )
    unit = 0.1

    if not cython.compiled:
        network: Network

    def measure(self, position: Position, out: Values) -> cython.void:
        sides: Sides = sides_of(cython.cast(Backgammon, position))
        layout: Layout = cython.address(sides)
        high: cython.int = cython.cast(Backgammon, position).board.high
        low: cython.int = cython.cast(Backgammon, position).board.low
        chances: Chances
        if high:  # The network knows nothing of dice: it is asked about the best way to play them.
            chances = self.network.choose(layout, high, low).chances
        else:
            chances = self.network.chances(layout)
        kind: cython.int
        for kind in range(3):
            out[kind] = chances.of[0][kind]
            out[3 + kind] = chances.of[1][kind]
