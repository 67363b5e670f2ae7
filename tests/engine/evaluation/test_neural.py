import pytest

from engine import InvalidInput, evaluate, new_game, search
from engine.evaluation.neural.network import Network
from engine.knowledge.trained import backgammon_network
from tests.engine import network_reference
from tests.engine.reference import random_game
from tests.engine.rules.test_backgammon import CLOSED, at, opening

POSITIONS = [position for seed in range(6) for position in random_game("backgammon", seed)[:-1]]
BEFORE_THE_ROLL = [position for position in POSITIONS if position.at_chance]


def chances(position):
    return {name: term.value for name, term in evaluate(position).terms.items()}


def test_the_compiled_network_equals_the_slow_reference():
    content = backgammon_network().as_bytes()
    sample = BEFORE_THE_ROLL[::7]
    assert {network_reference.in_contact(*p._layout()) for p in sample} == {False, True}
    for position in sample:
        expected = network_reference.chances(content, *position._layout())
        assert list(chances(position).values()) == pytest.approx(expected, abs=2e-5)


def test_the_terms_are_consistent_probabilities():
    for position in POSITIONS:
        p = chances(position)
        assert p["win"] + p["lose"] == pytest.approx(1)
        assert 0 <= p["win_backgammon"] <= p["win_gammon"] <= p["win"]
        assert 0 <= p["lose_backgammon"] <= p["lose_gammon"] <= p["lose"]


def test_a_side_that_has_borne_off_cannot_lose_a_gammon():
    assert chances(at({1: 2}, {3: 14}))["win_gammon"] == 0
    assert chances(at({24: 14}, {23: 2}))["lose_gammon"] == 0


def test_a_side_that_has_run_clear_cannot_lose_a_backgammon():
    found = chances(at({1: 2}, {7: 15}))
    assert found["win_gammon"] > 0.95
    assert found["win_backgammon"] == 0


def test_after_a_roll_the_score_is_that_of_the_best_move():
    for position in (p for p in POSITIONS[::11] if not p.at_chance):
        best = max(-evaluate(position.play(move)).score for move in position.legal_moves())
        assert evaluate(position).score == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize(("theirs", "points"), [({19: 14}, 1), ({12: 15}, 2), ({3: 15}, 3)])
def test_a_roll_that_ends_the_game_is_worth_its_points_but_ranks_below_the_end(theirs, points):
    assert points - 1e-9 < evaluate(at({1: 2}, theirs).play("21")).score < points


def test_the_start_has_the_chances_that_rollouts_give():
    # Cubeless, the side on roll wins about 52.5% of games, 15% by gammon, and loses 12.5% so.
    found = chances(new_game("backgammon"))
    assert found["win"] == pytest.approx(0.525, abs=0.02)
    assert [found["win_gammon"], found["lose_gammon"]] == pytest.approx([0.15, 0.125], abs=0.025)


def test_each_checker_closed_out_adds_to_the_risk_of_a_gammon():
    # The books give about 5%, 45% and 90%.
    risks = [chances(at({25: n, 6: 15 - n}, CLOSED | {18: 3}))["lose_gammon"] for n in (1, 2, 3)]
    assert risks == pytest.approx([0.05, 0.45, 0.9], abs=0.15)


@pytest.mark.parametrize(
    ("dice", "book"),
    [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("53", "8/3 6/3"), ("65", "24/13")],
)
def test_it_has_found_the_book_moves_of_the_opening(dice, book):
    position = opening(dice)
    assert position.play(search(position, depth=2).move).text() == position.play(book).text()


def test_weights_of_the_wrong_size_are_refused():
    with pytest.raises(InvalidInput, match="not the weights of a backgammon network"):
        Network.from_bytes(backgammon_network().as_bytes()[:-4])
