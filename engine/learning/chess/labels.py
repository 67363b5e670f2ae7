"""Positions for chess's network to learn from, with Stockfish's scores.

Stockfish searches one ply, and gives its best few lines. Each ends in a quiet position whose
evaluation is the line's score, so one search labels several positions. One of the lines is played.

Balanced games last, and so reach every kind of ending. But they lack the positions in which extra
material simply wins, so a network that has seen only those gives material away too readily.
"""

import random
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence

import cython
from cython.cimports.engine.evaluation.chess.inputs import diagram_of
from cython.cimports.engine.learning.chess.labels import Label
from cython.cimports.engine.learning.chess.samples import set_up
from cython.cimports.engine.rules.chess.board import (
    MAX_MOVES,
    Board,
    BoardRef,
    advance,
)
from cython.cimports.engine.rules.chess.exchange import exchange
from cython.cimports.engine.rules.chess.moves import generate
from cython.cimports.engine.rules.chess.san import move_named
from cython.cimports.engine.rules.position import PLAYING, Move
from cython.cimports.libc.string import memset

from engine.errors import InvalidInput

if not cython.compiled:
    from engine.rules.chess.position import Chess

LABEL_BYTES = cython.sizeof(Label)
LINES = 8
LONGEST_GAME = 120
RANDOM_PLIES = (2, 9)
MAX_QUIET_PLIES = 16  # A game with no capture or pawn move for so long would only repeat itself.
NOISE = 30  # Up to this much is added to each line's score, and then the best is played.
LEADS = (30, 300)  # A balanced game has one, and its sides seek that lead and no more.
RANDOM_SHARE = 0.04  # Of the moves of any other game.
DECIDED = 900
MAX_SCORE = 3000
LINE = re.compile(rb" score cp (-?\d+) .* pv (.+)")


def labels(stockfish: str, games: int, seed: int, balanced: bool) -> Iterator[bytes]:
    """The labels of each ply in turn. The games keep step, so one run of Stockfish serves all."""
    rng = random.Random(f"{seed}/labels")
    playing = [LabelledGame(rng, balanced) for _ in range(games)]
    for _ in range(LONGEST_GAME):
        playing = [game for game in playing if not game.is_over]
        reports = searched(stockfish, [game.fen() for game in playing]) if playing else []
        pairs = zip(playing, reports, strict=True)
        yield quiet_only(b"".join([game.follow(report, rng) for game, report in pairs]))


def searched(stockfish: str, fens: list[str]) -> list[bytes]:
    """What Stockfish prints for each position. `ucinewgame` waits for the last search to end."""
    options = f"setoption name Hash value 1\nsetoption name MultiPV value {LINES}\n"
    requests = "".join([f"position fen {fen}\ngo depth 1\n" for fen in fens])
    with tempfile.TemporaryFile() as output:  # A pipe would wake this process at every line.
        subprocess.run(
            [stockfish], input=f"{options}{requests}ucinewgame\n".encode(), stdout=output
        )
        output.seek(0)
        reports = output.read().split(b"\nbestmove")[:-1]
    if len(reports) != len(fens):
        raise InvalidInput(f"{stockfish} answered {len(reports)} of {len(fens)} UCI searches")
    return reports


def quiet_only(content: bytes) -> bytes:
    """Where Stockfish's table gave a score, the line stops short of the captures that earn it."""
    kept = bytearray(content)
    found = cython.cast(cython.pointer[Label], cython.cast(cython.p_char, kept))
    count: cython.size_t = 0
    is_first: cython.bint = False
    index: cython.size_t
    for index in range(len(kept) // cython.sizeof(Label)):
        is_first |= found[index].is_first
        if is_quiet(found + index):
            found[count] = found[index]
            found[count].is_first, is_first = is_first, False
            count += 1
    return cython.cast(cython.p_char, found)[: count * cython.sizeof(Label)]


def is_quiet(label: cython.pointer[Label]) -> cython.bint:
    board = cython.declare(Board)
    moves = cython.declare(Move[MAX_MOVES])
    set_up(cython.address(board), cython.address(label.board), label.turn)
    for index in range(generate(cython.address(board), moves, True)):
        if exchange(cython.address(board), moves[index]) > 0:
            return False
    return not board.checkers


class LabelledGame:
    if not cython.compiled:
        position: Chess
        quiet_plies: int

    def __init__(self, rng: random.Random, balanced: bool) -> None:
        self.position = Chess()
        self.balanced = balanced
        self.lead = rng.randint(*LEADS) if balanced else MAX_SCORE
        for _ in range(rng.randint(*RANDOM_PLIES)):
            if not self.is_over:
                self.play(rng.choice(self.position._codes()))

    def play(self, move: Move) -> None:
        """The clock is kept at 0, since Stockfish shrinks its scores as the clock runs."""
        board: BoardRef = cython.address(self.position.board)
        advance(board, move)
        self.position.turn = board.turn
        self.quiet_plies = self.quiet_plies + 1 if board.clock else 0
        board.clock = board.span = 0
        self.is_over = self.position.status() != PLAYING or self.quiet_plies >= MAX_QUIET_PLIES

    def fen(self) -> str:
        return self.position.text()

    def follow(self, report: bytes, rng: random.Random) -> bytes:
        """Play one of the report's lines, and return a label for the end of each but the mates."""
        found: list[bytes] = []
        chosen, most, chosen_score = b"", -float("inf"), DECIDED
        for number, moves in LINE.findall(report):
            score, line = int(number), moves.split()
            label: Label = self.label_of(max(-MAX_SCORE, min(MAX_SCORE, score)), line)
            label.is_first = not found
            found.append(cython.cast(cython.p_char, cython.address(label))[: cython.sizeof(Label)])
            appeal = NOISE * rng.random() - abs(score - self.lead)
            if appeal > most and (abs(score) < DECIDED or not self.balanced):
                chosen, most, chosen_score = line[0], appeal, score
        if abs(chosen_score) >= DECIDED:
            self.is_over = True
        elif not self.balanced and rng.random() < RANDOM_SHARE:
            self.play(rng.choice(self.position._codes()))
        else:
            self.play(move_named(cython.address(self.position.board), chosen))
        return b"".join(found)

    def label_of(self, score: cython.int, line: Sequence[bytes]) -> Label:
        label = cython.declare(Label)
        memset(cython.address(label), 0, cython.sizeof(Label))
        end: Board = self.position.board
        for name in line:
            advance(cython.address(end), move_named(cython.address(end), name))
            score = -score
        label.score, label.turn = score, end.turn
        label.board = diagram_of(cython.address(end))
        return label
