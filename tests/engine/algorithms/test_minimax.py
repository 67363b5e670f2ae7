import pytest

from engine import new_game, search
from tests.engine.reference import DICELESS_GAMES, negamax, random_positions


def test_full_minimax_on_tic_tac_toe_enters_549946_nodes():
    result = search(new_game("tictactoe"), algorithm="minimax")
    assert (result.nodes, result.leaves, result.score, result.depth) == (549_946, 255_168, 0, 9)
    assert result.most_moves_held == 9 + 8 + 7 + 6 + 5 + 4 + 3 + 2 + 1


@pytest.mark.parametrize("name", DICELESS_GAMES)
def test_minimax_and_alphabeta_give_the_references_move_and_value(name):
    for position in random_positions(name, 12):
        values = {move: -negamax(position.play(move), 1, 1) for move in position.legal_moves()}
        for algorithm in ("minimax", "alphabeta"):
            result = search(position, algorithm=algorithm, depth=2)
            assert (result.move, result.score) == max(values.items(), key=lambda item: item[1])


@pytest.mark.parametrize("name", DICELESS_GAMES)
def test_alphabeta_equals_minimax_in_fewer_nodes(name):
    for position in random_positions(name, 12):
        depth = 3 if len(position.legal_moves()) > 15 else 4
        full = search(position, algorithm="minimax", depth=depth)
        cut = search(position, algorithm="alphabeta", depth=depth)
        assert (cut.move, cut.score, cut.pv) == (full.move, full.score, full.pv)
        assert cut.nodes <= full.nodes


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", None])
@pytest.mark.parametrize("seed", [None, 1, 2, 3])
class TestWinDistance:
    def test_the_nearer_win_is_taken(self, algorithm, seed):
        result = search(new_game("tictactoe", "XOX/.O./X.."), algorithm=algorithm, seed=seed)
        assert (result.move, result.wins_in) == ("b1", 1)

    def test_the_farther_loss_is_chosen(self, algorithm, seed):
        # O must block at c1, and X then forks.
        result = search(new_game("tictactoe", ".../O../XX."), algorithm=algorithm, seed=seed)
        assert (result.move, result.wins_in) == ("c1", -4)


def test_a_finished_game_has_a_score_and_no_move():
    result = search(new_game("tictactoe", "..O/.O./XXX"), trace=True)
    assert (result.move, result.pv, result.nodes, result.wins_in) == (None, [], 1, 0)
    assert result.score < 0
    assert result.trace.snapshot().candidates == ()
