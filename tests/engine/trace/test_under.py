import random
from dataclasses import replace

import pytest

from engine import InvalidInput, new_game, search

SEARCHES = [
    ("connect4", "4453", {"algorithm": "alphabeta", "depth": 5}),
    ("tictactoe", "X...O....", {"algorithm": "minimax"}),
    (
        "chess",
        "r1bqkbnr/1ppp1ppp/p1n5/4p3/4P3/P4N2/1PPP1PPP/RNBQKB1R w KQkq - 0 4",
        {"nodes": 6000},
    ),
    ("backgammon", "4HPwATDgc/ABMA 31", {"depth": 2, "techniques": ["star"]}),
    ("tictactoe", None, {"nodes": 50_000, "algorithm": "alphabeta", "techniques": ["endgames"]}),
]


def nodes_of(node):
    yield node
    for child in node.children:
        yield from nodes_of(child)


def facts(result):
    iterations = [replace(done, seconds=0, top=b"") for done in result.trace.completed]
    return result.move, result.score, result.pv, result.nodes, result.leaves, iterations


@pytest.mark.parametrize(("game", "text", "settings"), SEARCHES)
def test_the_record_under_a_node_is_that_part_of_the_whole_record(game, text, settings):
    position = new_game(game, text)
    whole = search(position, trace=200_000, **settings)
    nodes = list(nodes_of(whole.trace.root))
    assert len(nodes) == whole.trace.root.nodes
    before = whole.trace.completed[-1].nodes_before
    inner = [node for node in nodes if node.children]
    for node in [nodes[0], nodes[-1], *random.Random(1).sample(inner, 6)]:
        part = search(position, trace=200_000, under=before + node.visit, **settings)
        assert part.trace.root == node
        assert part.trace.visited == whole.trace.visited[node.visit - 1 :][: node.nodes]
        assert facts(part) == facts(whole)


def test_an_earlier_iteration_is_recorded_under_its_root():
    position = new_game("connect4", "4453")
    settings = {"algorithm": "alphabeta", "techniques": ["deepening", "ordering"]}
    third = search(position, depth=3, trace=True, **settings).trace
    first = third.completed[-1].nodes_before + 1
    assert search(position, depth=6, under=first, **settings).trace.root == third.root


def test_a_small_budget_under_a_node_keeps_its_nearest_plies_whole():
    position = new_game("connect4")
    trace = search(position, algorithm="minimax", depth=6, trace=600, under=2).trace
    assert len(trace.visited) == 1 + 7 + 7**2 + 7**3
    assert trace.root.nodes == sum(7**ply for ply in range(6))


def test_under_a_node_that_is_never_reached_nothing_is_recorded():
    trace = search(new_game("tree"), algorithm="alphabeta", under=12).trace
    assert (trace.root, trace.visited) == (None, [])


@pytest.mark.parametrize("settings", [{"under": 0}, {"under": 1, "algorithm": "mcts", "nodes": 9}])
def test_under_is_refused_where_it_names_no_node(settings):
    with pytest.raises(InvalidInput, match="under"):
        search(new_game("tree"), **settings)
