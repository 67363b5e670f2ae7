import random
import struct

import pytest

from engine import InvalidInput, new_game
from engine.evaluation.neural.evaluator import NetworkEvaluator
from engine.evaluation.neural.network import Network
from engine.knowledge import files
from engine.learning.backgammon.training import BackgammonTraining, Plan
from engine.learning.openings import roll


def trained(games, seed=1):
    training = BackgammonTraining(Plan(seed), games)
    list(training.run())
    assert training.played == games
    return training.network


def points_won(networks, seed):
    """By the first network, each taking the move that it likes best."""
    dice, position, evaluator = random.Random(seed), new_game("backgammon"), NetworkEvaluator()
    while position.outcome() is None:
        position = roll(position, dice)
        evaluator.network = networks[position.turn]
        following = map(position.play, position.legal_moves())
        position = min(following, key=lambda after: evaluator.explain(after).score)
    return position.outcome()


def test_a_seed_fixes_the_weights():
    assert trained(120).as_bytes() == trained(120).as_bytes() != trained(120, seed=2).as_bytes()


def test_a_short_run_beats_the_network_that_it_began_as():
    networks = trained(1500), Network.untrained(1)
    assert sum(points_won(networks, seed) > 0 for seed in range(12)) >= 10


def test_an_interrupted_run_ends_as_an_unbroken_one_does(tmp_path):
    next(BackgammonTraining(Plan(1), 200).run(tmp_path / "run.xz"))
    second = BackgammonTraining(Plan(1), 200)
    assert len(list(second.run(tmp_path / "run.xz"))) == 3
    assert second.network.as_bytes() == trained(200).as_bytes()


def test_a_checkpoint_is_the_seed_and_the_games_and_then_the_weights(tmp_path):
    weights = Network.untrained(5).as_bytes()
    files.write(tmp_path / "run.xz", struct.pack("<QQ", 1, 100) + weights)
    training = BackgammonTraining(Plan(1), 100)
    assert list(training.run(tmp_path / "run.xz")) == []
    assert training.network.as_bytes() == weights


def test_a_packed_file_that_is_no_checkpoint_is_refused(tmp_path):
    for content in (b"x", Network.untrained(1).as_bytes()):
        files.write(tmp_path / "other", content)
        with pytest.raises(InvalidInput, match="is not a checkpoint"):
            next(BackgammonTraining(Plan(1), 100).run(tmp_path / "other"))
