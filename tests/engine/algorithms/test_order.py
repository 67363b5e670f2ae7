"""A fixed order of moves, against a slow reference that sorts them by exhaustive search."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, Stop, evaluate, new_game, search
from engine.algorithms.budget import Limit
from engine.algorithms.orders import ORDERS, deepest_within
from engine.examples.nim import Nim
from tests.engine import reference
from tests.engine.reference import chance_trees, random_positions, tree_game, trees, walk

orders = st.sampled_from(list(ORDERS))


def arranged(tree, order, maximising):
    """The tree with its moves in that order, and for each of its paths the one in the original."""
    if not isinstance(tree, list | tuple):
        return tree, {(): ()}
    is_chance = isinstance(tree, tuple)
    below = maximising if is_chance else not maximising
    children = [child for _, child in tree] if is_chance else tree
    places = list(range(len(tree)))
    if order == "reversed":
        places.reverse()
    elif not is_chance:
        is_descending = maximising == (order == "best")
        places.sort(key=lambda at: reference.minimax(tree[at], below), reverse=is_descending)
    moved, paths = [], {(): ()}
    for new, old in enumerate(places):
        child, inner = arranged(children[old], order, below)
        moved.append((tree[old][0], child) if is_chance else child)
        paths |= {(str(new), *now): (str(old), *was) for now, was in inner.items()}
    return type(tree)(moved), paths


def visited(result):
    return [(path, node.score.value) for path, node in walk(result.trace.root)]


@given(trees, orders, st.booleans(), st.booleans(), st.booleans())
def test_alpha_beta_visits_what_the_textbook_does_in_the_sorted_tree(
    tree, order, max_first, fail_hard, strict
):
    conventions = {"fail_hard": fail_hard, "strict": strict}
    moved, paths = arranged(tree, order, max_first)
    expected = reference.alphabeta(moved, max_first, **conventions)
    result = search(tree_game(tree, max_first), order=order, trace=True, **conventions)
    assert visited(result) == [(paths[path], value) for path, value in expected.items()]
    assert result.nodes == len(expected)


@given(trees, orders, st.booleans())
def test_minimax_visits_every_node_in_the_order(tree, order, max_first):
    _, paths = arranged(tree, order, max_first)
    result = search(tree_game(tree, max_first), algorithm="minimax", order=order, trace=True)
    assert [path for path, _ in visited(result)] == list(paths.values())


@given(chance_trees, orders, st.booleans(), st.sampled_from([[], ["star"]]))
def test_with_chance_it_is_the_search_of_the_sorted_tree(tree, order, max_first, techniques):
    settings = {"algorithm": "expectiminimax", "techniques": techniques, "trace": True}
    moved, paths = arranged(tree, order, max_first)
    expected = visited(search(tree_game(moved, max_first), **settings))
    result = search(tree_game(tree, max_first), order=order, **settings)
    assert visited(result) == [(paths[path], value) for path, value in expected]


@pytest.mark.parametrize(("order", "sign"), [("best", -1), ("worst", 1)])
def test_a_very_wide_node_is_sorted_with_equal_moves_left_to_right(order, sign):
    leaves = random.Random(1).choices(range(50), k=5_000)
    result = search(new_game("tree", str(leaves)), algorithm="minimax", order=order, trace=True)
    expected = sorted(range(len(leaves)), key=lambda at: sign * leaves[at])
    assert [int(child.move) for child in result.trace.root.children] == expected


def test_maxn_from_right_to_left_breaks_a_tie_the_other_way():
    position = new_game("tree", "maxn [[(1,3),(6,3)],[(4,4)]]")
    assert search(position).scores == (4, 4)
    assert search(position, order="reversed").scores == (6, 3)
    with pytest.raises(InvalidInput, match="cuts nothing in any order"):
        search(position, order="best")


def check_sorted(node, position, depth, order, ply=0):
    if not node.children:
        return
    moves = position.legal_moves()
    if order == "reversed":
        moves.reverse()
    else:
        values = {m: reference.negamax(position.play(m), depth - 1, ply + 1) for m in moves}
        moves.sort(key=values.get, reverse=order == "worst")
    assert [child.move for child in node.children] == moves[: len(node.children)]
    for child in node.children:
        check_sorted(child, position.play(child.move), depth - 1, order, ply + 1)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("name", "depth"),
    [("tictactoe", 4), ("connect4", 3), ("checkers", 3), ("othello", 2), ("chess", 2)],
)
def test_on_a_board_every_node_takes_its_moves_in_the_order(name, depth, order):
    for position in random_positions(name, 3):
        result = search(position, depth=depth, order=order, trace=True)
        assert result.score == reference.negamax(position, depth)
        check_sorted(result.trace.root, position, depth, order)


def uniform(branching, depth, rng):
    return [uniform(branching, depth - 1, rng) for _ in range(branching)] if depth else rng()


@pytest.mark.parametrize("spread", [2, 1000])  # With many ties, and with few.
@pytest.mark.parametrize(("b", "m"), [(2, 1), (2, 7), (3, 4), (4, 3), (5, 4)])
def test_best_first_evaluates_the_minimal_tree(b, m, spread):
    rng = random.Random(b * m)
    tree = uniform(b, m, lambda: rng.randrange(spread))
    assert search(tree_game(tree), order="best").leaves == b ** math.ceil(m / 2) + b ** (m // 2) - 1


@pytest.mark.parametrize(("depth", "leaves"), [*enumerate([7, 13, 55, 97, 391, 685], 1)])
def test_best_first_evaluates_the_minimal_tree_of_connect_four(depth, leaves):
    assert search(new_game("connect4"), depth=depth, order="best").leaves == leaves


class Nested:
    """A typed tree as a game in Python. A state is a path."""

    initial = ()

    def __init__(self, tree):
        self.tree = tree

    def node(self, state):
        node = self.tree
        for index in state:
            node = node[index]
        return node

    def to_move(self, state):
        return len(state) % 2

    def actions(self, state):
        return range(len(self.node(state)))

    def result(self, state, move):
        return (*state, move)

    def is_terminal(self, state):
        return not isinstance(self.node(state), list)

    def utility(self, state, player):
        return -self.node(state) if player else self.node(state)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("trace", [False, True])
def test_a_game_in_python_is_ordered_as_its_tree_is(order, trace):
    rng = random.Random(1)
    for _ in range(10):
        tree = uniform(3, 4, lambda: rng.randrange(-20, 20))
        typed = search(tree_game(tree), order=order)
        own = search(new_game(Nested(tree)), order=order, trace=trace)
        assert (own.score, own.nodes, str(own.move)) == (typed.score, typed.nodes, typed.move)


def test_your_own_evaluation_gives_the_values():
    def by_history(position):
        return random.Random(" ".join(position.history)).random()

    assert search(new_game("connect4"), depth=3, order="best", evaluation=by_history).leaves == 55


def test_the_trace_says_why_a_move_came_where_it_did():
    position = new_game("tree", "[[3,5],{1/2: 9, 1/2: 7}]")
    for order, why in [("best", "best first, by true value"), ("reversed", "right to left")]:
        first, second = search(position, order=order, trace=True).trace.root.children
        assert (first.move, second.move) == ("1", "0")
        assert why in first.note
        assert why in second.children[0].note
        assert (why in first.children[0].note) == (order == "reversed")  # An outcome of chance.


def test_each_iteration_keeps_the_order():
    position = new_game("connect4")
    for order in ORDERS:
        alone = sum(search(position, depth=depth, order=order).leaves for depth in range(1, 6))
        assert search(position, depth=5, order=order, seconds=60).leaves == alone


@pytest.mark.parametrize("technique", ["table", "pvs", "aspiration"])
def test_it_keeps_the_value_with_the_techniques_that_do(technique):
    for position in random_positions("connect4", 5):
        truth = search(position, algorithm="minimax", depth=4).score
        for order in ORDERS:
            assert search(position, depth=4, order=order, techniques=[technique]).score == truth


def test_the_node_limit_counts_only_the_search_itself():
    settings = {"depth": 5, "order": "best", "techniques": ["deepening"]}
    whole = search(new_game("connect4"), **settings)
    assert search(new_game("connect4"), nodes=whole.nodes + 1, **settings).depth == 5
    short = search(new_game("connect4"), nodes=whole.nodes - 1, **settings)
    assert (short.depth, short.nodes, short.limit) == (4, whole.nodes - 1, Limit.NODES)


def test_the_stop_flag_holds_while_the_order_is_being_found():
    stop, asked = Stop(), []

    def stopping(position):
        asked.append(position)
        stop.set()
        return evaluate(position).score

    result = search(new_game("connect4"), depth=6, order="worst", evaluation=stopping, stop=stop)
    assert (result.limit, result.nodes) == (Limit.STOP, 1)
    assert len(asked) <= 1024
    assert result.move in new_game("connect4").legal_moves()


def test_an_error_in_finding_the_order_is_raised():
    with pytest.raises(ZeroDivisionError):
        search(new_game("connect4"), depth=3, order="best", evaluation=lambda _: 1 / 0)


@pytest.mark.parametrize(
    ("game", "settings", "cause"),
    [
        ("connect4", {"order": "random"}, "not an order"),
        ("connect4", {"order": ["best"]}, "not an order"),
        ("connect4", {"order": "best", "depth": 9}, "too large to order.*depth of 8 or less"),
        ("chess", {"order": "worst"}, "too large to order.*end of the game"),
        ("backgammon", {"order": "best", "depth": 6}, "too large to order"),
        (Nim((7, 8, 9)), {"order": "best"}, "too large to order.*1,000,000"),
        ("connect4", {"order": "reversed", "techniques": ["ordering"]}, "which moves come first"),
        ("chess", {"order": "best", "depth": 2, "techniques": ["quiescence"]}, "the values"),
        ("connect4", {"order": "best", "algorithm": "mcts", "nodes": 9}, "not apply to mcts"),
    ],
)
def test_what_cannot_be_ordered_is_refused_with_the_reason(game, settings, cause):
    with pytest.raises(InvalidInput, match=cause):
        search(new_game(game), **settings)


def test_the_size_of_a_tree_is_estimated_closely():
    """Tic-tac-toe has 549,946 nodes."""
    assert deepest_within(new_game("tictactoe"), 9, 700_000) is None
    assert deepest_within(new_game("tictactoe"), 9, 400_000) is not None
