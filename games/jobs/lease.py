"""A worker's hold on a job. If it is not renewed it runs out, and another worker may claim it."""

import threading
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Job

LEASE = timedelta(seconds=5)

# Set when this process shuts down: its workers give their jobs back unfinished.
closing = threading.Event()


class LeaseLost(Exception):  # noqa: N818
    """The job was deleted, claimed by another worker or given back. Its result is not wanted."""


def expiry() -> datetime:
    return timezone.now() + LEASE


@dataclass(frozen=True)
class Lease:
    job: Job

    @classmethod
    @transaction.atomic
    def claim(cls, job_id: int) -> "Lease | None":
        """None if the job is gone, finished or in living hands: it may be delivered twice."""
        job = Job.objects.select_for_update().filter(pk=job_id).first()
        if job is None or not (job.state == Job.State.QUEUED or job.abandoned):
            return None
        job.state, job.lease_until = Job.State.RUNNING, expiry()
        job.attempt += 1
        job.save()
        return cls(job)

    def poll(self) -> Job:
        """The job's row as it is now. Renews the lease when half of it has run."""
        job = self._held().first()
        if job is None or closing.is_set():
            raise LeaseLost
        if job.lease_until - timezone.now() < LEASE / 2:
            self._held().update(lease_until=expiry())
        return job

    def finish(self, result: object = None) -> None:
        """Call this in the transaction that stores the work, so that both happen or neither."""
        if not self._held().update(state=Job.State.DONE, result=result):
            raise LeaseLost

    def end_slice(self) -> None:
        """Like `finish`, but the job goes to the back of the queue, to be worked on again."""
        if not self._held().update(
            state=Job.State.QUEUED,
            slices_done=self.job.slices_done + 1,
            attempt=0,
            lease_until=expiry(),
        ):
            raise LeaseLost

    def fail(self) -> None:
        self._held().update(state=Job.State.FAILED)

    def give_back(self) -> None:
        self._held().update(lease_until=timezone.now())

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(
            pk=self.job.pk,
            slices_done=self.job.slices_done,
            attempt=self.job.attempt,
            state=Job.State.RUNNING,
        )
