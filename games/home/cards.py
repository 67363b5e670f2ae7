from dataclasses import dataclass
from functools import cache
from typing import Self

from engine import Position, new_game, search
from engine.catalogue import Game, game_named
from games.difficulty import Difficulty


@dataclass(frozen=True)
class Card:
    """One game as the home page offers it."""

    game: Game
    difficulty: Difficulty
    position: Position

    @classmethod
    def of(cls, kind: str, difficulty: Difficulty) -> Self:
        return cls(game_named(kind), difficulty, _middle_game(kind))


@cache
def _middle_game(kind: str) -> Position:
    """A game under way, played by the engine: an empty board would make a dull picture."""
    position = new_game(kind)
    columns, rows = position.size
    for _ in range(columns * rows // 3 + 2):
        move = search(position, depth=4).move
        if move is None or position.play(move).outcome() is not None:
            break
        position = position.play(move)
    return position
