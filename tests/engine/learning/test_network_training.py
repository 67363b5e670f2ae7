import random
from itertools import islice

import pytest

from engine import InvalidInput, new_game
from engine.evaluation.neural.evaluator import NetworkEvaluator
from engine.evaluation.neural.network import Network
from engine.knowledge import files
from engine.learning.network_training import Training
from engine.learning.openings import roll


def trained(games, seed=1):
    training = Training.begin(seed)
    assert sum(training.run(games)) == games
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


def test_a_resumed_run_ends_as_an_unbroken_one_does(tmp_path):
    first = Training.begin(1)
    list(islice(first.run(200), 3))
    first.save(tmp_path / "run.xz")
    second = Training.resume(tmp_path / "run.xz", 1)
    assert sum(second.run(200)) == 50
    assert second.network.as_bytes() == trained(200).as_bytes()


def test_a_checkpoint_of_another_run_is_refused(tmp_path):
    Training(1, 100, Network.untrained(1)).save(tmp_path / "run.xz")
    with pytest.raises(InvalidInput, match="seed 1, not 2"):
        Training.resume(tmp_path / "run.xz", 2)
    with pytest.raises(InvalidInput, match="has 100 games"):
        list(Training.resume(tmp_path / "run.xz", 1).run(50))


def test_a_file_that_is_no_checkpoint_is_refused(tmp_path):
    (tmp_path / "plain").write_text("notes")
    files.write(tmp_path / "short", b"x")
    files.write(tmp_path / "weights", Network.untrained(1).as_bytes())
    for path in tmp_path.iterdir():
        with pytest.raises(InvalidInput, match="is not a checkpoint"):
            Training.resume(path, 1)
