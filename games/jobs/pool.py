"""The default workers: a bounded pool of threads in the server's own process."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from games.jobs.lease import closing, expiry
from games.jobs.runner import run_job
from games.models import Job, Watcher

logger = logging.getLogger(__name__)


def enqueue(job: Job) -> None:
    """Save a new job, and hand it to a worker once the transaction has committed."""
    job.lease_until = expiry()
    job.save()
    transaction.on_commit(partial(deliver, job.pk))


def redeliver(job: Job) -> None:
    """Hand out again a job whose lease has run out."""
    Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(lease_until=expiry())
    transaction.on_commit(partial(deliver, job.pk))


def deliver(job_id: int) -> None:
    if not closing.is_set():
        _threads().submit(_work, job_id)


def start() -> None:
    """Take up what the last server left unfinished. Safe to call from the event loop."""
    _threads().submit(_recover)


def stop() -> None:
    """Make running jobs end at their next poll. The next server takes them up."""
    closing.set()
    _threads().shutdown(wait=False, cancel_futures=True)


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(settings.ENGINE_THREADS, thread_name_prefix="job")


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
    for job_id in Job.objects.filter(state__in=Job.PENDING).values_list("pk", flat=True):
        deliver(job_id)
    connections.close_all()
