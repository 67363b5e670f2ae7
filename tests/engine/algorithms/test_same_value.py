"""The techniques that keep the value, alone and combined, against the search without them."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import new_game, search
from engine.algorithms.switches import TECHNIQUES
from engine.catalogue import GAMES
from engine.resolving import why_not
from engine.trace.score import Bound
from engine.trace.snapshot import Player
from tests.engine import reference
from tests.engine.reference import BOARD_GAMES, random_positions, tree_game, trees, walk

DEPTHS = {"tictactoe": 9, "connect4": 6, "checkers": 6, "othello": 4, "chess": 3, "backgammon": 2}


def combinations_for(name):
    game = GAMES[name]
    names = [
        technique.name
        for technique in TECHNIQUES.values()
        if technique.keeps_value and not why_not(game, game.algorithms[0], technique.name)
    ]
    return [list(some) for size in range(len(names) + 1) for some in combinations(names, size)]


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_every_combination_gives_minimaxs_value_by_a_move_that_has_it(name):
    algorithm, depth = GAMES[name].algorithms[0], DEPTHS.get(name, 3)
    plain = "minimax" if algorithm == "alphabeta" else algorithm
    for seed, position in enumerate(random_positions(name, 8)):
        truth = search(position, algorithm=plain, depth=depth)
        moves = set()
        for techniques in combinations_for(name):
            result = search(position, techniques=techniques, depth=depth, seed=seed)
            assert (result.score, result.wins_in) == (truth.score, truth.wins_in), techniques
            moves.add(result.move)
        for move in moves:
            reply = search(position.play(move), algorithm=plain, depth=depth - 1)
            assert -reply.score == pytest.approx(truth.score, abs=1 if truth.wins_in else 1e-9)


@pytest.mark.parametrize(("fail_hard", "strict"), [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize("name", ["tictactoe", "connect4"])
def test_they_keep_the_value_under_every_convention(name, fail_hard, strict):
    for position in random_positions(name, 20):
        truth = search(position, algorithm="alphabeta", depth=DEPTHS[name]).score
        for techniques in combinations_for(name):
            settings = {"techniques": techniques, "fail_hard": fail_hard, "strict": strict}
            assert search(position, depth=DEPTHS[name], **settings).score == truth, techniques


@given(
    trees, st.booleans(), st.booleans(), st.booleans(), st.sampled_from(combinations_for("tree"))
)
def test_on_trees_every_score_shown_is_true(tree, max_first, fail_hard, strict, techniques):
    settings = {"techniques": techniques, "fail_hard": fail_hard, "strict": strict}
    result = search(tree_game(tree, max_first), trace=True, **settings)
    assert result.score == reference.minimax(tree, max_first)
    for path, node in walk(result.trace.root):
        subtree = tree
        for move in path:
            subtree = subtree[int(move)]
        truth = reference.minimax(subtree, node.player is Player.MAX)
        assert truth >= node.score.value - 1e-9 or node.score.bound in (Bound.UPPER, Bound.NONE)
        assert truth <= node.score.value + 1e-9 or node.score.bound in (Bound.LOWER, Bound.NONE)


@pytest.mark.parametrize("techniques", [["ordering"], ["table"], ["ordering", "table", "pvs"]])
def test_they_save_nodes(techniques):
    position = new_game("connect4", "4453")
    plain = search(position, algorithm="alphabeta", depth=8)
    assert search(position, techniques=techniques, depth=8).nodes < plain.nodes * 0.7


def test_a_search_never_sees_the_table_of_the_search_before_it():
    position, settings = new_game("connect4"), {"techniques": ["deep_table"], "depth": 6}
    first = search(position, **settings)
    search(position, techniques=["deep_table"], depth=9)
    assert search(position, **settings).nodes == first.nodes


def test_a_table_hit_says_its_depth_and_its_bound():
    result = search(new_game("connect4"), techniques=["table"], depth=5, trace=True)
    hits = [node for _, node in walk(result.trace.root) if node.note.startswith("table hit")]
    assert len(hits) == sum(row.table_hits for row in result.trace.plies) > 0
    for node in hits:
        words = {Bound.LOWER: ("lower bound", "exact"), Bound.UPPER: ("upper bound", "exact")}
        assert node.note.endswith(words[node.score.bound])


@pytest.mark.parametrize("name", ["tictactoe", "connect4", "tree"])
def test_no_move_is_called_a_killer_before_one_has_cut(name):
    position = new_game(name, "[1,2,3]" if name == "tree" else None)
    result = search(position, techniques=["ordering"], depth=1, trace=True)
    assert {node.note.split(";")[0] for node in result.trace.root.children} == {
        "ordered by the game's hints and history"
    }


def test_continuation_history_changes_the_order_and_starts_afresh_in_each_search():
    position = random_positions("chess", 3)[2]
    plain = search(position, techniques=["ordering"], depth=4)
    first, again = (search(position, techniques=["continuation"], depth=4) for _ in range(2))
    assert first.score == plain.score
    assert plain.nodes != first.nodes == again.nodes
