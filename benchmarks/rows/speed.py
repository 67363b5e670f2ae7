"""Nodes a second in each game, with every switch off and with the strongest set."""

import time
from collections.abc import Iterator

from benchmarks.measurement import Measurement, Options
from engine import search
from engine.game import Game
from engine.signature import sample_positions

NODES = 500_000


def measure(options: Options) -> Iterator[Measurement]:
    for game in options.board_games():
        strongest = [name for name in game.strongest if name not in ("book", "endgames")]
        plain, full = rate(game, []), rate(game, strongest)
        yield Measurement(game.title, f"{plain:.1f} M plain, {full:.1f} M strongest")


def rate(game: Game, techniques: list[str]) -> float:
    positions = list(sample_positions(game))
    search(positions[0], techniques=techniques, nodes=NODES // 10)  # Loads the data.
    started = time.process_time()
    nodes = sum(search(p, techniques=techniques, nodes=NODES).nodes for p in positions)
    return nodes / 1e6 / (time.process_time() - started)
