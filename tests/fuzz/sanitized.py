"""Running Python against the copy of the engine that is compiled with the sanitizers."""

import os
import re
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
BUILD = CHECKOUT / "build/sanitized"

_ASAN_OPTIONS = (
    "abort_on_error=1",  # So that faulthandler adds the Python traceback.
    "detect_leaks=0",  # Python does not free everything at its exit.
    "malloc_context_size=0",  # A stack for each of Python's allocations would double the time.
    "max_malloc_fill_size=65536",  # A value that was never set is then 0xBEBE…, not a likely one.
    "quarantine_size_mb=64",
)


def runtime():
    """AddressSanitizer's library, or None if there is no GCC that has one."""
    try:
        answer = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True)
    except FileNotFoundError:
        return None
    return answer.strip() if answer.startswith("/") else None


def build():
    command = [sys.executable, "setup.py", "--quiet", "build_sanitized"]
    subprocess.run(command, cwd=CHECKOUT, check=True)


def python(*arguments, **options):
    """As `subprocess.run`, for an interpreter in which `engine` is the sanitized one."""
    environment = os.environ | {
        "LD_PRELOAD": runtime(),
        "ASAN_OPTIONS": ":".join(_ASAN_OPTIONS),
        "UBSAN_OPTIONS": "abort_on_error=1:print_stacktrace=1",
        "PYTHONMALLOC": "malloc",  # Python's own allocator leaves no gap between objects.
        "PYTHONPATH": os.pathsep.join([str(BUILD), str(CHECKOUT)]),
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
    }
    # -P keeps the working directory, and so the ordinary engine, off the front of the path.
    command = [_loader(), sys.executable, "-P", "-X", "faulthandler", *arguments]
    return subprocess.run(command, env=environment, text=True, check=False, **options)


def _loader():
    """With 32 bits of address randomisation, the kernel sometimes maps a program where GCC 12's
    sanitizer keeps its heap, and it dies at start. The dynamic loader maps it well clear."""
    return re.search(r"/\S*/ld-[^/\s]*", Path("/proc/self/maps").read_text())[0]
