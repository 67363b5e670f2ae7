"""A book from search and self-play.

The book plays itself from the start. Where a game leaves the book, each promising move there is
searched, and those that come close to the best are kept. So it grows deepest along the lines that
it plays most. Some games take a move that was searched but not kept, as an opponent might.
"""

import random
from collections.abc import Iterator

from engine.errors import InvalidInput
from engine.game import Game
from engine.interface import search
from engine.knowledge.book import Book, BookMove
from engine.rules.position import Position

CANDIDATES = 4
SCREENING_SHARE = 40  # Every move is first searched with this fraction of the nodes.
CLOSE_UNITS = 0.15
STRAYING = 0.2
MAX_PLIES = 16
ATTEMPTS_PER_POSITION = 100


class SearchedBookBuilder:
    def __init__(self, game: Game, positions: int, nodes: int, seed: int) -> None:
        if "book" not in game.offers:
            raise InvalidInput(f"book does not apply to {game.name}")
        self.game = game
        self.size = positions
        self.nodes = nodes
        self.rng = random.Random(seed)
        self.book = Book(positions={})
        self.searched: dict[int, list[str]] = {}

    def build(self) -> Iterator[int]:
        """Fill `book`, and after each position yield how many are still to come."""
        for _ in range(self.size * ATTEMPTS_PER_POSITION):
            if len(self.book.positions) == self.size:
                return
            position = self.first_position_out_of_book()
            if position.outcome() is None and position.ply < MAX_PLIES:
                self.add(position)
                yield self.size - len(self.book.positions)

    def first_position_out_of_book(self) -> Position:
        position = self.game.rules()
        while position.ply < MAX_PLIES:
            choice = self.book.choose(position, self.rng.getrandbits(32))
            if choice is None:
                break
            strays = self.rng.random() < STRAYING
            move = self.rng.choice(self.searched[position._key()]) if strays else choice.move
            position = position.play(move)
        return position

    def add(self, position: Position) -> None:
        screened = self.ranked(position, position.legal_moves(), self.nodes // SCREENING_SHARE + 1)
        ranked = self.ranked(position, [m.move for m in screened[:CANDIDATES]], self.nodes)
        margin = CLOSE_UNITS * self.game.evaluator.unit
        self.searched[position._key()] = [move.move for move in ranked]
        self.book.positions[position._key()] = [
            move._replace(weight=round(1 - (ranked[0].score - move.score) / (1.25 * margin), 2))
            for move in ranked
            if move.score >= ranked[0].score - margin
        ]

    def ranked(self, position: Position, moves: list[str], nodes: int) -> list[BookMove]:
        """Best first, all at the depth that the first one reaches, so that scores compare."""
        techniques = self.game.for_judging
        depth = search(position.play(moves[0]), nodes=nodes, techniques=techniques).depth or 1
        scored = [
            BookMove(
                m, -search(position.play(m), depth=depth, techniques=techniques).score, 1, depth + 1
            )
            for m in moves
        ]
        return sorted(scored, key=lambda move: -move.score)
