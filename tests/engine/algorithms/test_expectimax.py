from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, new_game, search
from tests.engine.reference import BOARD_GAMES, chance_trees, random_positions, tree_game


def fallible(tree, error, maximising=True):
    if isinstance(tree, tuple):
        total = sum(weight for weight, _ in tree)
        return sum(w / total * fallible(child, error, maximising) for w, child in tree)
    if not isinstance(tree, list):
        return tree
    values = [fallible(child, error, not maximising) for child in tree]
    if maximising:
        return max(values)
    return (1 - error) * min(values) + error * sum(values) / len(values)


def chance_of_beating_random_play(**settings):
    @cache
    def chance(text):
        position = new_game("tictactoe", text)
        if position.outcome() is not None:
            return Fraction(position.outcome() == 1)
        moves = position.legal_moves() if position.turn else [search(position, **settings).move]
        return sum(chance(position.play(move).text()) for move in moves) / len(moves)

    return chance(".........")


def test_as_x_it_beats_a_random_opponent_with_probability_191_in_192():
    settings = {"algorithm": "expectimax", "opponent_error": 1}
    assert chance_of_beating_random_play(**settings) == Fraction(191, 192)
    assert search(new_game("tictactoe"), **settings).score == pytest.approx(191 / 192, abs=1e-12)


@given(chance_trees, st.sampled_from([0, 0.25, 1]), st.booleans())
def test_it_gives_the_references_value(tree, error, max_first):
    result = search(tree_game(tree, max_first), algorithm="expectimax", opponent_error=error)
    assert result.score == pytest.approx(fallible(tree, error, max_first))


@pytest.mark.parametrize(("error", "move"), [(0, "0"), (0.1, "0"), (0.5, "1")])
def test_it_sets_a_trap_if_the_opponent_errs_often_enough(error, move):
    position = new_game("tree", "[[1,1,1], [0,9,9]]")
    assert search(position, algorithm="expectimax", opponent_error=error).move == move


def test_an_infinite_leaf_is_never_averaged_with_its_opposite():
    position = new_game("tree", "[[inf,-inf], 0]")
    with pytest.raises(InvalidInput, match="no average"):
        search(position, algorithm="expectimax", opponent_error=0.5)


@pytest.mark.parametrize("seed", range(4))
def test_among_certain_wins_it_takes_the_nearest(seed):
    position = new_game("tictactoe", "X.X/O../XOO")
    result = search(position, algorithm="expectimax", seed=seed)
    assert (position.play(result.move).outcome(), result.score) == (1, 1)


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_its_scores_are_expected_utilities_in_every_game(name):
    for position in random_positions(name, 4):
        result = search(position, algorithm="expectimax", nodes=3000, trace=True)
        assert abs(result.score) <= (3 if position.has_chance else 1)
        assert result.trace.snapshot().candidates[0].move == result.move
