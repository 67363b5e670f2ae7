from contextlib import contextmanager

import numpy as np
import pytest

from engine import InvalidInput, new_game
from engine.evaluation.neural.evaluator import NetworkEvaluator
from engine.evaluation.neural.network import Network
from engine.learning.backgammon import gnubg, imitation

START = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]


def test_the_network_learns_what_the_judge_says_of_its_games(monkeypatch):
    asked = []

    @contextmanager
    def judge(program):
        yield lambda board: asked.append(board) or (0.8, 0, 0, 0.2, 0, 0)

    monkeypatch.setattr(gnubg, "judge", judge)
    evaluator = NetworkEvaluator()
    evaluator.network = network = Network.untrained(0)
    samples = imitation.labelled("judge", network, 20, 0)
    boards = np.array(asked)
    assert asked[0] == START
    assert (boards.clip(0).sum(1) == 15 - samples["layout"][:, 0, 0]).all()
    assert (-boards.clip(None, 0).sum(1) == 15 - samples["layout"][:, 1, 0]).all()
    assert boards[:, 0].min() < 0 < boards[:, 25].max()

    before = sorted(sample.tobytes() for sample in samples)
    list(imitation.epochs(network, samples, 3, 0))
    assert sorted(sample.tobytes() for sample in samples) == before
    position = new_game("backgammon", "4HPwATDgc/ABMA")
    assert evaluator.explain(position).terms["win"].value == pytest.approx(0.8, abs=0.05)


def test_a_program_that_ends_at_once_is_refused():
    with pytest.raises(InvalidInput, match="does not answer"), gnubg.judge("true"):
        pass
