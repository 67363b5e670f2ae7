"""Quick games of chess, from whose moves the policy learns."""

import random
from dataclasses import replace

import cython
from cython.cimports.engine.learning.chess.samples import Sample, drawn
from cython.cimports.engine.learning.chess.self_play import (
    LEVEL,
    LEVEL_FROM_PLY,
    LEVEL_PLIES,
    LONGEST_GAME,
    WON,
    WON_PLIES,
)
from cython.cimports.engine.rules.chess.board import origin_of, target_of
from cython.cimports.engine.rules.position import MAX_PLY, PLAYING, Move
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memset

from engine.algorithms.alphabeta import AlphaBeta
from engine.algorithms.budget import Budget
from engine.algorithms.settings import Settings
from engine.catalogue import GAMES
from engine.evaluation.evaluator import Evaluator
from engine.knowledge.tuning import Tuning

if not cython.compiled:
    from engine.rules.chess.position import Chess

# Chess's own tuning was set for longer searches, with the policy.
TUNING = Tuning(
    reverse_futility_margin=0.6,
    futility_counts_reductions=True,
    uses_improving=True,
    improving_plies=0.7,
    late_moves_if_improving=1.2,
    late_moves_otherwise=0.7,
    evaluation_bonus=150,
)
TECHNIQUES = tuple(name for name in GAMES["chess"].for_judging if name != "policy")
RANDOM_PLIES = (5, 10)
MAX_SCORE = cython.declare(cython.int, 3000)
LOPSIDED = cython.declare(cython.int, 350)  # Such an opening is not played out.
MAX_DEPTH = cython.declare(cython.int, 30)


class SelfPlay:
    """Unlike `search`, it keeps its table from move to move, and ends each iteration."""

    if not cython.compiled:
        game: Sample
        position: Chess

    def __init__(self, evaluator: Evaluator, nodes: int) -> None:
        """No iteration is begun once a move has taken that many nodes."""
        game = GAMES["chess"]
        settings, budget = Settings("alphabeta", techniques=TECHNIQUES), Budget(None, None, None)
        self.search = AlphaBeta(
            game.rules(), evaluator, settings, replace(game.knowledge, tuning=TUNING), budget, None
        )
        self.nodes = nodes

    def close(self) -> None:
        self.search.close()

    def play(self, rng: random.Random) -> bytes:
        """One game's samples."""
        while not (samples := self._attempt(rng)):
            pass
        return samples

    def _attempt(self, rng: random.Random) -> bytes:
        self.position = cython.cast(Chess, Chess().copy(RANDOM_PLIES[1] + LONGEST_GAME + MAX_PLY))
        self.search.empty_table()
        for _ in range(rng.randint(*RANDOM_PLIES)):
            self.position.make(rng.choice(self.position._codes()))
            if self.position.status() != PLAYING:
                return b""
        memset(self.game, 0, cython.sizeof(self.game))
        length: cython.int = 0
        while length < LONGEST_GAME and self.position.status() == PLAYING:
            self.position.make(self.think(self.game + length))
            length += 1
            if abs(self.game[0].score) > LOPSIDED:
                return b""
            if self.is_settled(length):
                break
        return cython.cast(cython.p_char, self.game)[: length * cython.sizeof(Sample)]

    def think(self, sample: cython.pointer[Sample]) -> Move:
        self.search.move_to(self.position)
        enough = self.search.nodes + self.nodes
        score: cython.double = 0
        for depth in range(1, MAX_DEPTH):
            score = self.search.run_iteration(depth, -INFINITY, INFINITY)
            if self.search.nodes >= enough or abs(score) > MAX_SCORE:
                break
        best: Move = self.search.line()[0]
        sample.board = drawn(cython.address(self.position.board))
        sample.score = cython.cast(cython.short, max(-MAX_SCORE, min(MAX_SCORE, score)))
        if not self.position.is_noisy(best):
            sample.origin = origin_of(best) ^ 56 * self.position.turn
            sample.target = target_of(best) ^ 56 * self.position.turn
        return best

    def is_settled(self, length: cython.int) -> cython.bint:
        """Whether the last few scores all say that one side has won, or that neither can."""
        won: cython.bint = length >= WON_PLIES
        level: cython.bint = length >= LEVEL_FROM_PLY
        back: cython.int
        for back in range(1, min(length, LEVEL_PLIES) + 1):
            score: cython.int = self.game[length - back].score
            won &= back > WON_PLIES or abs(score) >= WON
            level &= abs(score) <= LEVEL
        return won or level
