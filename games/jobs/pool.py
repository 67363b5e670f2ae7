"""The default workers: bounded pools of threads in the server's own process.

Long jobs have threads of their own, half as many, so that no move ever queues behind one. They take
turns there, a slice each, and no slice begins while the other jobs could use its processor.
"""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from games.jobs.lease import LEASE, Lease, closing, expiry
from games.jobs.runner import run_job
from games.models import Job, Watcher

logger = logging.getLogger(__name__)

_queues = threading.Condition()  # Guards the next two.
_urgent: list[int] = []  # The ids of jobs that are not long, whether waiting or running.
_waiting_slices: set[int] = set()


def enqueue(job: Job) -> None:
    """Save a new job, and hand it to a worker once the transaction has committed."""
    job.lease_until = expiry()
    job.save()
    transaction.on_commit(partial(deliver, job))


def requeue(lease: Lease) -> None:
    """End a slice of a long job. Call this in the transaction that stores the slice's work."""
    lease.end_slice()
    transaction.on_commit(partial(deliver, lease.job))


def redeliver(job: Job) -> None:
    """Hand out again a job whose lease has run out."""
    Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(lease_until=expiry())
    transaction.on_commit(partial(deliver, job))


def deliver(job: Job) -> None:
    with _queues:
        if closing.is_set():
            return
        if job.kind not in Job.LONG:
            _urgent.append(job.pk)
            _threads().submit(_work_urgently, job.pk)
        elif job.pk not in _waiting_slices:  # Or it would get two turns in every round.
            _waiting_slices.add(job.pk)
            _long_threads().submit(_work_on_slice, job.pk)


def start() -> None:
    """Take up what the last server left unfinished. Safe to call from the event loop."""
    _threads().submit(_recover)


def stop() -> None:
    """Make running jobs end at their next poll. The next server takes them up."""
    with _queues:
        closing.set()
        _queues.notify_all()
    _threads().shutdown(wait=False, cancel_futures=True)
    _long_threads().shutdown(wait=False, cancel_futures=True)


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(settings.ENGINE_THREADS, thread_name_prefix="job")


@cache
def _long_threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(settings.ENGINE_THREADS // 2, 1), thread_name_prefix="long-job")


def _work_urgently(job_id: int) -> None:
    _work(job_id)
    with _queues:
        _urgent.remove(job_id)
        _queues.notify_all()


def _work_on_slice(job_id: int) -> None:
    with _queues:
        _queues.wait_for(lambda: len(_urgent) <= settings.ENGINE_THREADS // 2 or closing.is_set())
        _waiting_slices.remove(job_id)
    if not closing.is_set():
        _work(job_id)


def _work(job_id: int) -> None:
    try:
        run_job(job_id)
    except Exception:
        # Nobody reads the future. The lease will run out, and the job be delivered again.
        logger.exception("Job %s could not be claimed or closed", job_id)
    finally:
        connections.close_all()


def _recover() -> None:
    Watcher.objects.filter(until__lt=timezone.now()).delete()
    pending = list(Job.objects.filter(state__in=Job.PENDING))
    connections.close_all()
    for job in pending:
        deliver(job)
        if job.kind in Job.LONG and job.state == Job.State.RUNNING and not job.abandoned:
            # A killed server's lease has yet to run out, and no page may be open to notice when.
            later = threading.Timer(LEASE.total_seconds(), deliver, [job])
            later.daemon = True
            later.start()
