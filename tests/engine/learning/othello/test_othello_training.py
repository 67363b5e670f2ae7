import statistics
import struct

import numpy as np

from engine import new_game, solve
from engine.learning.othello.self_play import SelfPlay
from engine.learning.othello.training import OthelloTraining, Plan
from tests.engine.reference import random_game

PLAN = Plan(seed=3, games=150, depth=1, solved_empties=6)


def trained(rounds, plan=PLAN, checkpoint=None):
    training = OthelloTraining(plan, rounds)
    list(training.run(checkpoint))
    return training


def test_training_brings_estimates_nearer_to_the_solved_scores():
    endings = [random_game("othello", seed)[-9] for seed in range(40)]
    evaluator = trained(3).evaluator()
    scores = [solve(position).score for position in endings]
    estimates = [evaluator.explain(position).score / 100 for position in endings]
    errors = [score - estimate for score, estimate in zip(scores, estimates, strict=True)]
    # Tables of zeros err by the scores themselves.
    assert statistics.fmean(map(abs, errors)) < 0.7 * statistics.fmean(map(abs, scores))


def test_a_checkpoint_is_an_archive_of_the_plan_the_rounds_and_the_model(tmp_path):
    model = trained(1).model
    np.savez(tmp_path / "run.npz", plan="(3, 150, 1, 6)", rounds=1, model=model)
    assert trained(2, checkpoint=tmp_path / "run.npz").tables() == trained(2).tables()


def test_an_ending_is_played_perfectly_and_its_targets_are_the_exact_scores():
    players, checked = SelfPlay(trained(0).evaluator(), 2, 7, seed=1), 0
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
