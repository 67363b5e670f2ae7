"""A search run as a job: it keeps its lease, obeys the stop flag and streams its trace."""

import time
from dataclasses import dataclass

from engine import Position, Result, Settings, Stop, Trace, search
from games.jobs import broadcast
from games.jobs.lease import Lease, LeaseLost

NODE_RECORDS = 8192


@dataclass(frozen=True, slots=True)
class Searched:
    result: Result
    passes_shown: int  # Those that watchers saw while the search ran.
    hurried: bool  # The visitor asked for the move at once.


def run_search(lease: Lease, position: Position, settings: Settings, pace: float) -> Searched:
    """For its first `pace` seconds, watchers see one more pass a frame, so that they miss none."""
    slow_until = time.monotonic() + pace
    stop = Stop()
    passes_shown = 0

    def watch(trace: Trace) -> None:
        nonlocal passes_shown
        try:
            job = lease.poll()
        except LeaseLost:
            stop.set()
            return
        if job.stop_requested:
            stop.set()
        elif broadcast.is_watched(job.topic):
            behind = passes_shown + 1 < trace.passes and time.monotonic() < slow_until
            passes_shown = passes_shown + 1 if behind else trace.passes
            broadcast.progress(job, trace, passes_shown if behind else None)

    if lease.job.stop_requested:
        stop.set()
    result = search(position, settings, trace=NODE_RECORDS, stop=stop, watch=watch)
    return Searched(result, passes_shown, hurried=lease.poll().stop_requested)
