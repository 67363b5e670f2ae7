"""A traced search's peak memory, in a fresh process, when it is short and when it is long."""

import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measurement import Measurement, Options
from engine import Limit, Trace, new_game, search

SHORT, LONG = 2, 20
TECHNIQUES = ("ordering", "deep_table", "pvs", "quiescence", "null_move", "reductions")


def measure(options: Options) -> Iterator[Measurement]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        short, long = fresh.map(peak_megabytes, (SHORT, LONG))
    yield Measurement(
        "peak memory of a process that traces chess",
        f"{short:.0f} MB in {SHORT} s, {long:.0f} MB in {LONG} s",
        "no growth beyond 10%",
        long <= 1.1 * short,
    )


def peak_megabytes(seconds: float) -> float:
    result = search(new_game("chess"), seconds=seconds, techniques=TECHNIQUES, watch=Trace.snapshot)
    assert result.limit is Limit.SECONDS
    # Not getrusage: its peak is inherited from the parent process.
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
