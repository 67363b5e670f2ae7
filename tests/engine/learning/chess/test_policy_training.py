import math

import numpy as np
import pytest

from engine import new_game
from engine.knowledge.policies.chess import ChessPolicy
from engine.knowledge.policies.policy import ODDS_UNIT
from engine.learning.chess.imitation import Imitation
from engine.learning.chess.policy_training import fit, quiet_choices
from engine.rules.chess.fen import SQUARES
from tests.engine.learning.chess.boards import board_of


@pytest.fixture(scope="module")
def games():
    return list(quiet_choices(60, 20, seed=1))


def test_the_search_is_given_the_chances_that_were_learnt(hooks, games):
    imitation = Imitation()
    imitation.learn(np.concatenate(games, dtype=games[0].dtype).tobytes(), 0.03)
    policy = ChessPolicy(imitation.content())
    for sample in games[0]:
        position = new_game("chess", board_of(sample["board"]).fen())
        quiet = hooks.quiet_moves(position)
        odds = [
            math.exp(points / ODDS_UNIT) for points in hooks.policy_points(policy, position, quiet)
        ]
        chosen = quiet.index(SQUARES[sample["origin"]] + SQUARES[sample["target"]])
        learnt = math.exp(-imitation.learn(sample.tobytes(), 0))
        assert odds[chosen] / sum(odds) == pytest.approx(learnt, rel=0.03)


def test_it_foresees_unseen_choices_better_than_a_uniform_guess(games):
    unseen = np.concatenate(games[:3], dtype=games[0].dtype)
    uniform = math.exp(-Imitation().learn(unseen.tobytes(), 0) / len(unseen))
    assert fit(games, seed=1)[1] > 1.3 * uniform
