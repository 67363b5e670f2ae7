"""A solved book: with it and the solver, the first player of a won game always wins.

Against every reply it holds a fastest win, until the position is easy: one where the solver, from
an empty table, proves a win in a fraction of the top level's budget. It also holds the best answer
to each first move.
"""

import math
from collections import deque
from collections.abc import Iterator

from engine.algorithms.arena import Arena
from engine.algorithms.budget import Budget
from engine.algorithms.proof import Solving
from engine.algorithms.settings import Settings
from engine.algorithms.solver import Solver
from engine.errors import InvalidInput
from engine.game import Game
from engine.knowledge.book import Book, BookMove
from engine.rules.position import Position, replayed

EASY_NODES = 2_000_000
VARIETY_PLIES = 6  # Up to here, an equally fast win is kept too, if it is easy to prove.
TABLE_BYTES = 2 << 30


class SolvedBookBuilder:
    def __init__(self, game: Game, known: Book | None = None) -> None:
        """`known` is a book to go on from: its positions are not solved again."""
        if game.guide is None:
            raise InvalidInput(f"{game.name} cannot be solved")
        self.game = game
        self.book = known or Book(solved=True, positions={})
        self.table = Arena(TABLE_BYTES)
        self.table.empty()

    def build(self) -> Iterator[int]:
        """Fill `book`, and after each position yield how many are still waiting."""
        start = self.game.rules()
        waiting, seen = deque([start]), set()
        while waiting:
            position = waiting.popleft()
            if position._key() in seen or position.outcome() is not None:
                continue
            seen |= {position._key(), self.mirrored(position)._key()}
            if not self.book.moves(position) and not self.is_easy_win(position):
                self.add(position)
            for choice in self.book.moves(position):
                after = position.play(choice.move)
                waiting += map(after.play, after.legal_moves())
            yield len(waiting)
        for position in map(start.play, start.legal_moves()):
            if not self.book.moves(position):
                self.add(position)
            yield 0

    def add(self, position: Position) -> None:
        solving = Solving(self.solver(position, self.table), position, Settings())
        result = solving.run(None)
        assert result.move is not None
        moves = [result.move]
        if 0 < len(position.history) <= VARIETY_PLIES:
            others = [move for move in position.legal_moves() if move != result.move]
            moves += [m for m in others if self.reaches(position.play(m), solving.score)][:1]
        image = self.mirrored(position)
        images = [self.mirror(move) for move in moves]
        if image._key() == position._key():
            moves = images = list(dict.fromkeys(moves + images))
        for place, choices in ((image, images), (position, moves)):
            entry = [BookMove(move, result.score, 1, result.depth) for move in choices]
            self.book.positions[place._key()] = entry

    def is_easy_win(self, position: Position) -> bool:
        answer = self.ask(position, 1, None)
        return answer is not None and answer >= 1

    def reaches(self, after: Position, score: int) -> bool:
        """Whether it is easy to prove that the move just made is worth that score."""
        answer = self.ask(after, 1 - score, self.table) if after.outcome() is None else None
        return answer is not None and -answer >= score

    def ask(self, position: Position, beta: int, table: Arena | None) -> float | None:
        solver = self.solver(position, table)
        solver.pause_at = EASY_NODES
        answer = solver.run_pass(0, -math.inf, beta)
        solver.close()
        return None if solver.stopped else answer

    def solver(self, position: Position, table: Arena | None) -> Solver:
        game, budget = self.game, Budget(None, None, None)
        solver = Solver(position, game.evaluator(), Settings(), game.knowledge, budget, None)
        if table:
            solver.use_table(table)
        return solver

    def mirror(self, move: str) -> str:
        assert self.game.guide is not None
        return self.game.guide.mirror(move)

    def mirrored(self, position: Position) -> Position:
        return replayed(self.game.rules, position.start, tuple(map(self.mirror, position.history)))
