"""A traced search's peak memory, in a fresh process, when it is short and when it is long."""

import resource
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.measurement import Measurement, Options
from engine import new_game, search

SHORT, LONG = 2, 20


def measure(options: Options) -> Iterator[Measurement]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        short, long = fresh.map(peak_megabytes, (SHORT, LONG))
    yield Measurement(
        "peak memory of a process that traces Connect Four",
        f"{short:.0f} MB in {SHORT} s, {long:.0f} MB in {LONG} s",
        "no growth beyond 10%",
        long <= 1.1 * short,
    )


def peak_megabytes(seconds: float) -> float:
    search(new_game("connect4"), seconds=seconds, watch=lambda trace: trace.snapshot())
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
