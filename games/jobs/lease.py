"""A worker's hold on a job. If it is not renewed it runs out, and another worker may claim it."""

import threading
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Job
from games.models.prepared_queries import Given, Prepared

LEASE = timedelta(seconds=5)

# Set when this process shuts down: its workers give their jobs back unfinished.
closing = threading.Event()

_locked_job = Prepared(lambda: Job.objects.select_for_update().filter(pk=Given("pk")))


class LeaseLost(Exception):  # noqa: N818
    """The job was deleted, claimed by another worker or given back. Its result is not wanted."""


def expiry() -> datetime:
    return timezone.now() + LEASE


@dataclass(eq=False)
class Lease:
    job: Job
    _began: float = field(default_factory=time.monotonic)
    _polled: float = field(default_factory=time.monotonic)
    _cpu_began: float = field(default_factory=time.thread_time)

    @classmethod
    @transaction.atomic
    def claim(cls, job_id: int) -> "Lease | None":
        """None if the job is gone, finished or in living hands: it may be delivered twice."""
        job = _locked_job.first(pk=job_id)
        if job is None or not job.waiting:
            return None
        job.state, job.lease_until = Job.State.RUNNING, expiry()
        job.attempt += 1
        job.open_claims += 1
        job.save(update_fields=["state", "lease_until", "attempt", "open_claims"])
        return cls(job)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def cpu_seconds(self) -> float:
        return time.thread_time() - self._cpu_began

    @property
    def quiet_seconds(self) -> float:
        return time.monotonic() - self._polled

    def poll(self) -> Job:
        """The job's row as it is now. Renews the lease when half of it has run."""
        self._polled = time.monotonic()
        job = self._held().first()
        if job is None or closing.is_set():
            raise LeaseLost
        if job.lease_until - timezone.now() < LEASE / 2:
            self.renew()
        return job

    def renew(self) -> bool:
        return bool(self._held().update(lease_until=expiry()))

    def finish(self, result: object = None) -> None:
        """Call this in the transaction that stores the work, so that both happen or neither."""
        if not self._held().update(state=Job.State.DONE, result=result):
            raise LeaseLost

    def end_slice(self, turn: datetime) -> None:
        """Like `finish`, but the job goes back into the queue, to be worked on again."""
        if not self._held().update(
            state=Job.State.QUEUED,
            slices_done=self.job.slices_done + 1,
            attempt=0,
            open_claims=0,
            queued=timezone.now(),
            turn=turn,
        ):
            raise LeaseLost

    def fail(self) -> None:
        self._held().update(state=Job.State.FAILED, lease_until=timezone.now(), open_claims=0)

    @transaction.atomic
    def give_back(self) -> None:
        """Also of a job that another worker has taken meanwhile: this one was late, not dead."""
        self._held().update(lease_until=timezone.now())
        claimed = Job.objects.filter(pk=self.job.pk, open_claims__gt=0)
        claimed.update(open_claims=F("open_claims") - 1)

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(
            pk=self.job.pk,
            slices_done=self.job.slices_done,
            attempt=self.job.attempt,
            state=Job.State.RUNNING,
        )
