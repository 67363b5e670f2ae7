"""A real `advsearch worker`."""

import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.served_site import ADVSEARCH, CHECKOUT, environment


@dataclass(frozen=True)
class Worker:
    process: subprocess.Popen
    log: Path


@contextmanager
def running_worker(directory, *, name="worker", **variables):
    """With the data directory that `served_site` would use there."""
    log = directory / f"{name}.log"
    with (
        log.open("w") as stderr,
        subprocess.Popen(
            [*ADVSEARCH, "worker"],
            cwd=CHECKOUT,
            env=environment(directory / "data", **variables),
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        ) as process,
    ):
        try:
            assert process.stdout.readline(), f"The worker did not start:\n{log.read_text()}"
            yield Worker(process, log)
        finally:
            process.kill()
