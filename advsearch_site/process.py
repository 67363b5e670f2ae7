"""What a server and a worker both do to their process when they start, and when they stop."""

import gc
import os
import resource
import sys
import threading

from games.jobs.lease import closing

MOST_FILES = 65_536
STOP_SECONDS = 1.2


def prepare() -> None:
    # Every socket is an open file, and many systems allow only 1,024 unless asked.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # Each query gives up the interpreter, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.001)
    # A frame makes thousands of short-lived objects. Collecting after every 700 took a sixth of
    # the server's time.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def wind_down() -> None:
    """Running jobs are given back at their next poll. Whatever outlasts that is cut off.

    That loses nothing that was acknowledged: an unfinished transaction is rolled back.
    """
    closing.set()
    deadline = threading.Timer(STOP_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
