import statistics
import struct

import pytest

from engine import InvalidInput, new_game, solve
from engine.learning.othello.self_play import SelfPlay
from engine.learning.othello.training import Plan, Training
from tests.engine.reference import random_game

PLAN = Plan(seed=3, games=150, depth=1, solved_empties=6)


def trained(rounds, plan=PLAN):
    training = Training(plan)
    for _ in range(rounds):
        training.play_round()
    return training


def test_training_brings_estimates_nearer_to_the_solved_scores():
    endings = [random_game("othello", seed)[-9] for seed in range(40)]
    evaluator = trained(3).evaluator()
    scores = [solve(position).score for position in endings]
    estimates = [evaluator.explain(position).score / 100 for position in endings]
    errors = [score - estimate for score, estimate in zip(scores, estimates, strict=True)]
    # Tables of zeros err by the scores themselves.
    assert statistics.fmean(map(abs, errors)) < 0.7 * statistics.fmean(map(abs, scores))


def test_a_resumed_run_ends_with_the_same_tables_and_another_seed_does_not(tmp_path):
    trained(1).save(tmp_path / "checkpoint")
    resumed = Training(PLAN)
    resumed.resume(tmp_path / "checkpoint")
    resumed.play_round()
    assert resumed.tables() == trained(2).tables()
    assert resumed.tables() != trained(2, Plan(4, 150, 1, 6)).tables()


def test_a_checkpoint_of_another_run_is_refused(tmp_path):
    Training(PLAN).save(tmp_path / "checkpoint")
    with pytest.raises(InvalidInput, match="from another run"):
        Training(Plan(4, 150, 1, 6)).resume(tmp_path / "checkpoint")


@pytest.mark.parametrize("content", [b"", b"notes", b"PK\x03\x04 cut short"])
def test_a_file_that_is_no_checkpoint_is_refused(tmp_path, content):
    (tmp_path / "checkpoint").write_bytes(content)
    with pytest.raises(InvalidInput, match="is not a checkpoint"):
        Training(PLAN).resume(tmp_path / "checkpoint")


def test_an_ending_is_played_perfectly_and_its_targets_are_the_exact_scores():
    players, checked = SelfPlay(Training(PLAN).evaluator(), 2, 7, seed=1), 0
    for _ in range(12):
        targets = []
        for mover, waiter, _, target in struct.iter_unpack("QQQd", players.play(1)):
            marks = "".join("-XO"[(mover >> n & 1) + 2 * (waiter >> n & 1)] for n in range(64))
            if marks.count("-") <= 7:
                assert target == solve(new_game("othello", f"{marks} X")).score
                targets.append(target)
        assert targets[1:] == [-target for target in targets[:-1]]
        checked += len(targets)
    assert checked > 70
