"""Every count of move sequences in the reference folder's perft.json, and how fast it is found."""

import json
import time
from collections.abc import Iterator

from benchmarks.measurement import Measurement, Options
from engine import new_game, perft


def measure(options: Options) -> Iterator[Measurement]:
    for name, counts in json.loads(options.reference_file("perft.json").read_text()).items():
        started = time.process_time()
        found = [perft(new_game(name), depth) for depth in range(1, len(counts) + 1)]
        rate = sum(found) / (time.process_time() - started)
        matches = sum(ours == theirs for ours, theirs in zip(found, counts, strict=True))
        yield Measurement(
            f"{name} to depth {len(counts)}",
            f"{matches} of {len(counts)} counts match, at {rate / 1e6:,.0f} M leaves/s",
            "every count",
            found == counts,
        )
