"""Averages in typed trees, beside the same sums made in fractions."""

import random
from fractions import Fraction

import pytest

from engine import Bound, new_game, search
from engine.evaluation.averages import Averages
from engine.rules.typed import exact_text, number_text
from tests.engine.reference import tree_game, walk

SEARCHES = [
    {"algorithm": "expectiminimax"},
    {"algorithm": "expectiminimax", "techniques": ["star"]},
    {"algorithm": "expectiminimax", "techniques": ["star", "table", "deepening"]},
    {"algorithm": "expectimax", "opponent_error": 0.3},
]
each_search = pytest.mark.parametrize("settings", SEARCHES, ids=["plain", "star", "table", "errs"])


def random_tree(rng, depth, scale):
    if not depth or rng.random() < 0.15:
        return Fraction(rng.randint(-2, 2), rng.choice([1, 1, 3, 10])) * scale
    children = [random_tree(rng, depth - 1, scale) for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.4:
        return children
    return tuple((rng.choice([1, 1, 2, 3, 7, 97]), child) for child in children)


def worth(tree, maximising, error):
    if isinstance(tree, tuple):
        total = sum(weight for weight, _ in tree)
        return sum(Fraction(w, total) * worth(child, maximising, error) for w, child in tree)
    if not isinstance(tree, list):
        return tree
    values = [worth(child, not maximising, error) for child in tree]
    if maximising:
        return max(values)
    return (1 - error) * min(values) + error * sum(values) / len(values)


def mirrored(tree):
    """The same value, summed in another order."""
    if isinstance(tree, tuple):
        return tuple((weight, mirrored(child)) for weight, child in reversed(tree))
    return [mirrored(child) for child in reversed(tree)] if isinstance(tree, list) else tree


@each_search
@pytest.mark.parametrize("power", [0, -30, 9, 200])
def test_each_score_is_the_true_fraction_rounded_once_and_a_tie_keeps_the_first(settings, power):
    error = Fraction(str(settings.get("opponent_error", 0)))
    for seed in range(25):
        rng = random.Random(seed)
        tree = [random_tree(rng, 5, Fraction(10) ** power) for _ in range(2)]
        tree += [mirrored(child) for child in tree]
        result = search(tree_game(tree), trace=True, **settings)
        values = [worth(child, False, error) for child in tree]
        assert result.score == float(max(values))
        if "deepening" not in settings.get("techniques", ()):
            assert result.move == str(values.index(max(values)))
        for path, node in walk(result.trace.root):
            below, maximising = tree, True
            for move in map(int, path):
                is_chance = isinstance(below, tuple)
                below = below[move][1] if is_chance else below[move]
                maximising = maximising == is_chance
            truth = float(worth(below, maximising, error))
            assert node.score.value <= truth or node.score.bound is Bound.UPPER
            assert node.score.value >= truth or node.score.bound is Bound.LOWER


@each_search
@pytest.mark.parametrize(
    ("tree", "move", "score"),
    [
        ("[3,{0.1:3,0.2:3,0.7:3},{0.2:3,0.8:3}]", "0", 3),
        ("[0.3,{0.5:0.2,0.5:0.4},[0.3,0.3,0.3]]", "0", 0.3),
        ("[3,{0.3333334:3,0.3333334:3,0.3333334:3}]", "0", 3),
        ("[1/3,{1/3:1,2/3:0},{1/7:2⅓,6/7:0},{33.3%:1/3,66.7%:1/3}]", "0", 1 / 3),
        ("[-1,{1/3:-4,1/6:2,1/2:2}]", "1", 0),
        ("[3,{0.5:3,0.5:3.00000000000002}]", "1", 3.00000000000001),
        ("[0,{1e-300:1,1:0}]", "1", 1e-300),
        ("[0,{0.5:1e15,0.5:-999999999999999}]", "1", 0.5),
    ],
)
def test_equal_averages_tie_and_the_least_difference_counts(settings, tree, move, score):
    result = search(new_game("tree", tree), **settings)
    assert (result.move, result.score) == (move, score)


def test_an_average_is_not_rounded_on_its_way_to_the_next():
    tree = "{1/3: {0.5: 2e20, 0.5: 2}, 1/3: 1e20, 1/3: -2e20}"
    assert search(new_game("tree", tree)).score == 1 / 3


def test_star_cuts_on_a_tie_as_it_does_on_paper():
    # After the 0, the average is at most 0.7 × 3, which is what MAX has.
    result = search(new_game("tree", "[2.1, {0.3: 0, 0.7: 3}]"), techniques=["star"], trace=True)
    node = result.trace.root.children[1]
    assert (node.score.value, node.score.bound, node.skipped) == (2.1, Bound.UPPER, ("1",))


def test_an_opponent_whose_moves_are_all_alike_is_not_said_to_err():
    position = new_game("tree", "[[0.1,0.1,0.1]]")
    result = search(position, algorithm="expectimax", opponent_error=0.5, trace=True)
    assert (result.score, result.trace.root.children[0].note) == (0.1, "")


def test_thousands_of_unlike_denominators_are_averaged():
    leaves = [Fraction(1, n) for n in range(5000, 7000)]
    result = search(tree_game([tuple((1, leaf) for leaf in leaves), 0]), techniques=["star"])
    assert result.score == float(sum(leaves) / len(leaves))


def test_an_interruption_inside_an_average_reaches_the_caller(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Averages, "add", interrupt)
    with pytest.raises(KeyboardInterrupt):
        search(new_game("tree", "[{0.5: 1, 0.5: 2}, 1]"))


@pytest.mark.parametrize(
    ("value", "decimal", "by_hand"),
    [
        (-0.0, "0", "0"),
        (3.0000005, "3.0000005", "3.0000005"),
        (100000.5, "100000.5", "100000.5"),
        (1e15 + 1, "1000000000000001", "1000000000000001"),
        (-22 / 7, "−3.14286", "−22/7"),
        (2**0.5, "1.41421", "1.41421"),
    ],
)
def test_a_number_is_shown_as_it_would_be_written(value, decimal, by_hand):
    assert (number_text(value), exact_text(value)) == (decimal, by_hand)
