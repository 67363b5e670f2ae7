"""What the recorder costs: the same searches with the trace off and on, in turns."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.measurement import Measurement, Options
from engine import Position, Settings, new_game, search

SECONDS = 0.3
ROUNDS = 9
WARMING_NODES = 100_000  # The first search of a process spends its time on fresh memory.


def measure(options: Options) -> Iterator[Measurement]:
    yield cost("Connect Four, plain alpha-beta", "connect4", Settings("alphabeta", depth=10))
    yield cost("Tic-tac-toe, full minimax", "tictactoe", Settings("minimax"))
    for game in options.board_games():
        strongest = [name for name in game.strongest if name != "book"]
        search(new_game(game.name), nodes=WARMING_NODES, techniques=strongest)
        timed = search(new_game(game.name), seconds=SECONDS, techniques=strongest)
        yield cost(f"{game.title}, strongest set", game.name, timed.replay)


def cost(work: str, game: str, settings: Settings) -> Measurement:
    position = new_game(game)
    repeats = max(1, round(SECONDS / search(position, settings).seconds))
    ratio = statistics.median(
        seconds(position, settings, repeats, True) / seconds(position, settings, repeats, False)
        for _ in range(ROUNDS)
    )
    return Measurement(work, f"{ratio - 1:+.1%}", "15% at most", ratio <= 1.15)


def seconds(position: Position, settings: Settings, repeats: int, trace: bool) -> float:
    started = time.process_time()
    for _ in range(repeats):
        search(position, settings, trace=trace)
    return time.process_time() - started
