"""The leases that this process's workers hold, looked after when the workers cannot do it.

A worker on a loaded machine may be slow to poll, a stop does not wait for it, and in an outage it
cannot give its job back. None of these is a crash, and none must be taken for one.
"""

import threading

from games.jobs.lease import LEASE, Lease

HUNG_SECONDS = 60  # A worker that has not polled for this long is left to lose its job.

_running: set[Lease] = set()
_owed: set[Lease] = set()  # To be given back.
_lock = threading.Lock()
_repaying = threading.Lock()


def begin(lease: Lease) -> None:
    with _lock:
        _running.add(lease)


def end(lease: Lease, *, is_unfinished: bool = False) -> None:
    with _lock:
        if lease in _running and is_unfinished:
            _owed.add(lease)
        _running.discard(lease)


def renew(job_id: int | None = None) -> bool:
    """The leases of quiet workers, or that of one job. Says whether any is still held."""
    with _lock:
        leases = [lease for lease in _running if lease.quiet_seconds < HUNG_SECONDS]
    if job_id is None:
        leases = [lease for lease in leases if lease.quiet_seconds > LEASE.total_seconds() / 5]
    return sum(lease.renew() for lease in leases if job_id in (None, lease.job.pk)) > 0


def give_back_unfinished() -> None:
    with _repaying:
        for lease in _owed.copy():
            lease.give_back()
            _owed.discard(lease)


def give_back_all() -> None:
    for lease in _running.copy():
        end(lease, is_unfinished=True)
    give_back_unfinished()
