from functools import partial

import pytest

import engine
from engine import new_game
from tests.engine.reference import random_game
from tests.engine.rules.test_backgammon import CLOSED, at, opening

evaluate = partial(engine.evaluate, evaluation="handwritten")


def best_move(position):
    return min(position.legal_moves(), key=lambda move: evaluate(position.play(move)).score)


def test_the_start_is_nearly_even_and_no_estimate_needs_cutting_short():
    assert 0 < evaluate(new_game("backgammon")).score < 0.15
    for position in (p for seed in range(5) for p in random_game("backgammon", seed)[:-1]):
        assert abs(evaluate(position).score) < 3


@pytest.mark.parametrize(
    ("dice", "book"), [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("53", "8/3 6/3")]
)
def test_it_makes_the_book_points_in_the_opening(dice, book):
    assert best_move(opening(dice)) == book


# The shot table of any backgammon book: rolls out of 36 that hit a blot so many pips away.
SHOTS = {1: 11, 2: 12, 3: 14, 4: 15, 5: 15, 6: 17, 7: 6, 8: 6, 9: 5, 10: 3, 11: 2, 12: 3, 13: 0}


@pytest.mark.parametrize("checker", [24, 25])
def test_shots_follow_the_published_table(checker):
    def shots(distance):
        return evaluate(at({checker: 1}, {checker - distance: 1})).terms["shots"].value

    for distance, rolls in SHOTS.items():
        gain = (checker - distance + 3) / 24
        assert shots(distance) == pytest.approx(rolls / 36 * gain)


def test_a_race_is_scored_in_expected_points():
    # A lead of 8 in 100 pips, on roll, wins a little over 70% of races.
    score = evaluate(at({10: 4, 6: 10}, {13: 4, 19: 10})).score
    assert (1 + score) / 2 == pytest.approx(0.72, abs=0.04)


@pytest.mark.parametrize(("theirs", "points"), [({19: 14}, 1), ({12: 15}, 2), ({3: 15}, 3)])
def test_a_certain_win_is_worth_its_points(theirs, points):
    assert evaluate(at({1: 2}, theirs)).score == pytest.approx(points, abs=0.05)


def test_each_checker_closed_out_adds_to_the_risk_of_a_gammon():
    scores = [evaluate(at({25: n, 6: 15 - n}, CLOSED | {18: 3})).score for n in (1, 2, 3)]
    assert -0.8 > scores[0] > scores[1] > scores[2] > -2.1
