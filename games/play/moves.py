"""A game's moves and its result, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import Position
from games.models import Game


@dataclass(frozen=True, slots=True)
class ListedMove:
    ply: int  # Of the position that it leads to.
    side: int
    label: str


@dataclass(frozen=True, slots=True)
class Round:
    """A numbered line of the move list."""

    number: int
    moves: tuple[ListedMove, ...]


def rounds_of(positions: Sequence[Position]) -> list[Round]:
    grouped: list[list[ListedMove]] = []
    for ply in range(1, len(positions)):
        before = positions[ply - 1]
        move = ListedMove(ply, before.turn, before.label(positions[ply].history[-1]))
        if not grouped or move.side <= grouped[-1][-1].side:
            grouped.append([])
        grouped[-1].append(move)
    return [Round(number, tuple(moves)) for number, moves in enumerate(grouped, 1)]


def last_move_text(game: Game, positions: Sequence[Position]) -> str:
    if len(positions) < 2:
        return ""
    before, after = positions[-2:]
    return f"{game.rules.sides[before.turn]} played {before.label(after.history[-1])}."


def result_text(game: Game) -> str:
    if game.outcome is None:
        return ""
    if game.outcome == 0:
        return f"A draw: {game.reason}."
    winner = 0 if game.outcome > 0 else 1
    who = "You win" if winner == game.human_side else f"{game.rules.sides[winner]} wins"
    return f"{who}: {game.reason}."
