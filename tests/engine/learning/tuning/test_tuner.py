import json
import math

import numpy as np
import pytest
from click.testing import CliRunner

from advsearch_site.cli import advsearch
from engine import new_game
from engine.catalogue import GAMES
from engine.evaluation.chess.evaluator import ChessEvaluator
from engine.evaluation.chess.parameters import HANDWRITTEN
from engine.knowledge import files
from engine.knowledge.trained import TunedChessEvaluator, shipped
from engine.learning.chess.table_model import NAMES, TableModel
from engine.learning.tuning.examples import examples, targets
from engine.learning.tuning.linear_model import LinearModel
from engine.learning.tuning.regression import Regression
from engine.learning.tuning.self_play import Plan, ScoredGame, scored_game
from engine.learning.tuning.tuner import tune
from tests.engine.reference import random_positions


def test_a_target_blends_the_later_searches_with_the_result():
    # The searches expect 1/2 and then 3/4, and the game is won.
    played = ScoredGame("", [], [0, 100 * math.log(3)], 1)
    assert targets(played, 100) == pytest.approx([1 / 8 + 3 / 4 * 15 / 16, 3 / 16 + 3 / 4])


def test_captures_and_checks_are_left_out_and_targets_are_the_movers():
    moves = ["e2e4", "d7d5", "e4d5", "e7e6", "f1b5", "c7c6"]
    played = ScoredGame(new_game("chess").text(), moves, [1e9] * 6, 1)
    found = [(len(p.history), target) for p, target in examples(GAMES["chess"], played, 100)]
    assert found == [(0, 1), (1, 0), (3, 0), (4, 1)]


def test_regression_finds_the_weights_behind_its_targets_and_leaves_unseen_ones():
    model = LinearModel(GAMES["connect4"])
    rows = np.random.default_rng(0).normal(size=(20_000, len(model.start)))
    rows[:, 0] = 0
    hidden = model.start * 0.05 + 5
    model.start[4] = 20
    fitted = Regression(model, rows, 1 / (1 + np.exp(-rows @ hidden / 40)), 40).fit()
    assert fitted == pytest.approx([model.start[0], *hidden[1:]], abs=0.3)


@pytest.mark.parametrize("evaluation", ["handwritten", "trained"])
def test_the_chess_model_gives_the_compiled_score_but_for_rounding(evaluation):
    figures = shipped("chess") if evaluation == "trained" else HANDWRITTEN
    model, positions = TableModel(), list(random_positions("chess", 40))
    parameters = np.concatenate([figures[name] for name in NAMES])
    scores, _ = model.scores(model.describe(positions), parameters)
    compiled = TunedChessEvaluator() if evaluation == "trained" else ChessEvaluator()
    assert scores == pytest.approx([compiled.explain(one).score for one in positions], abs=9)
    assert model.figures(parameters) == figures


def test_the_chess_models_slopes_are_those_of_its_scores():
    model = TableModel()
    rows = model.describe(list(random_positions("chess", 20)))
    step = np.random.default_rng(0).normal(size=len(model.start)) / 10
    centre = model.start + 0.37  # Off the corners where a danger is exactly 0.
    rise = model.scores(rows, centre + step)[0] - model.scores(rows, centre - step)[0]
    assert model.scores(rows, centre)[1] @ (2 * step) == pytest.approx(rise, abs=0.05)


def test_a_short_run_predicts_unseen_games_better():
    game = GAMES["connect4"]
    played = [scored_game(Plan("connect4", 300, 0), number) for number in range(200)]
    tuning = tune(game, LinearModel(game), played)
    assert tuning.loss_after < tuning.loss_before


@pytest.mark.parametrize("name", ["chess", "checkers", "connect4"])
def test_the_command_gives_the_same_file_for_the_same_seed(tmp_path, name):
    def trained(seed):
        line = f"train {name} --games 20 --nodes 100 --seed {seed} --out {tmp_path / 'out'}"
        assert CliRunner().invoke(advsearch, line).exit_code == 0
        return json.loads(files.unpack(tmp_path / "out"))

    first = trained(1)
    assert first == trained(1) != trained(2)
    assert first.keys() == shipped(name).keys()
    assert first.get("man_advantage", [100]) == [100]
