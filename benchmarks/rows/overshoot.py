"""How long after its time limit a search returns, by the wall clock, with the trace on."""

import multiprocessing
import statistics
import time
from collections.abc import Iterator

from benchmarks.measurement import Measurement, Options
from benchmarks.rows.techniques import middle_games
from engine import new_game, search
from engine.catalogue import GAMES

LIMITS = (0.005, 0.02, 0.1)
MAX_LATE = 0.010


def measure(options: Options) -> Iterator[Measurement]:
    for game in options.board_games():
        texts = [position.text() for position in middle_games(game)]
        with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
            late = fresh_process.apply(lateness, [game.name, texts])
        first, median, worst = (1000 * t for t in (late[0], statistics.median(late), max(late)))
        yield Measurement(
            f"{game.title}, {len(late)} searches",
            f"the first {first:.1f} ms late, the median {median:.1f} ms, the worst {worst:.1f} ms",
            "10 ms at most",
            max(late) <= MAX_LATE,
        )


def lateness(name: str, texts: list[str]) -> list[float]:
    techniques = [technique for technique in GAMES[name].strongest if technique != "book"]
    late = []
    for text in texts:
        position = new_game(name, text)
        for seconds in LIMITS:
            started = time.perf_counter()
            search(position, techniques=techniques, seconds=seconds, trace=True)
            late.append(max(0, time.perf_counter() - started - seconds))
    return late
