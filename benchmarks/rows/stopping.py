"""How long a server takes to stop on SIGTERM, with every thread searching and sockets open."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.measurement import Measurement, Options
from benchmarks.rows.pages import ENDLESS_SEARCH
from tests.served_site import Visitor, served_site

VISITORS, TRIES = 6, 3


def measure(options: Options) -> Iterator[Measurement]:
    slowest = max(seconds_to_stop() for _ in range(TRIES))
    yield Measurement(f"the slowest of {TRIES}", f"{slowest:.2f} s", "2 s at most", slowest <= 2)


def seconds_to_stop() -> float:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        site = stack.enter_context(served_site(Path(folder)))
        for _ in range(VISITORS):
            visitor = Visitor(site)
            path = visitor.post("/play/connect4/", **ENDLESS_SEARCH)
            stack.enter_context(visitor.open_socket(f"/ws{path}"))
        began = time.perf_counter()
        site.process.terminate()
        assert site.process.wait() == 0
        return time.perf_counter() - began
