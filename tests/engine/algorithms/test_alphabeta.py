import math
from itertools import count, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, new_game, search
from tests.engine import reference
from tests.engine.reference import tree_game, trees, walk

CONVENTIONS = [
    {"fail_hard": hard, "strict": strict} for hard, strict in product([False, True], repeat=2)
]
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
UNEVEN = [[[[5, 6], [7, 4, 5]], [[3]]], [[[6], [6, 9]], [[7]]], [[[5]], [[9, 8], [6]]]]


def leaf_paths(tree, path=()):
    if not isinstance(tree, list):
        return [path]
    return [p for index, child in enumerate(tree) for p in leaf_paths(child, (*path, str(index)))]


def pruned(tree, **conventions):
    visited = search(
        tree_game(tree), algorithm="alphabeta", trace=True, **conventions
    ).trace.visited
    return [number for number, path in enumerate(leaf_paths(tree)) if path not in visited]


@given(trees, st.booleans(), st.sampled_from(CONVENTIONS))
def test_it_visits_and_returns_what_the_reference_does(tree, max_first, conventions):
    result = search(tree_game(tree, max_first), algorithm="alphabeta", trace=True, **conventions)
    expected = reference.alphabeta(tree, max_first, **conventions)
    assert result.trace.visited == list(expected)
    assert {path: node.score.value for path, node in walk(result.trace.root)} == expected
    assert result.nodes == len(expected)


@given(trees, st.booleans(), st.sampled_from([{"algorithm": "minimax"}, *CONVENTIONS]))
def test_it_gives_minimaxs_value_by_the_first_best_move(tree, max_first, settings):
    result = search(tree_game(tree, max_first), **settings)
    values = [reference.minimax(child, not max_first) for child in tree]
    best = (max if max_first else min)(values)
    assert (result.move, result.score, result.wins_in) == (str(values.index(best)), best, None)
    leaf = tree
    for move in result.pv:
        leaf = leaf[int(move)]
    assert leaf == best


def test_the_textbook_tree_prunes_two_leaves():
    assert pruned(TEXTBOOK) == [4, 5]


@pytest.mark.parametrize(
    ("fail_hard", "shown"), [(False, ["3", "≤ 2", "≤ 2"]), (True, ["3", "≤ 3", "≤ 3"])]
)
def test_a_cut_branch_returns_a_bound(fail_hard, shown):
    result = search(tree_game(TEXTBOOK), algorithm="alphabeta", trace=True, fail_hard=fail_hard)
    assert [str(child.score) for child in result.trace.root.children] == shown
    assert (result.move, result.score) == ("0", 3)


def test_strict_visits_the_leaf_that_a_tie_would_cut():
    assert search(tree_game(UNEVEN)).score == 6
    assert pruned(UNEVEN) == [4, 8, 11, 12, 13]
    assert 8 not in pruned(UNEVEN, strict=True)


@pytest.mark.parametrize("conventions", CONVENTIONS)
def test_a_cut_branchs_bound_never_ties_with_the_best(conventions):
    results = [
        search(tree_game([[3, 5], [3, 1]]), seed=seed, trace=True, **conventions)
        for seed in [None, *range(8)]
    ]
    assert {(result.move, result.score) for result in results} == {("0", 3)}
    assert {result.trace.visited[1] for result in results} == {("0",), ("1",)}


@pytest.mark.parametrize(("b", "m"), [(2, 5), (3, 4), (4, 3)])
def test_best_first_order_gives_knuth_and_moores_count(b, m):
    def ordered(depth, maximising, numbers):
        if depth == 0:
            return next(numbers)
        children = [ordered(depth - 1, not maximising, numbers) for _ in range(b)]
        return sorted(
            children, key=lambda c: reference.minimax(c, not maximising), reverse=maximising
        )

    leaves = search(tree_game(ordered(m, True, count()))).leaves
    assert leaves == b ** math.ceil(m / 2) + b ** (m // 2) - 1


def test_the_depth_limit_uses_typed_estimates():
    position = new_game("tree", "A[B=1[3,12], C=4[2,9]]")
    assert [search(position, depth=d).score for d in (1, 2, 3)] == [4, 3, 3]


def test_a_depth_limit_on_a_node_without_an_estimate_is_refused():
    with pytest.raises(InvalidInput, match="stops at B, which has no estimate"):
        search(new_game("tree", "A[B[3,12], C=4[2,9]]"), depth=1)
