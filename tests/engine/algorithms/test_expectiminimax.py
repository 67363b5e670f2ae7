from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, new_game, search
from engine.trace.score import Bound
from engine.trace.snapshot import Ending, Player
from tests.engine import reference
from tests.engine.reference import (
    BOARD_GAMES,
    DICELESS_GAMES,
    chance_trees,
    negamax,
    random_positions,
    tree_game,
    walk,
)

DICE_GAMES = sorted(set(BOARD_GAMES) - set(DICELESS_GAMES))
switches = st.sets(st.sampled_from(["star", "ordering", "table", "deepening"])).map(sorted)


def expectiminimax(text, **settings):
    return search(new_game("tree", text), algorithm="expectiminimax", trace=True, **settings)


@pytest.mark.parametrize("techniques", [[], ["star"]])
@pytest.mark.parametrize(
    ("leaves", "move", "score"), [((1, 2, 3, 4), "0", 2.1), ((1, 20, 30, 400), "1", 40.9)]
)
def test_rescaling_the_leaves_changes_the_move(techniques, leaves, move, score):
    a, b, c, d = leaves
    tree = [((9, [b, b]), (1, [c, c])), ((9, [a, a]), (1, [d, d]))]
    result = expectiminimax(reference.tree_text(tree), techniques=techniques)
    assert (result.move, result.score) == (move, pytest.approx(score))


@given(chance_trees, st.booleans(), switches)
def test_it_gives_the_exact_expected_value(tree, max_first, techniques):
    result = search(tree_game(tree, max_first), algorithm="expectiminimax", techniques=techniques)
    truth = reference.minimax(tree, max_first)
    assert result.score == pytest.approx(float(truth), abs=1e-9)
    assert reference.minimax(tree[int(result.move)], not max_first) == truth


@given(chance_trees, st.booleans())
def test_under_star_every_score_shown_is_true_of_its_node(tree, max_first):
    position = tree_game(tree, max_first)
    result = search(position, algorithm="expectiminimax", techniques=["star"], trace=True)
    for path, node in walk(result.trace.root):
        subtree, maximising = tree, max_first
        for move in path:
            chance = isinstance(subtree, tuple)
            subtree = subtree[int(move)][1] if chance else subtree[int(move)]
            maximising = maximising if chance else not maximising
        excess = reference.minimax(subtree, maximising) - Fraction(node.score.value)
        assert excess > -1e-9 or node.score.bound is Bound.UPPER
        assert excess < 1e-9 or node.score.bound is Bound.LOWER


def test_without_star_every_node_is_visited_and_chance_nodes_show_their_probabilities():
    result = expectiminimax("[{0.9: 2, 0.1: 3}, {1/2: [1,4], 1/2: [0,4]}]")
    chance = result.trace.root.children[0]
    assert result.nodes == 11
    assert (chance.player, chance.alpha, chance.score.value) == (Player.CHANCE, None, 2.1)
    assert [child.probability for child in chance.children] == [0.9, 0.1]


def test_star1_cuts_once_the_remaining_outcomes_cannot_matter():
    # No leaf is above 10, so after the 0 the mean is at most 5, and MAX has 6 already.
    node = expectiminimax("[6, {1/2: 0, 1/2: 10}]", techniques=["star"]).trace.root.children[1]
    assert (str(node.score), node.skipped) == ("≤ 5", ("1",))
    assert node.note.startswith("Star1")


def test_star2_cuts_on_one_move_after_each_outcome():
    # MIN's first moves hold both outcomes to 2, below the 6 that MAX has.
    result = expectiminimax("[6, {1/2: [2,0,10], 1/2: [2,1,10]}]", techniques=["star"])
    node = result.trace.root.children[1]
    assert node.note.startswith("Star2")
    assert {child.ending for child in node.children} == {Ending.PROBED}
    assert (result.score, node.score.bound, node.nodes) == (6, Bound.UPPER, 3)


@pytest.mark.parametrize("techniques", [[], ["star"]])
def test_an_infinite_leaf_counts_unless_it_cannot_happen(techniques):
    assert expectiminimax("[1, {0: inf, 1: 2}]", techniques=techniques).score == 2
    assert expectiminimax("[1, {0.5: -inf, 0.5: 9}]", techniques=techniques).score == 1


def test_an_average_of_both_infinities_is_refused():
    with pytest.raises(InvalidInput, match="no average"):
        new_game("tree", "{0.5: inf, 0.5: [-inf]}")


def test_a_chance_root_has_a_value_and_no_move():
    result = search(new_game("tree", "{1/4: [1,5], 3/4: 1}"))
    assert (result.move, result.score, result.settings.algorithm) == (None, 2, "expectiminimax")


def test_depth_counts_moves_and_not_chance():
    assert expectiminimax("[=9{1/2: =1[=4[0]], 1/2: [2]}]", depth=2).score == 3


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_an_algorithm_without_chance_nodes_refuses_them(algorithm):
    with pytest.raises(InvalidInput, match="use expectiminimax"):
        search(new_game("tree", "[{1: 2}]"), algorithm=algorithm)


@pytest.mark.parametrize("name", DICE_GAMES)
def test_a_game_with_dice_has_the_references_value_with_and_without_star(name):
    for position in [p for p in random_positions(name, 24) if len(p.legal_moves()) <= 4][:5]:
        value = negamax(position, 2)
        for techniques in ([], ["star"]):
            result = search(position, algorithm="expectiminimax", depth=2, techniques=techniques)
            assert result.score == pytest.approx(value)
