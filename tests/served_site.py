"""A real `advsearch serve`, on a free loopback port."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
ADVSEARCH = (sys.executable, "-m", "advsearch_site")


@dataclass(frozen=True)
class Site:
    url: str  # With no slash at the end.
    port: int
    process: subprocess.Popen
    data_dir: Path
    log: Path


def environment(data_dir, **variables):
    return os.environ | {"ADVSEARCH_DATA_DIR": str(data_dir)} | variables


@contextmanager
def served_site(directory, *, command=ADVSEARCH, cwd=CHECKOUT, **variables):
    data_dir, log = directory / "data", directory / "stderr.log"
    with (
        log.open("w") as stderr,
        subprocess.Popen(
            [*command, "serve", "--port", "0"],
            cwd=cwd,
            env=environment(data_dir, **variables),
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        ) as process,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert address, f"The server did not start:\n{log.read_text()}"
            yield Site(address[0], int(address[1]), process, data_dir, log)
        finally:
            process.kill()
