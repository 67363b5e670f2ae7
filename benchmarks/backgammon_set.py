"""Rolls from GNU Backgammon's self-play, each with every legal move and its equity."""

import json
from dataclasses import dataclass

from benchmarks.measurement import Options
from engine import Position, new_game

FILE = "backgammon/gnubg_selfplay.jsonl"


@dataclass(frozen=True)
class RatedMove:
    label: str
    result: str  # The Position ID after it.
    equity: float  # Cubeless, at 2-ply.


@dataclass(frozen=True)
class Roll:
    position: Position
    moves: tuple[RatedMove, ...]  # Empty if the roll cannot be played.


def rolls(options: Options) -> list[Roll]:
    return [
        Roll(
            new_game("backgammon", "{} {}{}".format(row["id"], *row["dice"])),
            tuple(RatedMove(label, result, equity) for label, result, _, equity in row["moves"]),
        )
        for row in map(json.loads, options.reference_file(FILE).read_text().splitlines())
    ]
