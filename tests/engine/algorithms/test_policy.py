import random

import pytest

from engine import InvalidInput, new_game, search
from engine.knowledge.policies.chess import ChessPolicy
from tests.engine.mirrors import chess_mirror
from tests.engine.reference import random_positions


def root_order(position, **settings):
    result = search(position, techniques=["policy"], depth=1, trace=True, **settings)
    return [path[0] for path in result.trace.visited[1:]], result.trace.root.children


def test_the_policy_needs_fewer_nodes_than_the_games_own_guess():
    def nodes(technique):
        positions = random_positions("chess", 12)
        return sum(search(one, techniques=[technique], depth=3).nodes for one in positions)

    assert nodes("policy") < nodes("ordering")


def test_after_captures_it_rescues_a_piece_and_leaves_giving_one_away_for_later():
    # The knight on e5 is attacked by a pawn, and can take on f7 or g6 only at a loss.
    position = new_game("chess", "rnbqk2r/ppp2pbp/3p1np1/4N3/8/2N5/PPPP1PPP/R1BQKB1R w KQkq - 0 6")
    order, children = root_order(position)
    assert order[0].startswith("e5")
    assert order.index("f1a6") > len(order) / 2
    assert "ordered by the policy and history" in children[0].note
    assert set(order[-2:]) == {"e5f7", "e5g6"}


@pytest.mark.parametrize("seed", range(12))
def test_it_rates_both_colours_alike(hooks, seed):
    def mirrored(move):
        return move.translate(str.maketrans("12345678", "87654321"))

    position = new_game("chess", random_positions("chess", 12)[seed].text())
    quiet = hooks.quiet_moves(position)
    policy = ChessPolicy()
    assert hooks.policy_points(policy, position, quiet) == hooks.policy_points(
        policy, new_game("chess", chess_mirror(position.text())), [mirrored(move) for move in quiet]
    )


def test_a_moves_points_do_not_depend_on_the_order_of_the_list(hooks):
    position, policy = random_positions("chess", 6)[5], ChessPolicy()
    quiet = hooks.quiet_moves(position)
    alone = {move: hooks.policy_points(policy, position, [move])[0] for move in quiet}
    random.Random(0).shuffle(quiet)
    assert hooks.policy_points(policy, position, quiet) == [alone[move] for move in quiet]
    assert len(set(alone.values())) > len(quiet) / 2


def test_a_game_without_one_and_a_file_of_the_wrong_size_are_refused():
    with pytest.raises(InvalidInput, match="a trained policy"):
        search(new_game("othello"), techniques=["policy"], depth=1)
    with pytest.raises(InvalidInput, match="bytes, not 3"):
        ChessPolicy(b"abc")
