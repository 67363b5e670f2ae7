"""Passes that miss their window, on a tree whose leaves lie just beyond depth 4."""

import pytest

from engine import new_game, search
from engine.trace.score import Bound


def tree(*leaves, first=""):
    """The first move looks best, by a little, until depth 5 reaches the leaves."""
    sign = -1 if first else 1
    lines = [f"={-sign * n / 100}[" * 4 + str(leaf) + "]" * 4 for n, leaf in enumerate(leaves)]
    return new_game("tree", f"{first}[{','.join(lines)}]")


def iterations(position, **settings):
    result = search(position, techniques=["aspiration"], depth=5, trace=True, **settings)
    rows = result.trace.snapshot().depths
    return result, [(row.move, str(row.score)) for row in rows if row.depth == 5]


def test_an_iteration_that_ends_above_its_window_gives_a_new_move_and_a_bound():
    result, rows = iterations(tree(0, 5, 9))
    assert rows == [("1", "≥ 5"), ("2", "≥ 9"), ("2", "9")]
    assert (result.move, result.score, result.bound) == ("2", 9, Bound.EXACT)


def test_an_iteration_that_ends_below_its_window_keeps_the_move_in_hand():
    assert iterations(tree(-9, -5))[1] == [("0", "≤ −5"), ("1", "−5")]


def test_bounds_are_maxs_when_min_moves_first():
    assert iterations(tree(0, -5, first="min "))[1] == [("1", "≤ −5"), ("1", "−5")]


def test_a_search_that_is_stopped_after_such_an_iteration_plays_its_move():
    whole, _ = iterations(tree(0, 5, 9))
    result, _ = iterations(tree(0, 5, 9), nodes=whole.trace.completed[4].nodes + 1)
    assert (result.move, result.score, result.bound, result.depth) == ("1", 5, Bound.LOWER, 5)


@pytest.mark.parametrize("leaf", ["1000", "-1000", "inf", "-inf"])
@pytest.mark.parametrize("conventions", [{}, {"fail_hard": True}, {"strict": True}])
def test_the_window_opens_far_enough_for_any_score(leaf, conventions):
    result, rows = iterations(tree(leaf, leaf), **conventions)
    assert (result.score, result.bound) == (float(leaf), Bound.EXACT)
    assert 2 <= len(rows) <= 5
