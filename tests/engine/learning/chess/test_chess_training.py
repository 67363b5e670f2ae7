import random

import numpy as np
import pytest

from engine import InvalidInput
from engine.evaluation.chess.network import Network
from engine.knowledge.trained import TrainedChessEvaluator
from engine.learning.chess import network_model as model
from engine.learning.chess.descent import ODDS_SCALE, Descent
from engine.learning.chess.network_training import NetworkTraining, Plan
from engine.learning.chess.self_play import SelfPlay
from engine.learning.chess.targets import SAMPLE, TRACE, looking_ahead

PLAN = Plan(seed=3, games=6, nodes=30)


@pytest.fixture(scope="module")
def weights():
    """Random ones that rounding leaves as they are, so that both forms of the network agree."""
    rng = np.random.RandomState(0)
    rows = rng.randint(-9, 11, model.FIRST_LAYER_SIZE) / 255
    outputs = rng.randint(-20, 21, model.SIZE - model.FIRST_LAYER_SIZE) / 64
    return np.concatenate([rows, outputs]).astype(np.float32)


@pytest.fixture(scope="module")
def evaluator(weights):
    evaluator = TrainedChessEvaluator()
    evaluator.network = Network(model.quantised(weights))
    return evaluator


@pytest.fixture(scope="module")
def samples(evaluator):
    players = SelfPlay(evaluator, 30)
    return np.frombuffer(b"".join(players.play(random.Random(n)) for n in range(12)), SAMPLE)


def scores(evaluator, weights, diagrams):
    out = np.empty(len(diagrams), np.float32)
    Descent(evaluator, weights).score(np.ascontiguousarray(diagrams), out)
    return out


def test_the_network_in_training_scores_each_leaf_as_the_search_did(evaluator, weights, samples):
    led = samples[(samples["leaf_sign"] != 0) & (abs(samples["score"]) < 3000)]
    assert len(led) > 0.9 * len(samples)
    again = scores(evaluator, weights, led["leaf"]) * led["leaf_sign"]
    assert again == pytest.approx(led["score"], abs=2)
    without = scores(evaluator, np.zeros_like(weights), led["leaf"]) * led["leaf_sign"]
    assert abs(without - again).mean() > 10


def test_the_slopes_are_those_of_the_loss(evaluator, weights, samples):
    boards = np.ascontiguousarray(samples["board"][:200])
    wanted = np.full(len(boards), 0.3, np.float32)
    slopes = np.zeros_like(weights)
    Descent(evaluator, weights).add_slopes(boards, wanted, slopes)

    def loss(at):
        return Descent(evaluator, at).add_slopes(boards, wanted, np.zeros_like(at))

    half = model.FIRST_LAYER_SIZE // 2
    for part in (slice(half), slice(half, 2 * half), slice(2 * half, None)):
        step = np.zeros_like(weights)
        step[part] = slopes[part] / np.abs(slopes[part]).max() / 2000
        rise = loss(weights + step) - loss(weights - step)
        assert rise == pytest.approx(4 / ODDS_SCALE * float(step @ slopes), rel=0.03)


def test_a_target_blends_the_later_opinions_of_its_own_game(samples):
    opinions = np.random.RandomState(1).rand(len(samples)).astype(np.float32)
    expected = []
    for sample, opinion in zip(samples[::-1], opinions[::-1], strict=True):
        later = (sample["outcome"] + 1) / 2 if sample["last"] else 1 - expected[-1]
        expected.append((1 - TRACE) * opinion + TRACE * later)
    assert looking_ahead(samples, opinions) == pytest.approx(expected[::-1], abs=1e-5)


def test_learning_lowers_the_error(evaluator, samples):
    def error_after(epochs):
        rng = np.random.RandomState(0)
        return model.learn(model.untrained(rng), evaluator, samples, epochs, rng)

    assert error_after(60) < 0.7 * error_after(1)


def trained(folder, rounds, plan=PLAN):
    training = NetworkTraining(plan, rounds, folder)
    list(training.run(training.path))
    return training.network()


def test_a_resumed_run_ends_with_the_same_network_and_another_seed_does_not(tmp_path):
    first = trained(tmp_path / "resumed", 1)
    (tmp_path / "resumed" / "round-2.samples").write_bytes(b"cut short")
    resumed = trained(tmp_path / "resumed", 2)
    assert first != resumed == trained(tmp_path / "whole", 2)
    assert resumed != trained(tmp_path / "other", 2, Plan(4, 6, 30))


def test_a_folder_of_another_run_or_of_other_files_is_refused_and_left_alone(tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "plan.json").write_text('{"seed": 3, "games": 6, "nodes": 30}')
    before = sorted(tmp_path.rglob("*"))
    for folder, cause in ((tmp_path / "run", "seed 3, not 4"), (tmp_path, "not a checkpoint")):
        with pytest.raises(InvalidInput, match=cause):
            trained(folder, 1, Plan(4, 6, 30))
        assert sorted(tmp_path.rglob("*")) == before
