"""How fast the home page answers while the same server is searching, beside when it is idle."""

import statistics
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measurement import Measurement, Options
from tests.served_site import Visitor, served_site

REQUESTS = 100
ENDLESS_SEARCH = {"side": 1, "level": "custom", "algorithm": "minimax", "depth": 20, "seconds": 60}


def measure(options: Options) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder, served_site(Path(folder)) as site:
        idle = milliseconds(site.url)
        Visitor(site).post("/play/connect4/", **ENDLESS_SEARCH)
        busy = milliseconds(site.url)
    figure = f"{busy:.0f} ms during a search, {idle:.0f} ms idle"
    yield Measurement("the home page, 95th percentile", figure, "300 ms at most", busy <= 300)


def milliseconds(url: str) -> float:
    times = []
    for _ in range(REQUESTS):
        started = time.perf_counter()
        with urllib.request.urlopen(url) as page:
            page.read()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.quantiles(times, n=20)[-1]
