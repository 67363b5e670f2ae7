import pytest

from engine import InvalidInput, new_game, search, solve
from tests.engine.reference import BOARD_GAMES, random_positions, walk


def mcts(position, nodes, **settings):
    return search(position, algorithm="mcts", nodes=nodes, **settings)


def test_with_enough_playouts_it_plays_tic_tac_toe_perfectly():
    for position in random_positions("tictactoe", 25):
        move = mcts(position, 100_000).move
        assert -solve(position.play(move)).score == solve(position).score


def test_few_playouts_fall_for_a_move_with_one_refutation_and_many_do_not():
    position = new_game("tree", "[[9,9,9,9,9,9,9,9,9,0], [5]]")
    assert (mcts(position, 40, seed=1).move, mcts(position, 50_000, seed=1).move) == ("0", "1")


def test_outcomes_are_sampled_by_their_probabilities():
    result = mcts(new_game("tree", "min [{0.9: 0, 0.1: 10}, 2]"), 100_000)
    assert (result.move, result.score) == ("0", pytest.approx(1, abs=0.1))


def test_its_trace_gives_visits_and_win_rates():
    result = mcts(new_game("connect4", "121212"), 50_000, trace=True)
    root = result.trace.root
    assert root.children[0].note.startswith(
        f"{root.children[0].nodes:,} visits, MAX's win rate 100"
    )
    assert root.nodes == sum(child.nodes for child in root.children) == result.leaves
    assert all(sum(c.nodes for c in node.children) <= node.nodes for _, node in walk(root))
    assert (result.move, sum(row.nodes for row in result.trace.plies)) == ("1", 50_000)


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_a_timed_search_replays_with_or_without_its_trace(name):
    position = random_positions(name, 1)[0]
    result = search(position, algorithm="mcts", seconds=0.01, seed=3, trace=True)
    again = search(position, result.replay)
    assert (again.pv, again.score, again.nodes) == (result.pv, result.score, result.nodes)
    assert result.trace.snapshot().candidates[0].move == result.move


@pytest.mark.parametrize(
    ("text", "limits", "cause"),
    [
        ("[1,2]", {}, "seconds or nodes"),
        ("[1,2]", {"depth": 2}, "depth"),
        ("[1,inf]", {"nodes": 9}, "∞"),
    ],
)
def test_what_it_cannot_do_is_refused(text, limits, cause):
    with pytest.raises(InvalidInput, match=cause):
        search(new_game("tree", text), algorithm="mcts", **limits)
