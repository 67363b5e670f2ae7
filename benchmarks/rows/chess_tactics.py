"""Win at Chess: 300 positions, each with a move that wins by force."""

from collections.abc import Iterator

import chess

from benchmarks.measurement import Measurement, Options
from engine import new_game, search

TARGETS = {0.1: 285, 1: 288}  # By seconds a position.


def measure(options: Options) -> Iterator[Measurement]:
    lines = options.reference_file("chess/wac.epd").read_text().splitlines()
    for seconds, target in TARGETS.items():
        solved = sum(solves(line, seconds) for line in lines)
        yield Measurement(
            f"solved in {seconds} s", f"{solved} of {len(lines)}", str(target), solved >= target
        )


def solves(epd: str, seconds: float) -> bool:
    board, operations = chess.Board.from_epd(epd)
    answers = operations["bm"]
    assert isinstance(answers, list)
    move = search(new_game("chess", board.fen()), seconds=seconds).move
    return move in [answer.uci() for answer in answers]
