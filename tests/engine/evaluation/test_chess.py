import chess
import pytest

from engine import InvalidInput, evaluate, new_game, search
from engine.catalogue import GAMES
from engine.evaluation.chess.network import Network
from tests.engine.reference import random_game, random_positions


def value(board, feature, evaluation):
    position = new_game("chess", f"{board} w - -")
    return evaluate(position, evaluation=evaluation).terms[feature].value


def test_material_is_counted_in_pieces_and_scores_are_whole():
    for position in random_positions("chess", 20):
        board, evaluation = chess.Board(position.text()), evaluate(position)
        assert evaluation.score.is_integer()
        for kind in range(chess.PAWN, chess.KING):
            lead = len(board.pieces(kind, board.turn)) - len(board.pieces(kind, not board.turn))
            assert evaluation.terms[chess.piece_name(kind) + "s"].value == lead


def test_the_opening_position_is_level_but_for_the_move():
    terms = evaluate(new_game("chess")).terms
    assert [name for name, term in terms.items() if term.value] == ["tempo", "network"]
    assert 0 < evaluate(new_game("chess")).score < 75


@pytest.mark.parametrize(
    ("feature", "better", "worse"),
    [
        ("placement", "k7/p7/8/8/3N4/8/P7/K7", "k7/p7/8/8/8/8/P7/K6N"),
        ("mobility", "k7/8/8/8/8/6P1/8/K1B5", "k7/8/8/8/8/8/1P1P4/K1B5"),
        ("pawn_structure", "k7/8/8/8/8/8/3PP3/K7", "k7/8/8/8/8/8/2P1P3/K7"),
        ("pawn_structure", "k7/8/8/8/8/2P5/4P3/K7", "k7/8/8/8/8/4P3/4P3/K7"),
        ("passed_pawns", "k7/1p6/8/3P4/8/8/1P6/K7", "k7/2p5/8/3P4/8/8/1P6/K7"),
        ("passed_pawns", "k7/8/8/5P2/8/8/8/K7", "k7/8/8/8/5P2/8/8/K7"),
        ("king_shelter", "kq6/8/8/8/8/8/5PPP/3Q2K1", "kq6/8/8/8/5PPP/8/8/3Q2K1"),
        ("king_attack", "5rk1/5ppp/8/6NQ/8/8/8/K7", "5rk1/5ppp/8/8/8/8/8/KNQ5"),
        ("threats", "k7/8/8/2n1r3/3P4/2P5/8/K7", "k7/8/2n1r3/8/8/2PP4/8/K7"),
        ("bishop_pair", "k7/p7/8/8/8/8/8/K1BB4", "k7/p7/8/8/8/8/8/K1B1B3"),
        ("minor_pieces", "k7/p7/8/3N4/4P3/8/8/K7", "k7/2p5/8/3N4/4P3/8/8/K7"),
        ("rook_files", "kqr5/p7/8/8/8/8/4P3/KQ1R4", "kqr5/3p4/8/8/8/8/4P3/KQ1R4"),
        ("rook_files", "k7/3p4/8/8/8/8/4P3/K2R4", "k7/3p4/8/8/8/8/3P4/K2R4"),
        ("space", "kq6/8/8/8/3PP3/8/8/K2Q4", "kq6/8/8/8/8/8/3PP3/K2Q4"),
        ("mop_up", "7k/8/5K2/8/8/8/8/R7", "8/8/5K2/3k4/8/8/8/R7"),
        ("mop_up", "7k/8/5K2/8/8/8/8/2BN4", "k7/8/2K5/8/8/8/8/2BN4"),
    ],
)
@pytest.mark.parametrize("evaluation", ["handwritten", "trained"])
def test_each_feature_prefers_what_a_player_would(feature, better, worse, evaluation):
    assert value(better, feature, evaluation) > value(worse, feature, evaluation)


@pytest.mark.parametrize(
    ("board", "drawn"),
    [
        ("7k/8/8/8/8/8/8/KNN5", True),
        ("7k/8/8/7P/8/8/8/KB6", True),
        ("7k/8/8/7P/8/8/8/K1B5", False),
        ("6bk/8/8/8/8/8/8/KR6", True),
        ("6rk/8/8/8/8/8/8/KQ6", False),
        ("8/4k3/8/8/4P3/4K3/8/8", True),
    ],
)
def test_a_lead_that_cannot_win_is_worth_less_than_a_pawn(board, drawn):
    assert (evaluate(new_game("chess", f"{board} w - -")).score < 100) == drawn


@pytest.mark.parametrize("rank", ["KQ6", "KR6", "KBB5"])
def test_a_shallow_search_mates_a_bare_king(rank):
    position = new_game("chess", f"8/8/8/4k3/8/8/8/{rank} w - -")
    while not position.ending():
        position = position.play(search(position, depth=5).move)
    assert position.ending() == "checkmate"


def test_a_remembered_estimate_is_the_one_that_the_terms_add_up_to():
    evaluator = GAMES["chess"].evaluator({"mobility": 0.3}, noise=5, seed=1)
    for position in 2 * random_game("chess", 0)[:-1]:
        evaluation = evaluator.explain(position)
        parts = [v * w for name, (v, w) in evaluation.terms.items() if name != "limit"]
        assert evaluation.score == pytest.approx(sum(parts))


def test_the_network_sees_no_difference_between_the_wings():
    for position in random_positions("chess", 20):
        board = chess.Board(position.text())
        board.castling_rights, board.ep_square = 0, None
        mirrored = board.transform(chess.flip_horizontal)
        one, other = (evaluate(new_game("chess", each.fen())) for each in (board, mirrored))
        assert one.terms["network"] == other.terms["network"]


def test_the_network_is_silent_against_a_bare_king_and_the_last_pawn_is_worth_taking():
    for pieces in ("KR6", "KQ6", "KBB5", "KBN5", "KQRR4"):
        bare, last = (new_game("chess", f"4k3/{r}/8/8/8/8/8/{pieces} w - -") for r in ("8", "7p"))
        assert evaluate(bare).terms["network"].value == 0 != evaluate(last).terms["network"].value
        assert evaluate(bare).score > evaluate(last).score


def test_other_weights_change_the_score_by_their_own_terms_alone():
    for position in random_positions("chess", 20):
        usual = evaluate(position)
        doubled = evaluate(position, weights={"mobility": 2, "pawns": 110})
        change = usual.terms["mobility"].value + 10 * usual.terms["pawns"].value
        assert doubled.score == usual.score + change
        assert usual.score == sum(value * weight for value, weight in usual.terms.values())


def test_a_network_of_another_size_is_refused():
    with pytest.raises(InvalidInput, match="bytes, not 3"):
        Network(b"abc")
