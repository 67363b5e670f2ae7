"""From self-play games to tuned figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.errors import InvalidInput
from engine.evaluation.checkers import CheckersEvaluator
from engine.evaluation.connect4 import Connect4Evaluator
from engine.game import Game
from engine.knowledge.tuned import Figures
from engine.learning.tuning.chess_model import ChessModel
from engine.learning.tuning.examples import examples, fitted_scale
from engine.learning.tuning.linear_model import LinearModel
from engine.learning.tuning.regression import Model, Regression
from engine.learning.tuning.self_play import ScoredGame

MODELS: dict[str, Callable[[], Model]] = {
    "chess": ChessModel,
    "checkers": lambda: LinearModel(CheckersEvaluator, anchor="man_advantage"),
    "connect4": lambda: LinearModel(Connect4Evaluator),
}
HELD_OUT = 20  # One game in so many is kept from the fit, to judge it.


@dataclass(frozen=True, slots=True)
class Tuning:
    figures: Figures
    positions: int
    loss_before: float  # Both on the games held out.
    loss_after: float


def tune(game: Game, games: Sequence[ScoredGame]) -> Tuning:
    if len(games) < HELD_OUT:
        raise InvalidInput(f"tuning needs {HELD_OUT} games or more, not {len(games)}")
    model, scale = MODELS[game.name](), fitted_scale(games, game.evaluator.unit)
    taught = [played for number, played in enumerate(games, 1) if number % HELD_OUT]
    lesson = _regression(model, game, taught, scale)
    test = _regression(model, game, games[HELD_OUT - 1 :: HELD_OUT], scale)
    parameters = lesson.fit()
    return Tuning(
        model.figures(parameters), len(lesson.rows), test.loss(model.start), test.loss(parameters)
    )


def _regression(model: Model, game: Game, games: Sequence[ScoredGame], scale: float) -> Regression:
    rows, targets = [], []
    for played in games:
        if found := list(examples(game, played, scale)):
            rows.append(model.describe([position for position, _ in found]))
            targets += [target for _, target in found]
    return Regression(model, np.concatenate(rows), np.array(targets), scale)
