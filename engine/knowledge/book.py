"""Opening books: for each known position, by its hash, the moves that may be played there."""

import json
import random
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.knowledge import files
from engine.rules.position import Position


class BookMove(NamedTuple):
    move: str
    score: float  # For the side to move.
    weight: float  # How often it is chosen, beside the others.
    depth: int  # Of the search that scored it.


@dataclass(frozen=True, slots=True)
class Book:
    positions: dict[int, list[BookMove]]  # The best move first.

    def moves(self, position: Position) -> list[BookMove]:
        return self.positions.get(position._key(), []) if position.outcome() is None else []

    def choose(self, position: Position, seed: int | None) -> BookMove | None:
        """Without a seed, the best."""
        moves = self.moves(position)
        if not moves or seed is None:
            return moves[0] if moves else None
        return random.Random(seed).choices(moves, [move.weight for move in moves])[0]

    def as_bytes(self) -> bytes:
        positions = {f"{key:x}": moves for key, moves in sorted(self.positions.items())}
        return json.dumps({"positions": positions}, separators=(",", ":")).encode()

    @classmethod
    def from_bytes(cls, raw: bytes) -> "Book":
        positions = {
            int(key, 16): [BookMove(*move) for move in moves]
            for key, moves in json.loads(raw)["positions"].items()
        }
        return cls(positions)


def file_name(game: str) -> str:
    return f"{game}-book.json"


@cache
def book_for(game: str) -> Book:
    return Book.from_bytes(files.read(file_name(game)))
