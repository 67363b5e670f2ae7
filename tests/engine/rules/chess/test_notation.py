import chess
import pytest

from engine import IllegalMove, InvalidInput, new_game
from tests.engine.reference import random_game

BUSY = "r3k2r/1P6/8/3pP3/8/2p5/1P1B4/RN2K2R w KQkq d6 0 1"


def test_every_label_is_san_and_reads_back_as_its_move():
    special = [BUSY, "5k2/8/8/8/8/8/8/4K2R w K - 0 1", "4k3/8/8/8/1b6/8/3N3N/4K3 w - - 0 1"]
    special += ["k7/8/8/1N3N2/8/1N3N2/8/K2R3R w - - 0 1", "8/7k/8/Q2Q4/8/8/Q2Q4/6K1 w - - 0 1"]
    games = random_game("chess", 1)[::2] + random_game("chess", 2)[::2]
    for position in [*games, *(new_game("chess", fen) for fen in special)]:
        board = chess.Board(position.text())
        for move in position.legal_moves():
            label = position.label(move)
            assert label == board.san(chess.Move.from_uci(move))
            assert position.read_move(label) == move


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("e1g1", ["O-O", "0-0", "o-o+", "OO", "0–0", "e1h1", "E1-G1"]),
        ("b1a3", ["Na3", "na3", "NA3", "♘a3", "Nb1-a3", "b1 a3", "B1A3", "1. Na3!?"]),
        ("b2c3", ["bxc3", "bc3", "b2xc3"]),
        ("d2c3", ["Bxc3", "Bc3", "BXC3"]),
        ("d2e3", ["Be3", "be3"]),
        ("b2b4", ["b4", "B4", "Pb4"]),
        ("e5d6", ["exd6", "exd6 e.p.", "ed6"]),
        ("b7a8n", ["bxa8=N", "bxa8N", "ba8(n)", "b7a8N", "BXA8=N"]),
        ("b7b8b", ["b8=B", "b8b"]),
    ],
)
def test_moves_are_read_as_people_write_them(move, spellings):
    position = new_game("chess", BUSY)
    assert [position.read_move(text) for text in spellings] == [move] * len(spellings)


@pytest.mark.parametrize(
    ("fen", "text", "readings"),
    [
        (BUSY, "b7b8", "b8=Q. or b8=R. or b8=B or b8=N"),
        ("k7/8/8/8/8/8/K7/2R3R1 w - -", "Re1", "Rce1 or Rge1"),
    ],
)
def test_an_ambiguous_move_lists_its_readings(fen, text, readings):
    with pytest.raises(InvalidInput, match=readings) as error:
        new_game("chess", fen).play(text)
    assert not isinstance(error.value, IllegalMove)


@pytest.mark.parametrize(
    ("fen", "text", "reason"),
    [
        (BUSY, "O-O-O", "stands between"),
        (BUSY.replace("KQkq", "-"), "e1g1", "right to castle"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "O-O", "through or into check"),
        ("k3r3/8/8/8/8/8/4N3/4K3 w - -", "Nc3", "leaves the king in check"),
        ("8/8/8/r2Pp2K/8/8/4k3/8 w - e6", "d5e6", "leaves the king in check"),
        (BUSY, "Qd4", "White has no queen"),
        (BUSY, "a8a7", "White has no piece on a8"),
        (BUSY, "d6", "no pawn on the d-file"),
        (BUSY, "b1b3", "the knight on b1 cannot move to b3"),
        (BUSY, "Rd4", "none of White's rooks"),
        (BUSY, "b8=K", "a pawn becomes"),
        (BUSY, "e5e6q", "last rank"),
    ],
)
def test_an_illegal_move_is_refused_with_the_cause(fen, text, reason):
    with pytest.raises(IllegalMove, match=reason):
        new_game("chess", fen).play(text)
