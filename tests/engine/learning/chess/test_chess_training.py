import random
import sys

import chess
import numpy as np
import pytest

from engine import InvalidInput, new_game
from engine.evaluation.chess.network import Network
from engine.knowledge import files
from engine.knowledge.trained import TrainedChessEvaluator
from engine.learning.chess import network_model as model
from engine.learning.chess.descent import OUTPUTS_SHAPE, ROWS_SHAPE, Descent
from engine.learning.chess.labels import LabelledGame, labels, quiet_only
from engine.learning.chess.network_training import LABEL, NetworkTraining, read_labels, series_of
from tests.engine.learning.chess.boards import board_of

# It prints as Stockfish does. A line's score is the mover's material after it.
LABELLER = f"""#!{sys.executable}
import sys, chess
for command in sys.stdin:
    if command.startswith("position"):
        board = chess.Board(command.removeprefix("position fen "))
    elif command.startswith("go"):
        for number, move in enumerate(list(board.legal_moves)[:8], 1):
            mover = board.turn
            board.push(move)
            lead = 2 * board.occupied_co[mover].bit_count() - board.occupied.bit_count()
            board.pop()
            print(f"info depth 1 multipv {{number}} score cp {{50 * lead}} nodes 9 pv {{move}}")
        print("bestmove", move)
"""


@pytest.fixture(scope="module")
def labeller(tmp_path_factory):
    path = tmp_path_factory.mktemp("programs") / "labeller"
    path.write_text(LABELLER)
    path.chmod(0o755)
    return str(path)


@pytest.fixture(scope="module")
def labelled(labeller):
    plies = labels(labeller, games=12, seed=1, balanced=False)
    return np.frombuffer(bytearray(b"".join(next(plies) for _ in range(14))), LABEL)


@pytest.fixture(scope="module")
def weights():
    rng = np.random.RandomState(0)
    whole = model.zeros(np.int16)
    whole[: model.ROWS_SIZE] = rng.randint(-30, 36, model.ROWS_SIZE)
    whole[model.ROWS_SIZE :] = rng.randint(-60, 61, model.SIZE - model.ROWS_SIZE)
    return whole


def plain_score(floats, board):
    """The network as its documentation describes it, summed afresh."""
    rows = floats[: model.ROWS_SIZE].reshape(ROWS_SHAPE)
    outputs = floats[model.ROWS_SIZE :].reshape(OUTPUTS_SHAPE)[(len(board.piece_map()) - 1) // 4]
    score = 0
    for side, weights in zip((board.turn, not board.turn), outputs, strict=True):
        turned = (0 if side else 56) ^ (7 if chess.square_file(board.king(side)) > 3 else 0)
        units = np.zeros(len(weights))
        for square, piece in board.piece_map().items():
            kind = 6 if board.castling_rights >> square & 1 else piece.piece_type - 1
            units += rows[(7 * (piece.color != side) + kind) * 64 + (square ^ turned)]
        score += 100 * units.clip(0, 1) ** 2 @ weights
    for piece in board.piece_map().values():
        worth = (100, 335, 345, 525, 1010, 0)[piece.piece_type - 1]
        score += worth if piece.color == board.turn else -worth
    return score


def plain_loss(floats, labelled):
    ours = np.array([plain_score(floats, board_of(it["board"], it["turn"])) for it in labelled])
    return ((1 / (1 + np.exp(-ours / 190)) - 1 / (1 + np.exp(-labelled["score"] / 150))) ** 2).sum()


def test_updating_move_by_move_gives_the_score_that_summing_afresh_does(weights):
    evaluator, floats = TrainedChessEvaluator(), model.from_whole(weights)
    evaluator.network = Network(weights.tobytes())
    rng, boards = random.Random(0), []
    for _ in range(3):
        board = chess.Board()
        while len(board.piece_map()) > 12 and not board.is_game_over():
            boards.append(board.copy(stack=False))
            board.push(rng.choice(list(board.legal_moves)))
    for board in boards + rng.sample(boards, 50):
        if min(map(chess.popcount, board.occupied_co)) > 1:
            evaluation = evaluator.explain(new_game("chess", board.fen()))
            assert evaluation.score == pytest.approx(plain_score(floats, board), abs=1.01)
            assert "limit" not in evaluation.terms


def test_the_loss_and_its_slopes_are_those_of_the_plain_network(weights, labelled):
    some, floats = (
        labelled[-120:][np.argmax(labelled[-120:]["is_first"]) :],
        model.from_whole(weights),
    )
    slopes = model.zeros(np.float32)
    loss = Descent(weights, slopes).add_slopes(some.view(np.uint8), series_of(some))
    assert loss == pytest.approx(plain_loss(floats, some), rel=0.02)
    for part in (slice(model.ROWS_SIZE), slice(model.ROWS_SIZE, None)):
        step = np.zeros(model.SIZE)
        step[part] = slopes[part] / np.abs(slopes[part]).max() / 2000
        rise = plain_loss(floats + step, some) - plain_loss(floats - step, some)
        assert rise == pytest.approx(4 / 190 * (step @ slopes), rel=0.03)


def test_a_label_is_the_end_of_its_line_scored_for_the_side_to_move_there(labelled):
    assert len(labelled) > 500
    assert len(set(labelled["score"])) > 1
    for label in labelled:
        board = board_of(label["board"], label["turn"])
        mine, theirs = board.occupied_co[board.turn], board.occupied_co[not board.turn]
        assert label["score"] == 50 * (chess.popcount(mine) - chess.popcount(theirs))
        assert not board.is_check()


def test_a_line_that_stops_short_of_a_winning_capture_gives_no_label():
    rng, seen = random.Random(0), set()
    for _ in range(20):
        game = LabelledGame(rng, balanced=False)
        start, report, hanging = chess.Board(game.fen()), "", []
        for move in start.legal_moves:
            board = start.copy()
            board.push(move)
            report += f"info score cp {len(hanging)} nodes 1 pv {move}\n"
            captures = [it for it in board.generate_legal_captures() if not board.is_en_passant(it)]
            guards = [board.attackers(start.turn, it.to_square) for it in captures]
            is_free = any(not one for one in guards) and len(captures) == 1
            hanging.append(True if is_free else None if captures or board.is_check() else False)
        kept = np.frombuffer(quiet_only(game.follow(report.encode(), rng)), LABEL)
        assert np.flatnonzero(kept["is_first"]).tolist() == [0][: len(kept)]
        for number, hangs in enumerate(hanging):
            assert hangs is None or (-number in kept["score"]) != hangs
        seen |= set(hanging)
    assert {True, False} <= seen


def test_a_program_that_is_no_chess_engine_is_refused():
    with pytest.raises(InvalidInput, match="answered 0 of 3"):
        next(labels("true", games=3, seed=0, balanced=True))


def test_learning_lowers_the_error(labelled):
    errors = [float(word.split()[1]) for word in NetworkTraining(labelled, 0, 40).run()]
    assert errors[-1] < 0.5 * errors[0]


def test_a_resumed_run_ends_with_the_same_network_and_another_seed_does_not(labelled, tmp_path):
    def trained(seed, path=None):
        training = NetworkTraining(labelled, seed, 3)
        list(training.run(path))
        return training.network()

    next(NetworkTraining(labelled, 1, 3).run(tmp_path / "run"))
    assert trained(1, tmp_path / "run") == trained(1) != trained(2)
    with pytest.raises(InvalidInput, match="seed 1, not 2"):
        trained(2, tmp_path / "run")


def test_a_run_can_start_from_a_network(labelled, weights, tmp_path):
    files.replace(tmp_path / "cut", b"notes")
    files.write(tmp_path / "small", b"abcd")
    for name in ("cut", "small"):
        with pytest.raises(InvalidInput, match=f"{name} is not a"):
            NetworkTraining(labelled, 0, 1, tmp_path / name)
    files.write(tmp_path / "start", weights.tobytes())
    assert NetworkTraining(labelled, 0, 1, tmp_path / "start").network() == weights.tobytes()


@pytest.mark.parametrize("content", [b"", b"notes", bytes(40), b"\xff" * 80])
def test_a_file_that_holds_no_labels_is_refused(labelled, tmp_path, content):
    (tmp_path / "good").write_bytes(labelled.tobytes())
    (tmp_path / "bad").write_bytes(content)
    assert (read_labels([tmp_path / "good"] * 2)[len(labelled) :] == labelled).all()
    with pytest.raises(InvalidInput, match="bad is not a file"):
        read_labels([tmp_path / "good", tmp_path / "bad"])
