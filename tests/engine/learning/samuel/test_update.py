from dataclasses import replace

import pytest

from engine.catalogue import GAMES
from engine.evaluation.scale import WIN
from engine.evaluation.terms import HEAVIEST_WEIGHT
from engine.learning.samuel.plan import Plan
from engine.learning.samuel.update import Pupil, update

PLAN = Plan.of("checkers", features=GAMES["checkers"].basic_features, rate=0.5)
LEARNT = Pupil((100, 110, 5), (1, 1, 4), unit_is_fixed=True)


def test_an_update_matches_the_example_worked_by_hand():
    # A man down, a king up, and two more squares: the static value is −100 + 110 + 10 = 20.
    # The search backs up 80. tanh(20/300) = 0.06657 and tanh(80/300) = 0.26052, so the error is
    # 300 × 0.19395 × (1 − 0.06657²) = 57.93. The man is fixed; the other shares are 1/1 and 2/4.
    # The step is 0.5 × 57.93 / (1 + 1 × 1 + 0.5 × 2) = 9.655.
    step = update(PLAN, LEARNT, (-1, 1, 2), 80, games=0)
    assert step.static == 20
    assert step.after.weights == pytest.approx((100, 110 + 9.655, 5 + 9.655 / 2), abs=0.01)


@pytest.mark.parametrize("backed_up", [-WIN, -300, 19, 21, 300, WIN])
def test_the_static_value_approaches_the_backed_up_value_and_does_not_pass_it(backed_up):
    step = update(replace(PLAN, rate=1), LEARNT, (-1, 1, 2), backed_up, games=0)
    assert 0 < (step.static_after - 20) / (backed_up - 20) < 1


def test_the_courses_three_features_learn_first_and_fastest():
    plan = Plan.of("checkers", features=["king_advantage", "centre"])
    pupil = Pupil((0, 0), (1, 1), unit_is_fixed=False)
    assert update(plan, pupil, (1, 1), 80, games=39).after.weights[1] == 0
    king, centre = update(plan, pupil, (1, 1), 80, games=40).after.weights
    assert king == pytest.approx(4 * centre)
    assert centre > 0


def test_a_feature_that_is_zero_keeps_its_weight():
    assert update(PLAN, LEARNT, (1, 0, 2), 300, games=0).after.weights[1] == 110


def test_the_man_becomes_the_unit_once_it_is_learnt_and_then_never_moves():
    pupil = Pupil.at_start(PLAN)
    pupil = update(PLAN, pupil, (1, 0, 0), 4, games=0).after
    assert (pupil.weights[0], pupil.unit_is_fixed) == (pytest.approx(1, abs=0.01), False)
    pupil = update(PLAN, pupil, (1, 0, 0), WIN, games=0).after
    assert (pupil.weights[0], pupil.unit_is_fixed) == (100, True)
    assert update(PLAN, pupil, (1, 0, 1), -WIN, games=0).after.weights[0] == 100


def test_no_weight_leaves_the_range_that_a_search_takes():
    heavy = Pupil((100, HEAVIEST_WEIGHT, HEAVIEST_WEIGHT), (1, 1, 1), unit_is_fixed=True)
    assert update(PLAN, heavy, (0, 1, -1), WIN, games=0).after.weights[1] == HEAVIEST_WEIGHT
